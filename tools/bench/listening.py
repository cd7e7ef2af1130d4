"""How the dialogue ends for each kind of listener, on games that get a question."""

import argparse
import json
import os
import random
import re
import statistics
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import IO

import games
import listener
from common import derive, print_head, print_row, release_binary
from games import Game
from listener import Question

MOST_ANSWERS = 30
ASKED = re.compile(r"What is said at (?:lines? )?([\d:-]+)[^?]*\? (?:You should hear: (.*)\.)?")
CHOICE = re.compile(r"^  \d\) (\w+)", re.MULTILINE)


@dataclass
class Dialogue:
    name: str
    ending: str = ""
    answers: int = 0
    seconds: float = 0
    # The sentences that the questions showed, the gap among them, and those that were said there.
    shown: int = 0
    really_said: int = 0
    waits: list[float] = field(default_factory=list)


def until_prompt(remarks: IO[bytes]) -> str | None:
    """What kipagen says before it waits for an answer. None if it ends instead."""
    said = b""
    while not said.endswith(b"\n> "):
        more = os.read(remarks.fileno(), 1 << 16)
        if not more:
            return None
        said += more
    return said.decode()


def last_question(remarks: str) -> Question | None:
    if not (asked := list(ASKED.finditer(remarks))):
        return None
    before, _, after = (asked[-1][2] or "").partition("[?]")
    choices = CHOICE.findall(remarks[asked[-1].end() :])
    return Question(asked[-1][1], before.split(), after.split(), choices)


def listen(game: Game, question: Question, dialogue: Dialogue) -> list[str]:
    """The sentences that are said there. This counts the seconds, and what was shown of them."""
    sentences = listener.passage(game, question)
    said = [listener.shorthand(game.said[at]) for at in sentences]
    start, end = question.seconds() or (game.starts[sentences.start], game.starts[sentences.stop])
    dialogue.seconds += end - start
    shown = question.before + question.after
    whole = Counter(sentence for sentence in shown if "(" not in sentence)
    in_part = Counter(sentence.strip("()") for sentence in shown if "(" in sentence)
    touched = game.said[max(0, sentences.start - 1) : sentences.stop + 1]
    dialogue.shown += len(shown) + bool(question.choices)
    dialogue.really_said += (whole & Counter(said)).total()
    dialogue.really_said += (in_part & Counter(map(listener.shorthand, touched))).total()
    dialogue.really_said += any(sentence in question.choices for sentence in said)
    return said


def converse(kipagen: Path, kind: str, named: tuple[str, Game]) -> Dialogue:
    name, game = named
    dialogue, rng = Dialogue(name), random.Random(name)
    with (
        tempfile.NamedTemporaryFile("w", encoding="utf-8") as transcript,
        tempfile.TemporaryFile() as report,
    ):
        print(game.text, file=transcript, flush=True)
        command = [str(kipagen), "derive", transcript.name, "--json", "--ask", "--lang=en"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=report, stderr=pipe, bufsize=0) as run:
            assert run.stdin and run.stderr
            remarks = until_prompt(run.stderr)
            while remarks and dialogue.answers < MOST_ANSWERS:
                question = last_question(remarks)
                assert question, remarks
                said = listen(game, question, dialogue)
                run.stdin.write(listener.answer(kind, said, question, rng).encode() + b"\n")
                dialogue.answers += 1
                typed = time.monotonic()
                remarks = until_prompt(run.stderr)
                dialogue.waits.append(time.monotonic() - typed)
            run.communicate()
        report.seek(0)
        weights = json.load(report).get("weights")
    dialogue.ending = "open" if not weights else "settled" if weights == game.weights else "wrong"
    return dialogue


def if_asked(kipagen: Path, tree: str, errors: str, seed: int) -> tuple[str, Game] | None:
    game = games.make(kipagen, tree, errors, seed)
    if game is None or "weights" in derive(kipagen, game.text, [])[0]:
        return None
    return f"{errors} {seed}", game


def recorded(kipagen: Path, transcript: Path) -> tuple[str, Game]:
    """Beside NAME.srt lies NAME.said.tsv, with each sentence that was said after its second."""
    table = transcript.with_suffix(".said.tsv").read_text(encoding="utf-8")
    rows = [row.split("\t") for row in table.splitlines()]
    starts, said = [float(row[0]) for row in rows], [row[-1] for row in rows]
    weights = derive(kipagen, "\n".join(said), [])[0]["weights"]
    text = transcript.read_text(encoding="utf-8")
    return transcript.name, Game(weights, said, text, starts=[*starts, starts[-1] + 3])


def row(kind: str, dialogues: list[Dialogue]) -> list[object]:
    endings = [each.ending for each in dialogues]
    seconds = [each.seconds for each in dialogues]
    waits = [wait for each in dialogues for wait in each.waits] or [0]
    shown = max(1, sum(each.shown for each in dialogues))
    unwanted = ["wrong", "open"] if kind in listener.TRUTHFUL else ["wrong"]
    odd = [each for each in dialogues if each.ending in unwanted]
    odd = odd or [max(dialogues, key=lambda each: each.seconds)]
    return [
        kind,
        len(dialogues),
        *map(endings.count, ["settled", "open", "wrong"]),
        statistics.median(each.answers for each in dialogues),
        f"{statistics.median(seconds):.0f} s, {max(seconds):.0f} s",
        f"{sum(each.really_said for each in dialogues) / shown:.1%}",
        f"{statistics.median(waits):.2f} s, {max(waits):.1f} s",
        ", ".join(f"{each.name} {each.ending}" for each in odd[:8]),
    ]


def main() -> None:
    kinds = listener.TRUTHFUL + listener.ERRING
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--listeners", nargs="+", choices=kinds, default=kinds)
    parser.add_argument("--tree", choices=games.TREES, default="look-alike")
    usual = ["prompted", "prompted+clips", "twin", "slurred+clips"]
    parser.add_argument("--errors", nargs="*", default=usual, help=games.ERRORS_HELP)
    parser.add_argument("--games", type=int, default=20, help="to try for each kind of errors")
    parser.add_argument("--first-seed", type=int, default=1000)
    parser.add_argument("--hours", nargs="*", type=Path, default=[], help=recorded.__doc__)
    args = parser.parse_args()
    kipagen = release_binary()

    with ProcessPoolExecutor() as pool:
        asked = [recorded(kipagen, transcript) for transcript in args.hours]
        for index, errors in enumerate(args.errors):
            first = args.first_seed + index * args.games
            make = partial(if_asked, kipagen, args.tree, errors)
            asked += filter(None, pool.map(make, range(first, first + args.games)))
        endings = ["settled", "open", "wrong", "median answers"]
        measures = ["listening: median, most", "shown and said", "wait: median, most"]
        print_head(["listener", "games", *endings, *measures, "to look at"])
        for kind in args.listeners:
            print_row(row(kind, list(pool.map(partial(converse, kipagen, kind), asked))))


if __name__ == "__main__":
    main()
