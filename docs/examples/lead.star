# A town goes only to a side that leads there by three soldiers or more.
lead = 3

def points(me, them):
    return sum([values[i] for i in range(len(values)) if me[i] - them[i] >= lead])
