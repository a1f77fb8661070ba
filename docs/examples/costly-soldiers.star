# Every soldier sent costs 0.3 points, and soldiers may stay at home. Points may be negative.
hold_back = True
ranking = "points"

def points(me, them):
    won = sum([values[i] for i in range(len(values)) if me[i] > them[i]])
    return won - 0.3 * sum(me)
