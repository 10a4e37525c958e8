"""Prints the seconds that lifelib takes to step a pattern, without loading, and the population."""

import sys
import time

import lifelib  # type: ignore[import-not-found, import-untyped, unused-ignore]

path, generations, megabytes = sys.argv[1:]
pattern = lifelib.load_rules("b3s23").lifetree(memory=int(megabytes), n_layers=1).load(path)
start = time.perf_counter()
later = pattern[int(generations)]
print(time.perf_counter() - start, later.population)
