"""How often made-up games are settled with no help, for each kind of tree and error."""

import argparse
import statistics
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import games
import listener
from common import Report, derive, print_head, print_row, release_binary
from games import Game

OUTCOMES = ["settled", "asked", "refused", "wrong"]


@dataclass
class Trial:
    seed: int
    outcome: str
    # Whether it is settled or asked, `--best-guess` gives the true weights.
    is_guessed: bool
    false_repairs: float | None
    cpu: float
    # A wrong answer has led to exit 0 with wrong weights.
    is_misled: bool = False


def outcome(game: Game, report: Report) -> str:
    """What a run without `--best-guess` gives, from the report of one with it."""
    if "weights" not in report:
        return "asked" if report["questions"] else "refused"
    if not report["settled"]:
        return "asked"
    return "settled" if report["weights"] == game.weights else "wrong"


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


def wrong_answer(game: Game, report: Report) -> str:
    """A choice that is not said or, with none, a slip in the first sentence, which has no mirror."""
    if report["questions"]:
        asked = report["questions"][0]
        passage = listener.passage(game, listener.Question(asked["at"], [], [], []))
        said = [listener.shorthand(game.said[at]) for at in passage]
        for choice in map(listener.shorthand, asked["choices"]):
            if choice not in said:
                return f"{asked['at']}={choice}"
    first = listener.shorthand(game.said[0])
    return f"s1={first[0].translate(str.maketrans('1234', '2143'))}{first[1:]}"


def trial(
    maker: Path, kipagen: Path, tree: str, errors: str, misleads: bool, seed: int
) -> Trial | None:
    game = games.make(maker, tree, errors, seed)
    if game is None:
        return None
    report, cpu = derive(kipagen, game.text, ["--best-guess"])
    is_guessed = report.get("weights") == game.weights
    result = Trial(seed, outcome(game, report), is_guessed, false_repairs(game, report), cpu)
    if misleads:
        misled = derive(kipagen, game.text, [f"--said={wrong_answer(game, report)}"])[0]
        result.is_misled = misled.get("weights", game.weights) != game.weights
    return result


def row(trials: list[Trial], misleads: bool) -> list[object]:
    outcomes = [each.outcome for each in trials]
    shares = [each.false_repairs for each in trials if each.false_repairs is not None]
    missed = [f"{each.seed} wrong" for each in trials if each.outcome == "wrong"]
    missed += [f"{each.seed} misled" for each in trials if each.is_misled]
    missed += [str(each.seed) for each in trials if each.outcome in ("asked", "refused")][:5]
    return [
        len(trials),
        *map(outcomes.count, OUTCOMES),
        sum(each.is_misled for each in trials) if misleads else "",
        sum(each.is_guessed for each in trials),
        f"{statistics.mean(shares):.2%}" if shares else "",
        f"{statistics.median(each.cpu for each in trials):.2f} s",
        ", ".join(missed),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--trees", nargs="+", choices=games.TREES, default=games.TREES)
    parser.add_argument("--errors", nargs="+", default=games.ERRORS, help=games.ERRORS_HELP)
    parser.add_argument("--games", type=int, default=20)
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--binary", type=Path, help="measure this kipagen")
    parser.add_argument("--mislead", action="store_true", help="also try one wrong answer")
    args = parser.parse_args()
    maker = release_binary()

    measures = ["misled", "right by best guess", "false repairs", "CPU", "seeds to look at"]
    print_head(["tree", "errors", "games", *OUTCOMES, *measures])
    kinds = [(tree, errors) for tree in args.trees for errors in args.errors]
    with ProcessPoolExecutor() as pool:
        for index, (tree, errors) in enumerate(kinds):
            first = args.first_seed + index * args.games
            run = partial(trial, maker, args.binary or maker, tree, errors, args.mislead)
            results = pool.map(run, range(first, first + args.games))
            if trials := [each for each in results if each]:
                print_row([tree, Path(errors).name, *row(trials, args.mislead)])


if __name__ == "__main__":
    main()
