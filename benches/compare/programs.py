"""How to run each program, and read its answer."""

import json
import os
import re
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
VENV = ROOT / "target/compare"
MEMORY_MB = 2048

# Beyond this side, Golly takes minutes.
GOLLY_MAX_SIDE = 4096


@dataclass(frozen=True)
class Job:
    path: Path
    generations: int
    side: int = 0
    # The seconds after which a program is given up.
    limit: float | None = None


@dataclass(frozen=True)
class Outcome:
    seconds: float
    population: int | None


def output(
    *command: object, check: bool = True, cwd: Path | None = None, limit: float | None = None
) -> str:
    words = [str(part) for part in command]
    done = subprocess.run(
        words, capture_output=True, text=True, check=False, cwd=cwd, timeout=limit
    )
    if check and done.returncode != 0:
        sys.exit(f"{command[0]} failed:\n{done.stderr}")
    return done.stdout


def timed(*command: object, limit: float | None) -> tuple[float, str]:
    start = time.perf_counter()
    text = output(*command, limit=limit)
    return time.perf_counter() - start, text


def build_torula() -> Path:
    build = ["cargo", "build", "--release", "-p", "torula-cli", "--no-default-features"]
    subprocess.run(build, cwd=ROOT, check=True)
    return ROOT / "target/release/torula"


def install_peers() -> None:
    if not has_golly():
        sudo = [] if os.geteuid() == 0 else ["sudo"]
        subprocess.run([*sudo, "apt-get", "install", "-y", "golly"], check=True)
    subprocess.run([sys.executable, "-m", "venv", VENV], check=True)
    subprocess.run([VENV / "bin/pip", "install", "python-lifelib", "numpy"], check=True)


@dataclass(frozen=True)
class Torula:
    path: Path

    def board(self, folder: Path, side: int, age: int, soup_side: int) -> Path:
        """An RLE file of a board with dead edges, `age` generations after a 50% soup."""
        path = folder / f"board-{side}-{age}.rle"
        soup = ("--width", soup_side, "--height", soup_side, "--density", 0.5, "--seed", 1)
        output(self.path, "run", *soup, "--edges", "dead", "-n", age, "-o", path)
        if soup_side != side:
            output(self.path, "run", path, "--width", side, "--height", side, "-n", 0, "-o", path)
        if age > 0:
            # Drop the first line: Golly would count its generation number as already run.
            path.write_bytes(path.read_bytes().split(b"\n", 1)[1])
        return path

    def on_board(self, job: Job) -> Outcome:
        flags = ("-n", job.generations, "--threads", 1, "--json")
        answer = json.loads(output(self.path, "bench", job.path, *flags))
        return Outcome(answer["seconds"], int(answer["population"]))

    def soup(self, folder: Path, side: int, rule: str) -> Path:
        """An RLE file of a 50% soup on the plane."""
        path = folder / "soup.rle"
        soup = ("--width", side, "--height", side, "--density", 0.5, "--seed", 1, "--rule", rule)
        output(self.path, "run", *soup, "--edges", "unbounded", "-n", 0, "-o", path)
        return path

    def on_plane(self, job: Job, engine: str = "auto") -> Outcome:
        flags = ("-n", job.generations, "--memory", f"{MEMORY_MB}M", "--engine", engine, "--json")
        seconds, text = timed(self.path, "run", job.path, *flags, limit=job.limit)
        return Outcome(seconds, int(json.loads(text)["population"]))


def has_golly() -> bool:
    return shutil.which("bgolly") is not None


def golly(job: Job, algorithm: str = "HashLife") -> Outcome:
    flags = ("-a", algorithm, "-M", MEMORY_MB, "-m", job.generations, "-i", max(job.generations, 1))
    seconds, text = timed("bgolly", *flags, job.path, limit=job.limit)
    return Outcome(seconds, int(re.findall(r": ([\d,]+)", text)[-1].replace(",", "")))


def quicklife(job: Job) -> Outcome | None:
    """QuickLife does not read macrocell files."""
    return None if ".mc" in job.path.suffixes else golly(job, "QuickLife")


def golly_on_board(job: Job) -> Outcome | None:
    if job.side > GOLLY_MAX_SIDE:
        return None
    loading, whole = (golly(Job(job.path, n), "QuickLife") for n in (0, job.generations))
    return Outcome(whole.seconds - loading.seconds, whole.population)


def has_lifelib(python: Path) -> bool:
    return python.exists() and "lifelib" in output(python, "-m", "pip", "list")


def lifelib(python: Path, job: Job, folder: Path) -> Outcome:
    script = Path(__file__).with_name("time_lifelib.py")
    text = output(python, script, job.path, job.generations, MEMORY_MB, cwd=folder)
    seconds, population = text.split()[-2:]
    return Outcome(float(seconds), int(population))


def lifealg(program: Path, job: Job) -> Outcome:
    size = ("-w", job.side, "-h", job.side)
    steps = ("-m", job.generations, "-i", job.generations)
    # Once cells reach its edges, it reports its time and then fails a check of its own.
    text = output(program, *size, "-f", job.path, *steps, "avx23", check=False)
    if not (answer := re.search(r"Final pop is (\d+) time (\S+)", text)):
        sys.exit(f"{program} gave no time; avx23 needs its buffers aligned to 32 bytes")
    return Outcome(float(answer[2]), int(answer[1]))


def timer(program: Path, job: Job) -> Outcome:
    """Times fast-game-of-life, whose speed does not depend on the cells, so it gets only a size."""
    return Outcome(float(output(program, job.side, job.generations)), None)
