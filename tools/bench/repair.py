"""How often repair finds the exact weights of made-up games, for each kind of tree and error."""

import argparse
import json
import os
import random
import statistics
import subprocess
import tempfile
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import games
import listener
from common import release_binary
from games import Game

Report = dict[str, Any]
MOST_ANSWERS = 12


@dataclass
class Trial:
    seed: int
    outcome: str
    false_repairs: float | None
    cpu: float
    # After the listener has answered, if there is one.
    ending: str = ""
    listening: float = 0


def derive(kipagen: Path, game: Game, answers: list[str]) -> tuple[Report, float]:
    """The report with a key `warned` added, and the seconds of CPU."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as transcript:
        print(game.text, file=transcript, flush=True)
        said = [f"--said={answer}" for answer in answers]
        before = os.times()
        command = [str(kipagen), "derive", "--json", transcript.name, *said]
        english = os.environ | {"LANGUAGE": "en"}
        run = subprocess.run(command, capture_output=True, text=True, check=False, env=english)
        after = os.times()
    cpu = (
        after.children_user + after.children_system - before.children_user - before.children_system
    )
    return {**json.loads(run.stdout), "warned": "warning" in run.stderr}, cpu


def outcome(game: Game, report: Report) -> str:
    if "weights" not in report:
        return "asked" if report["questions"] else "refused"
    if report["weights"] == game.weights:
        return "exact"
    return "wrong, warned" if report["warned"] else "wrong"


def false_repairs(game: Game, report: Report) -> float | None:
    """The share of sentences with a repair that makes them wrong, or puts in what wasn't lost."""
    if "repairs" not in report or not game.origins:
        return None
    ends = {0: -1, game.text.count("\n") + 2: len(game.said)}

    def is_false(repair: Report) -> bool:
        line = repair["line"]
        before, at, after = ({**ends, **game.origins}.get(line + step) for step in (-1, 0, 1))
        if at is None or (before, after) != (at - 1, at + 1):
            return False
        # What is left out there is a scrap, unless the sentence has to be put in again.
        return repair["read_as"] not in ("", game.said[at])

    return sum(map(is_false, report["repairs"])) / len(game.said)


def trial(
    maker: Path, kipagen: Path, tree: str, errors: str, slips: float | None, seed: int
) -> Trial | None:
    game = games.make(maker, tree, errors, seed)
    if game is None:
        return None
    report, cpu = derive(kipagen, game, [])
    result = Trial(seed, outcome(game, report), false_repairs(game, report), cpu)
    if slips is not None and game.origins:
        rng = random.Random(seed)
        answers: list[str] = []
        while report["questions"] and len(answers) < MOST_ANSWERS:
            answer, seconds = listener.answer(game, report["questions"][0], slips, rng)
            answers.append(answer)
            result.listening += seconds
            report = derive(kipagen, game, answers)[0]
        result.ending = "open" if report["questions"] else outcome(game, report)
    return result


def row(trials: list[Trial]) -> list[object]:
    outcomes = [each.outcome for each in trials]
    cells: list[object] = [len(trials)]
    cells += map(outcomes.count, ["exact", "asked", "refused", "wrong, warned", "wrong"])
    shares = [each.false_repairs for each in trials if each.false_repairs is not None]
    cells += [f"{statistics.mean(shares):.2%}" if shares else ""]
    cells += [f"{statistics.median(each.cpu for each in trials):.2f} s"]
    endings = [each.ending for each in trials]
    seconds = [each.listening for each in trials if each.listening] or [0]
    listened = f"{endings.count('exact')}; {statistics.median(seconds):.0f} s, {max(seconds):.0f} s"
    missed = [f"{it.seed} {it.outcome}" for it in trials if it.outcome.startswith("wrong")]
    missed += [f"{it.seed} ends {it.ending}" for it in trials if it.ending not in ("", "exact")]
    missed += [str(it.seed) for it in trials if it.outcome in ("asked", "refused")][:5]
    return [*cells, listened if any(endings) else "", ", ".join(missed)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trees", nargs="+", choices=games.TREES, default=games.TREES)
    parser.add_argument(
        "--errors",
        nargs="+",
        default=games.ERRORS,
        help="one-word, passages, an option of synth such as mishear=0.1, or a recogniser's table "
        "of spellings as FILE.json; +clips makes the errors the same for each distinct sentence",
    )
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument(
        "--slips", type=float, help="answer the questions, with this share of slips"
    )
    parser.add_argument("--binary", type=Path, help="measure this kipagen, such as an older one")
    args = parser.parse_args()
    maker = release_binary()

    columns = "tree|errors|games|exact|asked|refused|wrong, warned|wrong|false repairs|CPU"
    columns += "|exact with answers; median and most listening|seeds to look at"
    print("|", columns.replace("|", " | "), "|\n" + "|---" * (columns.count("|") + 1) + "|")
    kinds = [(tree, errors) for tree in args.trees for errors in args.errors]
    with ProcessPoolExecutor() as pool:
        for index, (tree, errors) in enumerate(kinds):
            first = args.first_seed + index * args.games
            run = partial(trial, maker, args.binary or maker, tree, errors, args.slips)
            if trials := [it for it in pool.map(run, range(first, first + args.games)) if it]:
                cells = [tree, Path(errors).name, *row(trials)]
                print("|", " | ".join(map(str, cells)), "|", flush=True)


if __name__ == "__main__":
    main()
