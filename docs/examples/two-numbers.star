# An entry may use at most two different numbers. Matches are scored as usual.
def legal(me):
    if len(set(me)) > 2:
        return "it uses more than two different numbers"
    return True
