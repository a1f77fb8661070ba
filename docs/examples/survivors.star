# Towns are fought in order. Half of the winner's lead, rounded down, marches on to the next town.
def points(me, them):
    total = 0
    marching = 0  # mine if above 0, theirs if below
    for i in range(len(values)):
        lead = me[i] - them[i] + marching
        if lead > 0:
            total += values[i]
            marching = lead // 2
        else:
            marching = -(-lead // 2)
    return total
