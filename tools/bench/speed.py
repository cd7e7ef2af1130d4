"""Times whole processes side by side. Needs SciPy and GNU time."""

import json
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import ROOT, release_binary

HERE = Path(__file__).parent
TRANSCRIPT = ROOT / "tools" / "stand-in.txt"
BOARDS = 1_000_000
ROUNDS = 7

Command = list[str | Path]


def output(command: Command, stdin: Path = TRANSCRIPT) -> bytes:
    with stdin.open("rb") as source:
        return subprocess.run(command, stdin=source, capture_output=True, check=True).stdout


def seconds(command: Command, stdin: Path) -> float:
    with stdin.open("rb") as source, tempfile.TemporaryFile() as sink:
        start = time.perf_counter()
        subprocess.run(command, stdin=source, stdout=sink, stderr=sink, check=True)
        return time.perf_counter() - start


def warm(command: Command, stdin: Path) -> float:
    """The time of a run that follows two others, which fill the caches."""
    return [seconds(command, stdin) for _ in range(3)][-1]


def megabytes(command: Command, stdin: Path) -> float:
    # A child's own count would include this interpreter, which it was forked from.
    with tempfile.NamedTemporaryFile("r") as report:
        output(["time", "--format=%M", f"--output={report.name}", *command], stdin)
        return int(report.read()) / 1024


def compare(commands: dict[str, Command], stdin: Path) -> None:
    """Runs them in turn, so that all meet the same load, and relates each to the first."""
    rounds = [[warm(command, stdin) for command in commands.values()] for _ in range(ROUNDS)]
    medians = [statistics.median(times) for times in zip(*rounds, strict=True)]
    print("\n| process | median wall time | relative | peak memory |\n|---|---|---|---|")
    for (name, command), median in zip(commands.items(), medians, strict=True):
        memory = megabytes(command, stdin)
        print(f"| {name} | {median * 1000:.1f} ms | {median / medians[0]:.2f} | {memory:.0f} MB |")


def random_boards() -> str:
    rng = random.Random(1)
    lines = [str(BOARDS)]
    for _ in range(BOARDS):
        cells = list(("XO" * 8)[: rng.randint(0, 16)].ljust(16, "."))
        rng.shuffle(cells)
        lines += ["".join(cells[row : row + 4]) for row in range(0, 16, 4)]
    return "\n".join(lines) + "\n"


def compiled(source: Path) -> Command:
    program = source.with_suffix("")
    output(["rustc", "--edition=2021", "-O", "-o", program, source])
    return [program]


def main() -> None:
    kipagen = release_binary()
    published: Command = [sys.executable, HERE / "published.py", TRANSCRIPT]
    compare({"`kipagen derive`": [kipagen, "derive", TRANSCRIPT], "SciPy": published}, TRANSCRIPT)

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        boards, plain_source = folder / "boards.in", folder / "plain.rs"
        boards.write_text(random_boards())
        output([kipagen, "generate", TRANSCRIPT, "--out", folder])
        weights = json.loads(output([kipagen, "derive", "--json", TRANSCRIPT]))["weights"]
        plain_source.write_text(
            f"{(HERE / 'sort_and_sum.rs').read_text()}const WEIGHTS: [i64; 16] = {weights};"
        )
        submission, plain = compiled(folder / "submissions" / "kipa.rs"), compiled(plain_source)
        if output(submission, boards) != output(plain, boards):
            sys.exit("the submission and the plain program disagree")
        compare({"submission": submission, "sort and sum": plain, "`cat`": ["cat"]}, boards)


if __name__ == "__main__":
    main()
