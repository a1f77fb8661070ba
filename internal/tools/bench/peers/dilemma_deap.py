"""Coevolves the guide's dilemma with DEAP, calling its function directly.

The arguments are the population, the generations, and "cached" to play each pair only once.
"""
import functools
import itertools
import random
import runpy
import sys

from deap import algorithms, base, creator, tools  # type: ignore[import-not-found]

ELITE = 10

size, generations = int(sys.argv[1]), int(sys.argv[2])
play = runpy.run_path("docs/examples/dilemma.py")["play"]
if "cached" in sys.argv:
    play = functools.cache(play)


def mutate(entry: list[float]) -> tuple[list[float]]:
    """Change two of the five numbers on average, as contender does."""
    tools.mutGaussian(entry, 0, 0.2, 0.4)
    entry[:] = [min(max(x, 0), 1) for x in entry]
    return (entry,)


creator.create("Fitness", base.Fitness, weights=(1.0,))
creator.create("Entry", list, fitness=creator.Fitness)
box = base.Toolbox()
box.register("mate", tools.cxUniform, indpb=0.5)
box.register("mutate", mutate)

random.seed(1)
population = [creator.Entry(random.random() for _ in range(5)) for _ in range(size)]
for generation in range(generations + 1):
    if generation > 0:
        parents = tools.selTournament(population, size - ELITE, 3)
        population = tools.selBest(population, ELITE) + algorithms.varAnd(parents, box, 0.7, 0.8)
    population.sort()  # so that a pair has one seating
    entries, totals = [tuple(entry) for entry in population], [0.0] * size
    for i, j in itertools.combinations(range(size), 2):
        mine, theirs = play(entries[i], entries[j])
        totals[i] += mine
        totals[j] += theirs
    for entry, total in zip(population, totals):
        entry.fitness.values = (total / (size - 1),)
print("best", tools.selBest(population, 1)[0].fitness.values[0])
