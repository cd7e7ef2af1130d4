"""How often repair finds the exact weights of made-up games with simulated errors."""

import argparse
import json
import random
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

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


def derive(kipagen: Path, lines: Lines) -> tuple[dict[str, Any], float]:
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as transcript:
        transcript.write("\n".join(lines))
        transcript.flush()
        start = time.perf_counter()
        run = subprocess.run(
            [kipagen, "derive", "--json", transcript.name], capture_output=True, check=False
        )
        return json.loads(run.stdout), time.perf_counter() - start


def trial(kipagen: Path, args: argparse.Namespace, errors: str, seed: int) -> Trial:
    rng = random.Random(seed)
    options = [errors, *args.synth, *(varied_tree(rng) if args.varied else [])]
    lines, weights = synth(kipagen, seed, options)
    report, seconds = derive(kipagen, DAMAGE[args.damage](lines, rng))
    if "weights" not in report:
        return Trial(seed, "refused", seconds)
    return Trial(seed, "exact" if report["weights"] == weights else "wrong", seconds)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rates", type=float, nargs="*", default=[0.01, 0.05, 0.1, 0.2])
    parser.add_argument("--levels", type=float, nargs="*", default=[1, 5], help="of --recogniser")
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--varied", action="store_true", help="draw each game's style of tree")
    parser.add_argument("--damage", choices=DAMAGE, default="none", help="on top of mishearing")
    parser.add_argument("synth", nargs="*", help="more options for `kipagen synth`, after --")
    args = parser.parse_args()
    kipagen = release_binary()

    print("| errors | exact | refused | wrong | median | slowest | seeds not exact |")
    print("|---|---|---|---|---|---|---|")
    rows = [f"--mishear={rate}" for rate in args.rates]
    rows += [f"--recogniser={level}" for level in args.levels]
    for row, errors in enumerate(rows):
        first = args.first_seed + row * args.games
        # One at a time, since each uses every core.
        trials = [trial(kipagen, args, errors, seed) for seed in range(first, first + args.games)]
        outcomes = [each.outcome for each in trials]
        seconds = [each.seconds for each in trials]
        missed = [f"{each.seed}" for each in trials if each.outcome == "refused"][:8]
        missed += [f"{each.seed} (wrong)" for each in trials if each.outcome == "wrong"]
        cells = [errors, *(outcomes.count(kind) for kind in ("exact", "refused", "wrong"))]
        cells += [f"{statistics.median(seconds):.1f} s", f"{max(seconds):.1f} s", " ".join(missed)]
        print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
