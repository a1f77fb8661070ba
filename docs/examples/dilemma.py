"""The iterated prisoner's dilemma, between players who remember one round."""
import json
import sys

ROUNDS = 200


def play(a: list[float], b: list[float]) -> list[float]:
    """Return each side's expected points per round."""
    x, y = a[0], b[0]
    # The chance of each outcome of a round, as a's move and then b's.
    cc, cd, dc, dd = x * y, x * (1 - y), (1 - x) * y, (1 - x) * (1 - y)
    mine = theirs = 0.0
    for _ in range(ROUNDS):
        mine += 3 * cc + 5 * dc + dd
        theirs += 3 * cc + 5 * cd + dd
        x = cc * a[1] + cd * a[2] + dc * a[3] + dd * a[4]
        y = cc * b[1] + cd * b[3] + dc * b[2] + dd * b[4]
        cc = cc * a[1] * b[1] + cd * a[2] * b[3] + dc * a[3] * b[2] + dd * a[4] * b[4]
        cd, dc, dd = x - cc, y - cc, 1 - x - y + cc
    return [round(mine / ROUNDS, 9), round(theirs / ROUNDS, 9)]


if __name__ == "__main__":
    for line in sys.stdin:
        match = json.loads(line)
        print(json.dumps({"points": play(match["a"], match["b"])}), flush=True)
