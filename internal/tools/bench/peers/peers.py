"""What a user would write instead of using contender, for side-by-side timing. One thread each.

Each line of output is a name and a number, usually a rate a second. Given the folder that holds
the three Riddler fields, it also counts how often a DEAP GA finds their optima.
"""
import csv
import pathlib
import random
import sys
import time

import numba
import numpy as np
from deap import algorithms, base, creator, tools

OPTIMA = {"riddler-1.csv": 2480, "riddler-2.csv": 1540, "riddler-3.csv": 2029}  # proved, in half-points
VALUES = np.arange(1, 11, dtype=np.int8)


def read_field(path):
    with open(path, newline="") as file:
        rows = [list(map(int, row[:10])) for row in csv.reader(file) if all(map(str.isdigit, row[:10]))]
    return np.array([row for row in rows if sum(row) == 100], dtype=np.int8)


def numpy_half_points(entry, towns):
    margin = (np.sign(entry[:, None] - towns) * VALUES[:, None]).sum(axis=0, dtype=np.int8)
    return int(np.sign(margin).sum()) + towns.shape[1]


@numba.njit
def numba_half_points(entry, towns):
    margin = np.zeros(towns.shape[1], dtype=np.int8)
    for town in range(10):
        mine, value, theirs = entry[town], np.int8(town + 1), towns[town]
        for j in range(len(margin)):
            margin[j] += value if mine > theirs[j] else (np.int8(-value) if mine < theirs[j] else np.int8(0))
    total = np.int32(0)
    for j in range(len(margin)):
        total += np.int32(margin[j] > 0) + np.int32(margin[j] >= 0)
    return total


def blotto_rate(half_points, field):
    towns = np.ascontiguousarray(np.tile(field, (8, 1)).T)
    half_points(field[0], towns)
    start = time.process_time()
    for entry in field:
        half_points(entry, towns)
    return len(field) * towns.shape[1] / (time.process_time() - start)


def deap_blotto(field, optimum, seed, generations=300):
    """Seconds until a DEAP GA holds the optimum, or None if it never does."""
    random.seed(seed)
    towns = np.ascontiguousarray(field.T)

    def fresh():
        cuts = [0, *sorted(random.choices(range(101), k=9)), 100]
        return creator.Entry(b - a for a, b in zip(cuts, cuts[1:]))

    def mutate(entry):
        giver, taker = random.sample(range(10), 2)
        moved = random.randint(0, entry[giver] if random.random() < 0.5 else min(3, entry[giver]))
        entry[giver] -= moved
        entry[taker] += moved
        return (entry,)

    def mate(a, b):
        for entry in tools.cxUniform(a, b, 0.5):
            while excess := sum(entry) - 100:
                town = random.randrange(10)
                entry[town] = max(0, entry[town] - (1 if excess > 0 else -1))
        return a, b

    box = base.Toolbox()
    box.register("mate", mate)
    box.register("mutate", mutate)
    start, population, best = time.process_time(), [fresh() for _ in range(300)], 0
    for _ in range(generations):
        for entry in population:
            if not entry.fitness.valid:
                entry.fitness.values = (numpy_half_points(np.array(entry, dtype=np.int8), towns),)
                best = max(best, entry.fitness.values[0])
        if best == optimum:
            return time.process_time() - start
        population = algorithms.varAnd(tools.selTournament(population, 300, 3), box, 0.5, 0.5)
    return None


GUN, LASER, MISSILE, DRIVE, SHIELD = range(5)


@numba.njit
def volley(hull, front, at):
    hits = 0
    for system in hull[front:]:
        if system == GUN:
            hits += np.random.random() < 0.9 - (at - 1) / 38
        elif system == LASER:
            hits += np.random.random() < 0.35
        elif system == MISSILE:
            hits += np.random.random() < 0.1 + (at - 1) / 38
    return hits


@numba.njit
def working(hull, front):
    drives = weapons = 0
    for system in hull[front:]:
        drives += system == DRIVE
        weapons += system < DRIVE
    return drives, weapons


@numba.njit
def fight(a, a_wants, b, b_wants):
    """1 if someone wins, 0 for a draw. Hulls are right-aligned in 60 cells; -1 is empty."""
    if np.random.random() < 0.5:
        a, a_wants, b, b_wants = b, b_wants, a, a_wants
    at = max(1, round(np.random.normal(16.2, 2)))
    fa, fb = np.argmax(a >= 0), np.argmax(b >= 0)
    for _ in range(100):
        fa, fb = fa + volley(b, fb, at), fb + volley(a, fa, at)
        (da, wa), (db, wb) = working(a, fa), working(b, fb)
        if (fb >= 60 and da) or (fa >= 60 and db):
            return 1
        if da + db == 0 or wa + wb == 0:
            return 0
        for step in range(max(da, db)):
            at += np.sign(a_wants - at) * (step < da)
            at += np.sign(b_wants - at) * (step < db)
    return 0


@numba.njit
def triple_round_robin(hulls, wants):
    decided = 0
    for i in range(len(hulls)):
        for j in range(i):
            for _ in range(3):
                decided += fight(hulls[i], wants[i], hulls[j], wants[j])
    return decided


def sunburn_rate(ships=500):
    rng = np.random.default_rng(1)
    hulls = np.full((ships, 60), -1, dtype=np.int8)
    for hull, gene in zip(hulls, rng.integers(5, size=(ships, 20))):
        built = [SHIELD] * 3 * int((gene == SHIELD).sum()) + list(gene[gene != SHIELD])
        hull[-len(built):] = built
    wants = rng.integers(1, 21, size=ships)
    triple_round_robin(hulls[:2], wants[:2])
    start = time.process_time()
    triple_round_robin(hulls, wants)
    return 3 * ships * (ships - 1) / 2 / (time.process_time() - start)


if __name__ == "__main__":
    field = np.random.default_rng(1).multinomial(100, [0.1] * 10, size=1400).astype(np.int8)
    print("numpy", max(blotto_rate(numpy_half_points, field) for _ in range(3)))
    print("numba", max(blotto_rate(numba_half_points, field) for _ in range(3)))
    print("numba-sunburn", max(sunburn_rate() for _ in range(3)))
    if len(sys.argv) > 1:
        creator.create("Fitness", base.Fitness, weights=(1.0,))
        creator.create("Entry", list, fitness=creator.Fitness)
        for name, optimum in OPTIMA.items():
            field = read_field(pathlib.Path(sys.argv[1]) / name)
            print("deap-" + name, sum(deap_blotto(field, optimum, seed) is not None for seed in range(1, 11)))
