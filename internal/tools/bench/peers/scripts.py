"""A rule script's round robin in CPython and in Numba, for side-by-side timing. One thread each.

Usage: scripts.py SCRIPT FIELD. The script is also Python, so both peers run its own points
function. Each line of output is a peer's name and its matches a second.
"""

import runpy
import sys
import time
from collections.abc import Callable, Sequence
from typing import cast

import numba
import numpy as np

Entry = Sequence[int]
Points = Callable[[Entry, Entry], float]
RoundRobin = Callable[[Points, Sequence[Entry], list[float]], None]


def round_robin(points: Points, field: Sequence[Entry], records: list[float]) -> None:
    for i in range(len(field)):
        for j in range(i):
            mine, theirs = points(field[i], field[j]), points(field[j], field[i])
            share = 0.5 * (mine > theirs) + 0.5 * (mine >= theirs)
            records[i] += share
            records[j] += 1 - share


def rate(play: RoundRobin, points: Points, field: Sequence[Entry], records: list[float]) -> float:
    """Matches a second in the quickest of three runs, so without the time to compile."""
    seconds = []
    for _ in range(3):
        start = time.process_time()
        play(points, field, records)
        seconds.append(time.process_time() - start)
    return len(field) * (len(field) - 1) / 2 / min(seconds)


def load(script: str, values: Sequence[int]) -> Points:
    return cast(Points, runpy.run_path(script, {"values": values})["points"])


def main(script: str, field_file: str) -> None:
    field = np.loadtxt(field_file, delimiter=",", dtype=np.int64, max_rows=4000)
    values = np.arange(1, field.shape[1] + 1)
    few = field[:600].tolist()
    print("cpython", rate(round_robin, load(script, values.tolist()), few, [0.0] * len(few)))
    # Numba takes arrays where CPython takes lists.
    play = cast(RoundRobin, numba.njit(round_robin))
    points = cast(Points, numba.njit(load(script, cast(Entry, values))))
    records = cast(list[float], np.zeros(len(field)))
    print("numba", rate(play, points, cast(Sequence[Entry], field), records))


if __name__ == "__main__":
    main(*sys.argv[1:])
