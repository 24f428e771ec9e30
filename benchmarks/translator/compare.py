#!/usr/bin/env python3
"""Times hipify beside hipify-perl on a tree of CUDA sources, and shows how its time grows."""

import argparse
import os
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

SUFFIXES = {".cu", ".cuh", ".c", ".cpp", ".h", ".hpp"}


class Cost(NamedTuple):
    seconds: float  # of CPU, which other load on the machine disturbs least
    megabytes: float


def measure(commands: list[list[str]]) -> Cost:
    seconds = megabytes = 0.0
    for command in commands:
        process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode != 0:
            raise SystemExit(f"{command[0]} exited {process.returncode}")
        seconds += usage.ru_utime + usage.ru_stime
        megabytes = max(megabytes, usage.ru_maxrss / 1024)
    return Cost(seconds, megabytes)


def best_of(rounds: int, commands: list[list[str]]) -> Cost:
    return min(measure(commands) for _ in range(rounds))


def compare(tools: dict[str, list[str]], files: list[Path], rounds: int) -> None:
    lines = sum(file.read_bytes().count(b"\n") for file in files)
    print(f"{len(files)} files, {lines} lines, best of {rounds}\n")
    print("| Tool | Processes | CPU seconds | Lines a second | Peak MB |\n|---|---|--:|--:|--:|")
    for name, command in tools.items():
        for mode, commands in {
            "one for all files": [[*command, *map(str, files)]],
            "one for each file": [[*command, str(file)] for file in files],
        }.items():
            seconds, megabytes = best_of(rounds, commands)
            print(f"| {name} | {mode} | {seconds:.2f} | {lines / seconds:,.0f} | {megabytes:.0f} |")


def show_growth(command: list[str], file: Path, rounds: int) -> None:
    text = file.read_bytes()
    print(f"\n| Copies of {file.name} | CPU seconds | Peak MB |\n|--:|--:|--:|")
    with tempfile.TemporaryDirectory() as folder:
        repeated = Path(folder) / file.name
        for copies in (0, 1, 10, 20):
            repeated.write_bytes(text * copies)
            seconds, megabytes = best_of(rounds, [[*command, str(repeated)]])
            print(f"| {copies} | {seconds:.3f} | {megabytes:.0f} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("hipify", help="the program to measure")
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument("--rounds", type=int, default=3)
    options = parser.parse_args()

    files = sorted(
        f for folder in options.folders for f in folder.rglob("*") if f.suffix in SUFFIXES
    )
    if not files:
        raise SystemExit("no C, C++ or CUDA sources in those folders")
    tools = {"hipify": [options.hipify, "-j1"]}
    if peer := shutil.which("hipify-perl"):
        tools["hipify-perl -quiet-warnings"] = [peer, "-quiet-warnings"]
    else:
        print("hipify-perl is not installed (Debian sid: hipify-perl), so it is left out")
    compare(tools, files, options.rounds)
    largest: Path = max(files, key=os.path.getsize)
    show_growth(tools["hipify"], largest, options.rounds)


if __name__ == "__main__":
    main()
