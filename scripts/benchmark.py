"""Times golfcheck's commands as whole processes, beside their floors and peers.

Run it through benchmark.sh, which puts the tools on the PATH.
Arguments name the parts to run, and with none it runs them all.
"""

import os
import platform
import random
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

import contest
from timing import peak_megabytes, row, seconds, shell, shown, table, target

ROOT = Path(__file__).resolve().parent.parent
CHALLENGES = ("pokemon", "tangram", "falcon")
MEBIBYTE = 1 << 20
# Seeds that no code was tuned to.
SEED = 90210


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
    own, floor = seconds(run, "./floor thousand ./flier", runs=1, rounds=15)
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


def time_interpreted() -> None:
    shutil.copy(ROOT / "tests/data/submissions/falcon-ok-dp.py", "dp.py")
    shell(f"rustc -O --edition 2024 -o floor {ROOT}/scripts/spawn_floor.rs")
    shell(f"golfcheck gen falcon --seed {SEED} --count 300 --answers --out fields")
    # Installed packages can slow a cold start, which flatters a warm one.
    shell("python3 -m venv --without-pip bare")
    usual = shell("python3 -c 'import sys; print(sys._base_executable)'").strip()
    for kind, python in [("the machine's", usual), ("a bare", "bare/bin/python3")]:
        run = f"env PATH={Path(python).parent.resolve()}:{os.environ['PATH']}"
        run += " golfcheck run falcon dp.py --cases fields -j 2"
        oj = f"oj test -j 2 -d fields -c '{python} dp.py' --gnu-time false --silent"
        oj += " --judge-command 'golfcheck checker falcon'"
        shell(run)
        cold = f"./floor fields {python} dp.py"
        own, floor, peer = seconds(run, cold, oj, runs=1, rounds=3)
        work = f"`run`, {kind} Python, 300 cases, 2 jobs, confined"
        measured = f"{shown(own)}, {floor / own:.1f}x faster than a start for each case"
        target(work, measured, "5x", floor >= 5 * own)
        measured = f"{peer / own:.1f}x faster than `oj` ({shown(peer)})"
        target("the same", measured, "7x", peer >= 7 * own)


def write_listed(count: int) -> str:
    numbers = random.Random(SEED).choices(range(10**6), k=count)
    cases = "".join(f"[{n}, 7, {n % 9}] -> {n + 7 + n % 9}\n" for n in numbers)
    Path(f"listed{count}.txt").write_text(cases)
    Path("sum.py").write_text("lambda a:sum(a)")
    Path("sum.js").write_text("a=>a.reduce((x,y)=>x+y)")
    return f"listed{count}.txt"


def time_functions() -> None:
    for language, source in [("Python", "sum.py"), ("JavaScript", "sum.js")]:
        command = f"golfcheck run {write_listed(10_000)} {source} --function"
        [time] = seconds(command, runs=8)
        work = f"a {language} function on 10,000 listed cases"
        target(work, shown(time), "1 s", time < 1)


def time_contest() -> None:
    loop = f"python3 {ROOT}/scripts/contest.py"
    own = "golfcheck regress answers -j 2"
    for kind, slow, wanted, rounds in [("quick", 0, 0.5, 5), ("mixed", 3, 1.1, 1)]:
        megabytes = contest.write(SEED, slow) / 1e6
        time, peer = seconds(own, loop, runs=1, rounds=rounds)
        work = f"`regress` of a contest of {megabytes:.0f} MB, {kind} functions"
        measured = f"{shown(time)}, {time / peer:.2f}x a team's own loop"
        target(work, measured, f"{wanted}x", time <= wanted * peer)
        if not slow:
            memory = peak_megabytes(own)
            target("the same", f"{memory:.0f} MB", "128 MB", memory < 128)
    os.remove("golfcheck.toml")


def time_references() -> None:
    shutil.copy(ROOT / "golfcheck.toml", ".")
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
            shutil.copytree("golf", f"golf{factor}/{copy}/golf")
            shutil.copy(ROOT / "golfcheck.toml", f"golf{factor}/{copy}")
        listed = write_listed(1000 * factor)
        Path(f"long{factor}.py").write_text("lambda a:sum(a)" + " " * 200 * factor)
        shell(f"golfcheck answer {listed} long{factor}.py --function > post{factor}.md")
        link = Path(f"post{factor}.md").read_text().split("](")[1].split(")")[0]
        large = Path(f"large{factor}")
        large.mkdir()
        for name in ("1.in", "1.out", "2.in", "2.out"):
            (large / name).write_text("0.5 12345\n" * 100_000 * factor)
        drawn = Path(f"drawn{factor}")
        drawn.mkdir()
        manifest = "generator = 'make.sh'\nreference = 'right.sh'"
        (drawn / "challenge.toml").write_text(manifest)
        (drawn / "make.sh").write_text("echo $1")
        (drawn / "right.sh").write_text("read n; echo $n")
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
            (
                "`run` of a function, 1,000 listed cases",
                f"run {listed} sum.py --function",
                0,
            ),
            ("the same from a post of 200 bytes", f"run {listed} post{factor}.md", 0),
            ("`try` of that post's link", f"try {link}", 0),
            ("`run` on two cases of 1 MB", f"run {large} -- cat", 0),
            (
                "`check` of 1 MB as tokens",
                f"check {large} {large}/1.out -i {large}/1.in --compare tokens",
                0,
            ),
            (
                "the same, unordered",
                f"check {large} {large}/1.out -i {large}/1.in --compare unordered",
                0,
            ),
            (
                "`run` on 20 generated cases",
                f"run {drawn} --random {20 * factor} -- cat",
                0,
            ),
            ("`regress` of `golf/`", f"regress golf{factor}", 0),
        ]

    table("work", "usual size", "ten times it")
    for (work, usual, status), (_, large, _) in zip(sized(1), sized(10), strict=True):
        runs = 1 if usual.startswith("regress") else 4
        if usual.startswith("regress"):
            shell(f"golfcheck {usual}")
        times = seconds(
            f"golfcheck {usual}", f"golfcheck {large}", runs=runs, status=status
        )
        row(work, *map(shown, times))


def time_checks() -> None:
    for challenge in CHALLENGES:
        time_check(challenge)
    answers = [saved_cases(name)[0].with_suffix(".out") for name in CHALLENGES]
    time_junk("text", [b"x", b"x\n", b"1 ", *map(Path.read_bytes, answers)])
    time_junk("random bytes", [random.Random(SEED).randbytes(MEBIBYTE)])
    time_junk("bytes that are all malformed", [b"\xff"])


def main() -> None:
    parts = {
        "check": time_checks,
        "run": time_run,
        "interpreted": time_interpreted,
        "functions": time_functions,
        "contest": time_contest,
        "references": time_references,
        "growth": time_growth,
    }
    processor = shell("sed -n '/^model name/{s/.*: //p;q}' /proc/cpuinfo").strip()
    print(f"{os.cpu_count()} cores of {processor}, Linux {platform.release()}")
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        os.environ["XDG_CACHE_HOME"] = f"{scratch}/cache"
        shutil.copytree(ROOT / "golf", "golf")
        table("work", "measured", "target", "met")
        for part in sys.argv[1:] or parts:
            parts[part]()


if __name__ == "__main__":
    main()
