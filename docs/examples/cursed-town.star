# Town 7 counts against whoever wins it.
cursed = 7

def points(me, them):
    total = 0
    for i in range(len(values)):
        if me[i] > them[i]:
            # Lists count from 0, so town 7 is me[6].
            total += -values[i] if i == cursed - 1 else values[i]
    return total
