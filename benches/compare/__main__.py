"""Runs the same work on torula and on its peers, alternating, and prints the times as tables.

Every program gets one core. A peer that is not installed is skipped.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

import programs
import report
from programs import Job, Outcome

PLANE = [
    ("HashLife/metapixel-galaxy.mc.gz", 20),
    ("HashLife/demonoid-c512-hashlife-friendly.mc.gz", 20),
    ("HashLife/unlimited-novelty.mc", 19),
    ("HashLife/gotts-dots.mc", 36),
    ("HashLife/metacatacryst.mc", 26),
    ("Life/Methuselahs/iwona.rle", 15),
]

# Work on the plane that suits different engines: soups by side and rule, and Golly's patterns.
SOUPS = [
    (2048, "B3/S23", 3000),
    (2048, "B3/S23", 2**40),
    (16, "B2/S", 2000),
    (256, "B34/S34", 3000),
    (32, "B1357/S1357", 4000),
    (8192, "B3/S23", 1),
]
MIXED = [
    ("Life/Methuselahs/iwona.rle", 2**15),
    ("Life/Signal-Circuitry/Turing-Machine-3-state.rle", 10**6),
    ("HashLife/triple-Snark-wick-extruder.rle.gz", 2**14),
    ("HashLife/mosquito5.mc", 2**24),
    ("HashLife/metapixel-galaxy.mc.gz", 2**20),
    ("HashLife/hashlife-oddity1.mc", 2**18),
    ("HashLife/logarithmic-width.mc", 2**26),
]

# The wrong engine could take years.
LIMIT_SECONDS = 8

# The name, the side, the generations that pass before the clock starts, and those that are timed.
BOARDS = [("soup", 4096, 0, 360), ("soup", 16384, 0, 240), ("ash", 4096, 30_000, 600)]

Runners = dict[str, Callable[[Job], Outcome | None]]


def best_times(runners: Runners, job: Job, rounds: int, same_edges: set[str]) -> dict[str, float]:
    """Each program's best time. Those in `same_edges` must end on torula's population."""
    best: dict[str, float] = {}
    expected = None
    for turn in range(rounds):
        for name, run in runners.items():
            try:
                outcome = run(job) if turn == 0 or name in best else None
            except subprocess.TimeoutExpired:
                continue
            if outcome is None:
                continue
            if name == "torula":
                expected = outcome.population
            elif name in same_edges and outcome.population != expected:
                sys.exit(f"{job.path.name}: {name} has {outcome.population} cells, not {expected}")
            best[name] = min(outcome.seconds, best.get(name, outcome.seconds))
    return best


def on_boards(args: argparse.Namespace, torula: programs.Torula, folder: Path) -> None:
    runners: Runners = {"torula": torula.on_board}
    if args.lifealg:
        runners["lifealg"] = lambda job: programs.lifealg(args.lifealg, job)
    if args.fast_game_of_life:
        runners["fast-game-of-life"] = lambda job: programs.timer(args.fast_game_of_life, job)
    if programs.has_golly():
        runners["Golly"] = programs.golly_on_board

    # lifealg treats edges differently, so it is checked on a soup that never reaches them.
    padded_soup = torula.board(folder, side=1024, age=0, soup_side=512)
    best_times(runners, Job(padded_soup, 240, 1024), 1, {"lifealg", "Golly"})

    rates = {}
    for name, side, age, generations in BOARDS:
        job = Job(torula.board(folder, side, age, side), generations, side)
        seconds = best_times(runners, job, args.rounds, {"Golly"})
        updates = side * side * generations
        rates[f"{name}, {side:,} square"] = {who: updates / s / 1e9 for who, s in seconds.items()}
    print(report.table("10^9 cell updates a second", rates), flush=True)
    if args.chart:
        soups = {work: row for work, row in rates.items() if work.startswith("soup")}
        args.chart.write_text(report.chart("10⁹ cell updates a second, on one core", soups))


def on_the_plane(args: argparse.Namespace, torula: programs.Torula, folder: Path) -> None:
    runners: Runners = {"torula": torula.on_plane}
    if programs.has_lifelib(args.lifelib_python):
        runners["lifelib"] = lambda job: programs.lifelib(args.lifelib_python, job, folder)
    if programs.has_golly():
        runners["Golly"] = programs.golly

    times = {}
    for file, log in PLANE:
        job = Job(args.patterns / file, 2**log)
        name = f"{job.path.name.split('.')[0]}, 2^{log}"
        times[name] = best_times(runners, job, args.rounds, set(runners))
    print(report.table("Seconds", times | {"geometric mean": report.geometric_means(times)}))


def by_engine(args: argparse.Namespace, torula: programs.Torula, folder: Path) -> None:
    runners: Runners = {"torula": torula.on_plane}
    for engine in ("tiled", "hashlife"):
        runners[engine] = partial(torula.on_plane, engine=engine)
    if programs.has_golly():
        runners |= {"Golly's QuickLife": programs.quicklife, "Golly's HashLife": programs.golly}

    def race(path: Path, generations: int) -> dict[str, float]:
        job = Job(path, generations, limit=LIMIT_SECONDS)
        return best_times(runners, job, args.rounds, set(runners))

    times = {}
    for side, rule, n in SOUPS:
        times[f"{rule} soup of {side:,}, {n:,}"] = race(torula.soup(folder, side, rule), n)
    for file, n in MIXED:
        times[f"{Path(file).name.split('.')[0]}, {n:,}"] = race(args.patterns / file, n)
    print(report.table("Seconds", times))


def main() -> None:
    parser = argparse.ArgumentParser("python3 benches/compare", description=__doc__)
    add = parser.add_argument
    add("--only", choices=["boards", "plane", "engines"], help="run one part of the comparison")
    add("--install", action="store_true", help="first install Golly (apt) and lifelib (pip)")
    add("--lifealg", type=Path, help="your build of rokicki/lifealg")
    add(
        "--fast-game-of-life",
        type=Path,
        help="a program of yours over binary-banter/fast-game-of-life that takes a side and a "
        "number of generations, and prints the seconds that stepping took",
    )
    add("--lifelib-python", type=Path, default=programs.VENV / "bin/python", help="has lifelib")
    add("--patterns", type=Path, default=Path("/usr/share/golly/Patterns"), help="Golly's folder")
    add("--torula", type=Path, help="the command to time (default: a fresh release build)")
    add("--rounds", type=int, default=3, help="tries of each program, of which the best counts")
    add("--chart", type=Path, help="draw the soup rates in this SVG file")
    args = parser.parse_args()

    if args.install:
        programs.install_peers()
    torula = programs.Torula(args.torula or programs.build_torula())
    if sys.platform == "linux":
        os.sched_setaffinity(0, {max(os.sched_getaffinity(0))})
    with tempfile.TemporaryDirectory() as folder:
        for name, part in ("boards", on_boards), ("plane", on_the_plane), ("engines", by_engine):
            if args.only not in (None, name):
                continue
            if name != "boards" and not args.patterns.is_dir():
                sys.exit(f"Golly's patterns are not in {args.patterns}; see --help")
            part(args, torula, Path(folder))


main()
