"""How often repair finds the exact weights of made-up games with simulated errors."""

import argparse
import json
import os
import random
import statistics
import subprocess
import tempfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from common import release_binary

Lines = list[str]


@dataclass
class Trial:
    seed: int
    outcome: str
    seconds: float


def synth(kipagen: Path, seed: int, options: Lines) -> tuple[Lines, list[int]]:
    run = subprocess.run(
        [kipagen, "synth", "--seed", str(seed), *options],
        capture_output=True,
        text=True,
        check=True,
    )
    weights = [int(weight) for weight in run.stderr.split()[-1].split(",")]
    return run.stdout.splitlines(), weights


def varied_tree(rng: random.Random) -> Lines:
    return [
        f"--order={rng.choice(['extreme', 'loose', 'heaviest', 'fixed', 'random'])}",
        f"--first={rng.choice(['leaf', 'either'])}",
        f"--redundant={rng.choice([0, 0.1])}",
    ]


def lose_passage(lines: Lines, rng: random.Random) -> Lines:
    start = rng.randrange(len(lines) - 10)
    return lines[:start] + lines[start + 10 :]


def loop_phrase(lines: Lines, rng: random.Random) -> Lines:
    end = rng.randrange(3, len(lines))
    return lines[:end] + lines[end - rng.randint(1, 3) : end] * 40 + lines[end:]


DAMAGE: dict[str, Callable[[Lines, random.Random], Lines]] = {
    "none": lambda lines, _: lines,
    "passage": lose_passage,
    "loop": loop_phrase,
    "half": lambda lines, _: lines[: len(lines) // 2],
    "cut": lambda lines, rng: lines[: rng.randrange(20, len(lines) // 2)],
}


def trial(kipagen: Path, args: argparse.Namespace, rate: float, seed: int) -> Trial:
    rng = random.Random(seed)
    options = [f"--mishear={rate}", *args.synth, *(varied_tree(rng) if args.varied else [])]
    lines, weights = synth(kipagen, seed, options)
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as transcript:
        transcript.write("\n".join(DAMAGE[args.damage](lines, rng)))
        transcript.flush()
        command = [str(kipagen), "derive", "--json", transcript.name]
        with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as child:
            assert child.stdout is not None
            output = child.stdout.read()
            _, status, usage = os.wait4(child.pid, 0)
    if os.waitstatus_to_exitcode(status) == 1:
        outcome = "refused"
    else:
        outcome = "exact" if json.loads(output)["weights"] == weights else "wrong"
    return Trial(seed, outcome, usage.ru_utime + usage.ru_stime)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rates", type=float, nargs="+", default=[0.01, 0.05, 0.1, 0.2])
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--varied", action="store_true", help="draw each game's style of tree")
    parser.add_argument("--damage", choices=DAMAGE, default="none", help="on top of mishearing")
    parser.add_argument("synth", nargs="*", help="more options for `kipagen synth`, after --")
    args = parser.parse_args()
    kipagen = release_binary()

    print("| misheard | exact | refused | wrong | median CPU | most CPU | seeds not exact |")
    print("|---|---|---|---|---|---|---|")
    for row, rate in enumerate(args.rates):
        first = args.first_seed + row * args.games
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            seeds = range(first, first + args.games)
            trials = list(pool.map(partial(trial, kipagen, args, rate), seeds))
        outcomes = [each.outcome for each in trials]
        seconds = [each.seconds for each in trials]
        missed = [f"{each.seed}" for each in trials if each.outcome == "refused"][:8]
        missed += [f"{each.seed} (wrong)" for each in trials if each.outcome == "wrong"]
        cells = [f"{rate:.0%}", *(outcomes.count(kind) for kind in ("exact", "refused", "wrong"))]
        cells += [f"{statistics.median(seconds):.1f} s", f"{max(seconds):.1f} s", " ".join(missed)]
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
