"""The tangram problem as an OR-Tools CP-SAT model: an oracle and a yardstick.

It shares no code with golfcheck's solver. It is the usual exact-cover model, with
the one bound that anyone would write down: seven kinds need 28 cells a round.
"""

import re
import time
from collections.abc import Iterator
from dataclasses import dataclass

from ortools.sat.python import cp_model

WIDTH, HEIGHT = 10, 20
PIECES = {
    "I": "####",
    "O": "##/##",
    "L": "#./#./##",
    "J": ".#/.#/##",
    "T": "###/.#.",
    "Z": "##./.##",
    "S": ".##/##.",
}

Cell = tuple[int, int]
Cells = frozenset[Cell]


@dataclass(frozen=True)
class Answer:
    """What CP-SAT proved. The best minimum lies from `at_least` to `at_most`."""

    tileable: bool | None  # None if the time ran out first
    at_least: int
    at_most: int
    seconds: float  # of solving only, without Python's start-up and model building

    @property
    def complete(self) -> bool:
        return self.tileable is False or (
            self.tileable is True and self.at_least == self.at_most
        )


@dataclass(frozen=True)
class Choice:
    letter: str
    cells: Cells
    taken: cp_model.IntVar


def free_cells(holes: str) -> Cells:
    """The cells left by holes written as `(1,2), (3,4)`."""
    taken = {(int(x), int(y)) for x, y in re.findall(r"(\d+),\s*(\d+)", holes)}
    return frozenset((x, y) for x in range(WIDTH) for y in range(HEIGHT)) - taken


def rotations(drawing: str) -> list[list[Cell]]:
    rows = enumerate(drawing.split("/"))
    cells = [(x, y) for y, row in rows for x, mark in enumerate(row) if mark == "#"]
    found: list[list[Cell]] = []
    for _ in range(4):
        turned = sorted((-y, x) for x, y in cells)
        left, top = turned[0]
        cells = [(x - left, y - top) for x, y in turned]
        if cells not in found:
            found.append(cells)
    return found


def placements(free: Cells, letter: str) -> Iterator[list[Cell]]:
    for shape in rotations(PIECES[letter]):
        for left, top in sorted(free):
            cells = [(left + x, top + y) for x, y in shape]
            if free.issuperset(cells):
                yield cells


class ExactCover:
    """A model whose solutions are the tilings of `free`."""

    def __init__(self, free: Cells) -> None:
        self.model = cp_model.CpModel()
        self.minimum = self.model.new_int_var(0, len(free) // 28, "minimum")
        self.choices = [
            Choice(letter, frozenset(cells), self.model.new_bool_var(""))
            for letter in PIECES
            for cells in placements(free, letter)
        ]
        for letter in PIECES:
            used = [choice.taken for choice in self.choices if choice.letter == letter]
            self.model.add(cp_model.LinearExpr.sum(used) >= self.minimum)
        for cell in sorted(free):
            self.model.add_exactly_one(
                choice.taken for choice in self.choices if cell in choice.cells
            )


def limited_solver(timeout: float, workers: int) -> cp_model.CpSolver:
    solver = cp_model.CpSolver()
    solver.parameters.max_time_in_seconds = timeout
    solver.parameters.num_workers = workers
    return solver


def solve(free: Cells, timeout: float, workers: int = 1) -> Answer:
    """Maximises the count of the least-used piece."""
    cover, bound = ExactCover(free), len(free) // 28
    cover.model.maximize(cover.minimum)
    solver = limited_solver(timeout, workers)
    started = time.perf_counter()
    status = solver.solve(cover.model)
    seconds = time.perf_counter() - started

    if status in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        at_most = min(bound, round(solver.best_objective_bound))
        return Answer(True, solver.value(cover.minimum), at_most, seconds)
    if status == cp_model.INFEASIBLE:
        return Answer(False, 0, 0, seconds)
    if status == cp_model.UNKNOWN:
        return Answer(None, 0, bound, seconds)
    raise RuntimeError(f"CP-SAT refused the model: {cover.model.validate()}")
