"""Simulated people who answer kipagen's questions."""

import random
import re
from dataclasses import dataclass
from itertools import pairwise

from games import Game

TRUTHFUL = ["choice", "passage"]
ERRING = ["1-as-2", "2-as-1", "3-as-4", "4-as-3", "first-choice", "slips", "wrong-choices"]
# The share of the answers of `slips` that have a slip somewhere in their passage.
SLIPS = 0.2
# The share of the answers of `wrong-choices` that are another of the choices.
WRONG_CHOICES = 0.1


@dataclass
class Question:
    at: str
    # The sentences that it shows on each side of its gap. Those that may be cut are in parentheses.
    before: list[str]
    after: list[str]
    choices: list[str]

    def seconds(self) -> tuple[int, int] | None:
        if ":" not in self.at:
            return None
        start, end = (
            sum(int(part) * 60**power for power, part in enumerate(reversed(time.split(":"))))
            for time in self.at.split("-")
        )
        return start, end


def shorthand(sentence: str) -> str:
    return "".join(re.findall(r"[1-4XO]", sentence))


def passage(game: Game, question: Question) -> range:
    """The sentences of which most is said at the question's place."""
    if seconds := question.seconds():
        middles = [(start + end) / 2 for start, end in pairwise(game.starts)]
        inside = [at for at, middle in enumerate(middles) if seconds[0] <= middle <= seconds[1]]
        return range(inside[0], inside[-1] + 1) if inside else range(len(game.said))[-1:]
    lines = [int(line) for line in question.at.split("-")]
    before = [at for line, at in game.origins.items() if line < lines[0]]
    after = [at for line, at in game.origins.items() if line > lines[-1]]
    return range(max(before, default=0), min(after, default=len(game.said) - 1) + 1)


def slip(heard: list[str], rng: random.Random) -> None:
    """A like-sounding number, a wrong mark, two sentences exchanged, or one left out."""
    at = rng.randrange(len(heard))
    kind = rng.choice(["number", "mark", "exchange", "omission"] if len(heard) > 1 else ["mark"])
    if kind == "exchange":
        at = min(at, len(heard) - 2)
        heard[at], heard[at + 1] = heard[at + 1], heard[at]
    elif kind == "omission":
        del heard[at]
    else:
        numbers = range(2 if len(heard[at]) > 1 else 0)
        marks = range(len(numbers), len(heard[at]))
        index = rng.choice(numbers if kind == "number" and numbers else marks)
        other = heard[at][index].translate(str.maketrans("1234XO", "2143OX"))
        heard[at] = heard[at][:index] + other + heard[at][index + 1 :]


def choice(heard: list[str], question: Question) -> str | None:
    """The choice that is heard, or else one that sounds like it. Its neighbours break a tie."""

    def fit(at: int) -> int:
        before = zip(reversed(heard[:at]), reversed(question.before), strict=False)
        after = zip(heard[at + 1 :], question.after, strict=False)
        return sum(said == shown.strip("()") for said, shown in [*before, *after])

    blur = str.maketrans("24", "13")
    places = sorted(range(len(heard)), key=fit, reverse=True)
    exact = [heard[at] for at in places if heard[at] in question.choices]
    alike = [
        offered
        for at in places
        for offered in question.choices
        if offered.translate(blur) == heard[at].translate(blur)
    ]
    return next(iter(exact + alike), None)


def answer(kind: str, said: list[str], question: Question, rng: random.Random) -> str:
    """What a listener of that kind types, when these sentences are said."""
    heard = list(said)
    if "-as-" in kind:
        heard = [sentence.replace(kind[0], kind[-1]) for sentence in heard]
    if kind == "slips" and rng.random() < SLIPS:
        slip(heard, rng)
    if kind == "first-choice" and question.choices:
        return "1"
    chosen = choice(heard, question)
    if chosen is None or kind in ("passage", "slips"):
        return " ".join(heard)
    if kind == "wrong-choices" and rng.random() < WRONG_CHOICES:
        chosen = rng.choice([other for other in question.choices if other != chosen])
    return str(1 + question.choices.index(chosen))
