"""How long repair makes a person wait, and how that grows with the text, for two binaries."""

import argparse
import json
import os
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

import games
from common import Report, print_head, print_row

# Each is the same game with ever more redundant tests. The first has about the usual size.
GROWING = ["--seed=7001", "--order=gain", "--mishear=0.05"]
REDUNDANCIES = [0, 0.65, 0.95]
# Trees with no steady order are the longest, and the hardest to follow.
DISORDERLY = ["--seed=218100", "--order=random", "--mishear=0.05"]
DISORDERLY_REDUNDANCIES = [0.3, 0.9]


@dataclass
class Case:
    name: str
    path: Path
    # None if they are not known.
    weights: list[int] | None = None


@dataclass
class Wait:
    outcome: str
    seconds: float
    cpu: float
    megabytes: float


def made_up(maker: Path, folder: Path) -> list[Case]:
    cases: list[Case] = []

    def add(name: str, lines: list[str], weights: list[int]) -> None:
        path = folder / f"{len(cases)}.txt"
        path.write_text("\n".join(lines) + "\n", encoding="utf-8")
        cases.append(Case(f"{name}, {len(lines):,} lines", path, weights))

    for options, shares in [(GROWING, REDUNDANCIES), (DISORDERLY, DISORDERLY_REDUNDANCIES)]:
        for share in shares:
            text, weights = games.synth(maker, [*options, f"--redundant={share}"])
            add(f"`{options[1]} --redundant={share}`", text.splitlines(), weights)
    text, weights = games.synth(maker, ["--seed=1", "--order=gain", "--first-rule"])
    add("the opening cut off", text.splitlines()[6:], weights)
    add("only the opening", text.splitlines()[:40], weights)
    return cases


def outcome(case: Case, report: Report) -> str:
    if "weights" not in report:
        return "refused"
    if case.weights is not None and report["weights"] != case.weights:
        return "wrong weights"
    return "asked" if report["questions"] else "weights"


def run(kipagen: Path, flags: list[str], case: Case) -> Wait:
    command = [str(kipagen), "derive", "--json", *flags, str(case.path)]
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=subprocess.DEVNULL)
        _, process.returncode, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        output.seek(0)
        report = json.load(output)
    cpu = usage.ru_utime + usage.ru_stime
    return Wait(outcome(case, report), seconds, cpu, usage.ru_maxrss / 1024)


def median(waits: list[Wait]) -> Wait:
    return Wait(
        waits[0].outcome,
        statistics.median(wait.seconds for wait in waits),
        statistics.median(wait.cpu for wait in waits),
        statistics.median(wait.megabytes for wait in waits),
    )


def describe(wait: Wait) -> str:
    return f"{wait.outcome} in {wait.seconds:.2f} s ({wait.cpu:.2f} s CPU, {wait.megabytes:.0f} MB)"


def guessing_flags(kipagen: Path) -> list[str]:
    """With `--best-guess`, if this binary has it, so that a result in doubt still shows."""
    usage = subprocess.run([kipagen, "derive", "--help"], capture_output=True, check=True).stdout
    return ["--best-guess"] if b"--best-guess" in usage else []


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("before", type=Path, help="a kipagen binary")
    parser.add_argument("after", type=Path, help="another, which also makes up the games")
    parser.add_argument("files", type=Path, nargs="*", help="more transcripts to time")
    parser.add_argument("--runs", type=int, default=1, help="give the median of so many")
    parser.add_argument("--only-files", action="store_true", help="make up no games")
    args = parser.parse_intermixed_args()
    binaries = [(kipagen, guessing_flags(kipagen)) for kipagen in (args.before, args.after)]

    print_head(["text", "before", "after", "share of the wait"])
    with tempfile.TemporaryDirectory() as folder:
        cases = [] if args.only_files else made_up(args.after, Path(folder))
        for case in cases + [Case(path.name, path) for path in args.files]:
            # The two take turns, so that a change in the machine's load falls on both.
            turns = [[run(*binary, case) for binary in binaries] for _ in range(args.runs)]
            before, after = (median(list(waits)) for waits in zip(*turns, strict=True))
            share = f"{after.seconds / before.seconds:.2f}"
            print_row([case.name, describe(before), describe(after), share])


if __name__ == "__main__":
    main()
