# Towns are fought in order. A side that wins three in a row takes all that follow.
def points(me, them):
    total = 0
    my_run = 0
    their_run = 0
    for i in range(len(values)):
        if my_run == 3:
            total += values[i]
        elif their_run < 3:
            my_run = my_run + 1 if me[i] > them[i] else 0
            their_run = their_run + 1 if them[i] > me[i] else 0
            if my_run > 0:
                total += values[i]
    return total
