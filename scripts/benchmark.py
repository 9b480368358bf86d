"""Times golfcheck's commands as whole processes, beside their floors and peers.

Run it through benchmark.sh, which puts the tools on the PATH.
"""

import json
import os
import platform
import random
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CHALLENGES = ("pokemon", "tangram", "falcon")
MEBIBYTE = 1 << 20
# Seeds that no code was tuned to.
SEED = 90210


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


def saved_cases(challenge: str) -> list[Path]:
    shell(
        f"golfcheck gen {challenge} --seed {SEED} --count 20 --answers --out {challenge}s"
    )
    return sorted(Path(f"{challenge}s").glob("*.in"))


def check_command(challenge: str, case: Path, output: Path | None = None) -> str:
    return f"golfcheck check {challenge} {output or case.with_suffix('.out')} --input {case}"


def time_check(challenge: str) -> None:
    commands = [check_command(challenge, case) for case in saved_cases(challenge)]
    floor, *times = seconds("/bin/true", *commands, runs=40, rounds=5)
    median, worst = statistics.median(times), max(times)
    measured = f"{shown(median)}, {median / floor:.1f}x `/bin/true`"
    if len(times) > 1:
        measured += f"; the slowest of {len(times)} inputs {worst / floor:.1f}x"
    target(f"`check {challenge}`", measured, "3x", median <= 3 * floor)


def time_junk(kind: str, units: list[bytes]) -> None:
    commands = []
    for challenge in CHALLENGES:
        case = saved_cases(challenge)[0]
        for index, unit in enumerate(units):
            junk = Path(f"junk-{challenge}-{index}")
            junk.write_bytes((unit * (MEBIBYTE // len(unit) + 1))[:MEBIBYTE])
            commands.append(check_command(challenge, case, junk))
    time = max(seconds(*commands, runs=8, status=1))
    memory = max(map(peak_megabytes, commands))
    work = f"`check` of 1 MiB of {kind}, worst of {len(commands)}"
    is_met = time < 0.05 and memory < 32
    target(work, f"{shown(time)}, {memory:.0f} MB", "50 ms, 32 MB", is_met)


def time_run() -> None:
    # A quick program, as a slow one would hide the cost of the harness.
    shutil.copy(ROOT / "tests/data/submissions/falcon-ok-bfs.rs", "bfs.rs")
    shell(f"rustc -O --edition 2024 -o floor {ROOT}/scripts/spawn_floor.rs")
    shell("rustc -O --edition 2024 -A warnings -C strip=symbols -o flier bfs.rs")
    shell(f"golfcheck gen falcon --seed {SEED} --count 1000 --answers --out thousand")
    # A GNU time that fails turns oj's memory probe off.
    oj = "oj test -j 2 -d thousand -c ./flier --gnu-time false --silent"
    oj += " --judge-command 'golfcheck checker falcon'"
    run = "golfcheck run falcon --cases thousand -j 2 -- ./flier"
    own, floor = seconds(run, "./floor ./flier thousand", runs=1, rounds=15)
    beside_peer, peer = seconds(run, oj, runs=1, rounds=3)
    work = "`run`, compiled, 1,000 cases, 2 jobs, confined"
    measured = f"{shown(own)}, {own / floor:.2f}x a bare spawn loop"
    target(work, measured, "1.3x", own <= 1.3 * floor)
    measured = f"{peer / beside_peer:.1f}x faster than `oj` ({shown(peer)})"
    target("the same", measured, "6x", peer >= 6 * beside_peer)

    many = "golfcheck run falcon --random 100000 -j 2 --json -- ./flier"
    [time], memory = seconds(many, runs=1), peak_megabytes(many)
    target(
        "the same, 100,000 cases",
        f"{shown(time)}, {memory:.0f} MB",
        "64 MB",
        memory < 64,
    )


def time_references() -> None:
    shell("golfcheck regress")
    for challenge in CHALLENGES:
        [time] = seconds(f"golfcheck run {challenge} golf/{challenge}.rs", runs=9)
        target(
            f"`run` of `golf/{challenge}.rs`, built", shown(time), "0.3 s", time < 0.3
        )
    [time] = seconds("golfcheck regress", runs=3)
    target("`regress`, built", shown(time), "5 s", time < 5)


def time_growth() -> None:
    def sized(factor: int) -> list[tuple[str, str, int]]:
        board = saved_cases("tangram")[0]
        Path(f"holes{factor}").write_text(board.read_text() * factor)
        Path(f"table{factor}").write_text(shell("golfcheck solve pokemon") * 2 * factor)
        sets = f"sets{factor}"
        shell(
            f"golfcheck gen tangram --seed {SEED} --count {5 * factor} --answers --out {sets}"
        )
        for copy in range(factor):
            shutil.copytree("golf", f"golf{factor}/{copy}")
        fields = f"--random {100 * factor}"
        return [
            ("`check` of a table printed twice", f"check pokemon table{factor}", 1),
            ("`checker` of the same", f"checker pokemon /dev/null table{factor}", 1),
            ("`solve` of a list of holes", f"solve tangram holes{factor}", 0),
            ("`gen` of 100 fields", f"gen falcon --count {100 * factor} --out new", 0),
            (
                "`score` of 5 outputs",
                f"score tangram --bytes 1 --outputs {sets} --cases {sets}",
                0,
            ),
            (
                "`run` on 100 fields and the fixed ones",
                f"run falcon golf/falcon.rs {fields}",
                0,
            ),
            ("`answer`, the same", f"answer falcon golf/falcon.rs {fields}", 0),
            ("`regress` of `golf/`", f"regress golf{factor}", 0),
        ]

    table("work", "usual size", "ten times it")
    for (work, usual, status), (_, large, _) in zip(sized(1), sized(10), strict=True):
        runs = 1 if usual.startswith("regress") else 8
        times = seconds(
            f"golfcheck {usual}", f"golfcheck {large}", runs=runs, status=status
        )
        row(work, *map(shown, times))


def main() -> None:
    processor = shell("sed -n '/^model name/{s/.*: //p;q}' /proc/cpuinfo").strip()
    print(f"{os.cpu_count()} cores of {processor}, Linux {platform.release()}")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        shutil.copytree(ROOT / "golf", "golf")
        table("work", "measured", "target", "met")
        for challenge in CHALLENGES:
            time_check(challenge)
        answers = [saved_cases(name)[0].with_suffix(".out") for name in CHALLENGES]
        time_junk("text", [b"x", b"x\n", b"1 ", *map(Path.read_bytes, answers)])
        time_junk("random bytes", [random.Random(SEED).randbytes(MEBIBYTE)])
        time_junk("bytes that are all malformed", [b"\xff"])
        time_run()
        time_references()
        time_growth()


if __name__ == "__main__":
    main()
