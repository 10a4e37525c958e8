"""Runs the same work on torula and on its peers, alternating, and prints the times as tables.

Every program gets one core. A peer that is not installed is skipped.
"""

import argparse
import os
import sys
import tempfile
from collections.abc import Callable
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

# The name, the side, the generations that pass before the clock starts, and those that are timed.
BOARDS = [("soup", 4096, 0, 360), ("soup", 16384, 0, 240), ("ash", 4096, 30_000, 600)]

Runners = dict[str, Callable[[Job], Outcome | None]]


def best_times(runners: Runners, job: Job, rounds: int, same_edges: set[str]) -> dict[str, float]:
    """Each program's best time. Those in `same_edges` must end on torula's population."""
    best: dict[str, float] = {}
    expected = None
    for _ in range(rounds):
        for name, run in runners.items():
            if (outcome := run(job)) is None:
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
        runners["Golly"] = programs.golly_on_plane

    times = {}
    for file, log in PLANE:
        job = Job(args.patterns / file, 2**log)
        name = f"{job.path.name.split('.')[0]}, 2^{log}"
        times[name] = best_times(runners, job, args.rounds, set(runners))
    print(report.table("Seconds", times | {"geometric mean": report.geometric_means(times)}))


def main() -> None:
    parser = argparse.ArgumentParser("python3 benches/compare", description=__doc__)
    add = parser.add_argument
    add("--only", choices=["boards", "plane"], help="run half of the comparison")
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
        if args.only != "plane":
            on_boards(args, torula, Path(folder))
        if args.only != "boards" and args.patterns.is_dir():
            on_the_plane(args, torula, Path(folder))
        elif args.only != "boards":
            sys.exit(f"Golly's patterns are not in {args.patterns}; try --install or --patterns")


main()
