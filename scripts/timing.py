"""Measures whole processes, and prints Markdown tables."""

import json
import statistics
import subprocess
from pathlib import Path


def shell(line: str) -> str:
    done = subprocess.run(line, shell=True, check=True, capture_output=True, text=True)
    return done.stdout


def seconds(*commands: str, runs: int, rounds: int = 1, status: int = 0) -> list[float]:
    """Median wall times. Commands take turns each round, so that drift hits them alike."""
    times: list[list[float]] = [[] for _ in commands]
    for _ in range(rounds):
        options = ["-N", "-i", f"--runs={runs}", f"--warmup={runs // 4}"]
        options += ["--export-json=times.json"]
        subprocess.run(
            ["hyperfine", *options, *commands], check=True, capture_output=True
        )
        results = json.loads(Path("times.json").read_text())["results"]
        for taken, result in zip(times, results, strict=True):
            assert set(result["exit_codes"]) == {status}, result["command"]
            taken += result["times"]
    return [statistics.median(taken) for taken in times]


def peak_megabytes(command: str) -> float:
    shell(f"/usr/bin/time -q -f %M -o peak {command} > /dev/null || [ $? = 1 ]")
    return int(Path("peak").read_text()) * 1024 / 1e6


def shown(time: float) -> str:
    return f"{time * 1000:.3g} ms" if time < 0.9995 else f"{time:.3g} s"


def row(*cells: str) -> None:
    print(f"| {' | '.join(cells)} |", flush=True)


def table(*headings: str) -> None:
    print()
    row(*headings)
    row(*("---" for _ in headings))


def target(work: str, measured: str, wanted: str, is_met: bool) -> None:
    row(work, measured, wanted, "yes" if is_met else "**no**")
