soldiers = 100
values = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10]
ranking = "points"

def points(me, them):
    total = 0
    for i in range(len(values)):
        if me[i] > them[i]:
            total += values[i]
            if i > 0 and me[i - 1] > them[i - 1]:
                total += 3
        elif me[i] == them[i]:
            total += values[i] / 2
    return total

def legal(me):
    if max(me) > 40:
        return "a town has more than 40 soldiers"
    return True
