# No town may get fewer soldiers than the one before. Matches are scored as usual.
def legal(me):
    for i in range(1, len(me)):
        if me[i] < me[i - 1]:
            return "town %d has fewer soldiers than town %d" % (i + 1, i)
    return True
