"""A generated contest for the benchmark, and the loop that its team might judge it with.

Run as a program, it is that loop: no sandbox, no limits, and one process for each core.
"""

import json
import multiprocessing
import random
from pathlib import Path
from typing import Any

TASKS = 400
PAIRS = 255
SETTINGS = """\
[solutions."answers/*.py"]
challenge = "tasks/{stem}.json"
function = "p"
"""
# They return lists, tuples and booleans, and one changes its argument.
QUICK = [
    "p=lambda g:g[::-1]",
    "p=lambda g:[*zip(*g)]",
    "p=lambda g:[[4<v for v in r]for r in g]",
    "def p(g):\n for r in g:r.sort()\n return g",
    "p=lambda g:[r[1:]+r[:1]for r in g]",
]
SLOW = "p=lambda g:sum(i*i%7for i in range(700000)) and g[::-1]"


def function_in(source: str) -> Any:
    names: dict[str, Any] = {}
    exec(source, names)  # noqa: S102
    return names["p"]


def plain(grid: Any) -> list[list[int]]:
    return [[int(cell) for cell in row] for row in grid]


def write(seed: int, slow: int) -> int:
    """Writes the contest in the current folder, and gives the size of its cases."""
    chance, total = random.Random(seed), 0
    Path("golfcheck.toml").write_text(SETTINGS)
    for folder in ("tasks", "answers"):
        Path(folder).mkdir(exist_ok=True)
    for task in range(TASKS):
        # Most grids are small, and a few tasks have only the largest.
        side = 30 if task % 50 == 7 else chance.choice([4, 6, 9, 10, 12, 14, 14, 18])
        source, pairs = QUICK[task % len(QUICK)], []
        answer = function_in(source)
        for _ in range(PAIRS):
            height = side if side == 30 else side - chance.randrange(3)
            grid = [chance.choices(range(10), k=side) for _ in range(height)]
            pairs.append({"input": grid, "output": plain(answer(plain(grid)))})
        text = json.dumps({"train": pairs[:3], "test": pairs[3:4], "more": pairs[4:]})
        total += Path(f"tasks/task{task:03}.json").write_text(text)
        is_slow = task in [100 * number for number in range(1, slow + 1)]
        Path(f"answers/task{task:03}.py").write_text(SLOW if is_slow else source)
    return total


def is_right(answer: Path) -> bool:
    function = function_in(answer.read_text())
    groups = json.loads(Path(f"tasks/{answer.stem}.json").read_text())
    for pair in (pair for group in groups.values() for pair in group):
        found = function(pair["input"])
        if found != pair["output"] and list(map(list, found)) != pair["output"]:
            return False
    return True


if __name__ == "__main__":
    with multiprocessing.Pool(2) as pool:
        assert all(pool.imap_unordered(is_right, sorted(Path("answers").glob("*.py"))))
