#!/usr/bin/env python3
"""Checks golfcheck's tangram solver against CP-SAT, and compares their times.

Needs `pip install ortools`. golfcheck is timed as a whole process, and CP-SAT only
while it solves, up to its time limit, so the ratios err in CP-SAT's favour.
Exits 1 if the two disagree or a best minimum is left unproved.
"""

import argparse
import dataclasses
import json
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import cpsat

ROOT = Path(__file__).resolve().parent.parent
RELEASE = ROOT / "target/release/golfcheck"
RUNS = 3
NOTICEABLE_SECONDS = 0.01


@dataclass(frozen=True)
class Comparison:
    holes: str
    tileable: bool
    best_minimum: int | None
    seconds: float
    oracle: cpsat.Answer

    def fault(self) -> str | None:
        if self.oracle.tileable not in (None, self.tileable):
            return f"tileable is {self.tileable}, but CP-SAT says otherwise"
        if not self.tileable:
            return None
        if self.best_minimum is None:
            return "the best minimum is not proved"
        low, high = self.oracle.at_least, self.oracle.at_most
        if not low <= self.best_minimum <= high:
            return f"the best minimum is {self.best_minimum}, not {low} to {high}"
        return None


class Oracle:
    """CP-SAT, with its answers kept in a file of JSON lines if one is given."""

    def __init__(self, timeout: float, workers: int, cache: Path | None) -> None:
        self.timeout, self.workers, self.cache = timeout, workers, cache
        lines = cache.read_text().splitlines() if cache and cache.exists() else []
        self.known = {
            key: cpsat.Answer(**fields) for key, fields in map(json.loads, lines)
        }

    def answer(self, holes: str) -> cpsat.Answer:
        key = f"{self.timeout} {self.workers} {holes}"
        if key not in self.known:
            answer = cpsat.solve(cpsat.free_cells(holes), self.timeout, self.workers)
            self.known[key] = answer
            if self.cache:
                with self.cache.open("a") as file:
                    print(json.dumps([key, dataclasses.asdict(answer)]), file=file)
        return self.known[key]


def recorded_boards() -> list[str]:
    rows = (ROOT / "tests/data/boards.tsv").read_text().splitlines()[1:]
    return [row.split("\t")[3] for row in rows]


def fresh_boards(golfcheck: Path, count: int, seed: int, folder: Path) -> list[str]:
    options = ["--seed", str(seed), "--count", str(count), "--out", str(folder)]
    command = [str(golfcheck), "gen", "tangram", *options]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return sorted({path.read_text().strip() for path in folder.glob("*.in")})


def compare(golfcheck: Path, holes: str, oracle: Oracle, file: Path) -> Comparison:
    file.write_text(holes + "\n")
    command = [str(golfcheck), "solve", "tangram", str(file), "--json"]
    times = []
    for _ in range(RUNS):
        started = time.perf_counter()
        output = subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout
        times.append(time.perf_counter() - started)
    solved = json.loads(output)
    return Comparison(
        holes,
        solved["tileable"],
        solved["best_minimum"],
        statistics.median(times),
        oracle.answer(holes),
    )


def report(comparisons: list[Comparison]) -> bool:
    """Prints the findings, and returns whether every answer stands."""
    faults = slower = 0
    for board in comparisons:
        if fault := board.fault():
            faults += 1
            print(f"WRONG: {fault}: {board.holes}")
        if NOTICEABLE_SECONDS < board.oracle.seconds < board.seconds:
            slower += 1
            print(
                f"slower: {board.seconds * 1000:.1f} ms against CP-SAT's "
                f"{board.oracle.seconds * 1000:.1f} ms: {board.holes}"
            )
    unfinished = sum(not board.oracle.complete for board in comparisons)
    print(f"{len(comparisons)} different boards, {faults} wrong")
    undecided = sum(board.oracle.tileable is None for board in comparisons)
    print(f"CP-SAT timed out on {unfinished}, which are checked against its bounds")
    print(f"on {undecided} of those it did not even decide whether there is a tiling")
    noticeable = f"{NOTICEABLE_SECONDS * 1000:.0f} ms"
    print(f"slower on {slower} of the boards where CP-SAT takes over {noticeable}")
    ours = [board.seconds * 1000 for board in comparisons]
    theirs = [board.oracle.seconds * 1000 for board in comparisons]
    print(f"{'':8}{'golfcheck':>14}{'CP-SAT':>14}{'ratio':>9}")
    for name, our, their in [
        ("total", sum(ours), sum(theirs)),
        ("median", statistics.median(ours), statistics.median(theirs)),
        ("worst", max(ours), max(theirs)),
    ]:
        print(f"{name:8}{our:11.1f} ms{their:11.1f} ms{their / our:8.0f}x")
    return faults == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("--golfcheck", type=Path, default=RELEASE, help="the binary to check")
    add("--fresh", type=int, metavar="N", help="N new boards in place of boards.tsv")
    add("--seed", type=int, default=1, help="the seed of the new boards")
    add("--timeout", type=float, default=4.0, help="CP-SAT's seconds a board")
    add("--workers", type=int, default=1, help="CP-SAT's threads")
    add("--cache", type=Path, help="a file that keeps CP-SAT's answers between runs")
    arguments = parser.parse_args()
    golfcheck = arguments.golfcheck.resolve()
    if not golfcheck.is_file():
        parser.error(f"{golfcheck} is missing: run `cargo build --release`")
    if arguments.fresh is not None and arguments.fresh < 1:
        parser.error("--fresh must be at least 1")

    oracle = Oracle(arguments.timeout, arguments.workers, arguments.cache)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        if arguments.fresh:
            boards = fresh_boards(golfcheck, arguments.fresh, arguments.seed, folder)
        else:
            boards = recorded_boards()
        file = folder / "board.in"
        comparisons = [compare(golfcheck, holes, oracle, file) for holes in boards]
    return 0 if report(comparisons) else 1


if __name__ == "__main__":
    sys.exit(main())
