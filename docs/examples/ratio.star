# A town goes only to a side with at least twice the other's soldiers there.
# A town that both leave empty goes to nobody.
def points(me, them):
    return sum([values[i] for i in range(len(values)) if me[i] > 0 and me[i] >= 2 * them[i]])
