"""A simulated person who answers kipagen's questions, and sometimes slips."""

import random
import re
from typing import Any

from games import Game


def shorthand(sentence: str) -> str:
    return "".join(re.findall(r"[1-4XO]", sentence))


def passage(game: Game, question: dict[str, Any]) -> range:
    """The sentences that are said at the question's place."""
    if question["start"] is not None:
        middles = [
            (start + end) / 2 for start, end in zip(game.starts, game.starts[1:], strict=False)
        ]
        inside = [at for at, it in enumerate(middles) if question["start"] <= it <= question["end"]]
        return range(inside[0], inside[-1] + 1) if inside else range(len(game.said))[-1:]
    lines = [int(line) for line in question["at"].split("-")]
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


def answer(
    game: Game, question: dict[str, Any], slips: float, rng: random.Random
) -> tuple[str, float]:
    """The answer as `--said` takes it, and the seconds of listening."""
    sentences = passage(game, question)
    heard = [shorthand(game.said[at]) for at in sentences]
    if rng.random() < slips:
        slip(heard, rng)
    seconds = game.starts[sentences.stop] - game.starts[sentences.start]
    if question["start"] is not None:
        seconds = question["end"] - question["start"]
    return f"{question['at']}={' '.join(heard)}", seconds
