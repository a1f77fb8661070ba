# Towns are fought in order, and the match ends when a side reaches 20 points.
# If neither does, more points wins.
target = 20

def points(me, them):
    mine = 0
    theirs = 0
    for i in range(len(values)):
        if me[i] > them[i]:
            mine += values[i]
        elif them[i] > me[i]:
            theirs += values[i]
        if mine >= target or theirs >= target:
            break
    return mine
