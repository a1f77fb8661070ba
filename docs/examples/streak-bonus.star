# Each town in a streak pays one bonus point more than the last: 0, 1, 2 and so on.
ranking = "points"

def points(me, them):
    total = 0
    streak = 0
    for i in range(len(values)):
        if me[i] > them[i]:
            total += values[i] + streak
            streak += 1
        else:
            streak = 0
    return total
