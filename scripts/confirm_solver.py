#!/usr/bin/env python3
"""Has CP-SAT prove golfcheck's answers on fresh tangram boards.

Needs `pip install ortools`. For each board, CP-SAT must split golfcheck's drawing into
pieces that reach the claimed minimum, and refute any better tiling, or any at all
where golfcheck finds none. Exits 1 if it disproves an answer.
"""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator
from pathlib import Path

import compare_solver
import cpsat
from cpsat import Cell, Cells, ExactCover
from ortools.sat.python import cp_model

# A row of a region with this few cells is a neck.
NECK = 2
COLOURINGS: list[Callable[[int, int], int]] = [
    lambda x, y: (x + y) % 2,
    lambda x, y: x % 2,
    lambda x, y: y % 2,
]


def regions(free: Cells) -> Iterator[Cells]:
    unseen = set(free)
    while unseen:
        region: list[Cell] = [unseen.pop()]
        for x, y in region:
            near = unseen & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
            unseen -= near
            region += near
        yield frozenset(region)


def add_cell_count(cover: ExactCover, region: Cells, counted: Cells) -> None:
    """Adds up the rules that cover `counted`, with one variable for like pieces.

    This loses no tiling, and lets CP-SAT see arguments of divisibility.
    """
    alike: dict[tuple[str, int], list[cp_model.IntVar]] = {}
    for choice in cover.choices:
        if choice.cells <= region:
            kind = choice.letter, len(choice.cells & counted)
            alike.setdefault(kind, []).append(choice.taken)
    covered = []
    for (_, share), taken in alike.items():
        number = cover.model.new_int_var(0, len(region) // 4, "")
        cover.model.add(number == cp_model.LinearExpr.sum(taken))
        covered.append(share * number)
    cover.model.add(cp_model.LinearExpr.sum(covered) == len(counted))


def is_satisfiable(cover: ExactCover, timeout: float) -> bool | None:
    status = cpsat.limited_solver(timeout, 1).solve(cover.model)
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(f"CP-SAT refused the model: {cover.model.validate()}")
    return None if status == cp_model.UNKNOWN else bool(status != cp_model.INFEASIBLE)


def drawing_reaches(
    free: Cells, drawing: str, minimum: int, timeout: float
) -> bool | None:
    cover, rows = ExactCover(free), drawing.splitlines()
    cover.model.add(cover.minimum >= minimum)
    for choice in cover.choices:
        if any(rows[y][x] != choice.letter for x, y in choice.cells):
            cover.model.add(choice.taken == 0)
    return is_satisfiable(cover, timeout)


def any_tiling_reaches(free: Cells, minimum: int, timeout: float) -> bool | None:
    cover = ExactCover(free)
    cover.model.add(cover.minimum >= minimum)
    for region in regions(free):
        add_cell_count(cover, region, region)
        for colour in COLOURINGS:
            add_cell_count(cover, region, frozenset(c for c in region if colour(*c)))
        for row, width in Counter(y for _, y in region).items():
            if width <= NECK:
                add_cell_count(
                    cover, region, frozenset(c for c in region if c[1] < row)
                )
    return is_satisfiable(cover, timeout)


def finding(golfcheck: Path, holes: str, timeout: float) -> str:
    command = [str(golfcheck), "solve", "tangram", "--json"]
    solved = json.loads(subprocess.check_output(command, input=holes.encode()))
    free, best = cpsat.free_cells(holes), solved["best_minimum"]
    if solved["tileable"] and best is None:
        return "wrong"
    is_reached = best is None or drawing_reaches(free, solved["output"], best, timeout)
    is_beaten = any_tiling_reaches(free, 0 if best is None else best + 1, timeout)
    if is_reached is False or is_beaten:
        return "wrong"
    kind = "tileable" if solved["tileable"] else "untileable"
    return f"{kind}, {'out of time' if None in (is_reached, is_beaten) else 'proved'}"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add(
        "--golfcheck",
        type=Path,
        default=compare_solver.RELEASE,
        help="the binary to check",
    )
    add("--count", type=int, default=1200, help="how many boards to draw")
    add("--seed", type=int, default=1, help="the seed of the boards")
    add("--timeout", type=float, default=5.0, help="CP-SAT's seconds a question")
    arguments = parser.parse_args()
    golfcheck = arguments.golfcheck.resolve()
    with tempfile.TemporaryDirectory() as folder:
        boards = compare_solver.fresh_boards(
            golfcheck, arguments.count, arguments.seed, Path(folder)
        )
    findings: Counter[str] = Counter()
    for holes in boards:
        found = finding(golfcheck, holes, arguments.timeout)
        findings[found] += 1
        if not found.endswith("proved"):
            print(f"{found}: {holes}", flush=True)
    sizes = [holes.count("(") for holes in boards]
    print(f"{len(boards)} different boards, with {min(sizes)} to {max(sizes)} holes")
    for found, count in sorted(findings.items()):
        print(f"{count:6} {found}")
    return 1 if findings["wrong"] else 0


if __name__ == "__main__":
    sys.exit(main())
