"""Made-up games with every kind of tree, and transcripts of them with every kind of error."""

import difflib
import json
import random
import re
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

import smallest

TREES = ["look-alike", "smallest", "default", "varied"]
ERRORS = ["one-word", "one-word+clips", "passages"]
ERRORS += ["mishear=0.05", "mishear=0.2", "mishear=0.05+clips", "recogniser=1"]
ERRORS_HELP = (
    "one-word, passages, an option of synth such as mishear=0.1, or a recogniser's spellings as a "
    "name in recognisers/ or as FILE.json; +clips makes the errors the same for each distinct sentence"
)
RECOGNISERS = Path(__file__).with_name("recognisers")
WORD = re.compile(r"만일|아니고|아니라면|\d행|\d열이|[XO]라면|[XO]가 이겼습니다")


@dataclass
class Game:
    weights: list[int]
    said: list[str]
    text: str
    # For each line of the text that stands for one sentence, which of `said` that is.
    origins: dict[int, int] = field(default_factory=dict)
    # The second at which each of `said` starts, and at which the last ends.
    starts: list[float] = field(default_factory=list)


def synth(kipagen: Path, options: list[str]) -> tuple[str, list[int]]:
    run = subprocess.run([kipagen, "synth", *options], capture_output=True, text=True, check=True)
    return run.stdout, [int(weight) for weight in run.stderr.split()[-1].split(",")]


def tree_options(tree: str, seed: int, rng: random.Random) -> list[str]:
    if tree == "varied":
        return [
            f"--order={rng.choice(['extreme', 'loose', 'heaviest', 'fixed', 'random'])}",
            f"--first={rng.choice(['leaf', 'either'])}",
            f"--redundant={rng.choice([0, 0.1])}",
        ]
    return [] if tree == "default" else [f"--order={['gain', 'gini'][seed % 2]}", "--first-rule"]


def clock(said: list[str]) -> list[float]:
    """At a steady pace, with a pause after each sentence."""
    starts = [0.0]
    for sentence in said:
        starts.append(starts[-1] + 0.35 + 0.17 * sum(map(len, WORD.findall(sentence))))
    return starts


def with_one_word_changed(said: list[str], clips: bool, rng: random.Random) -> str:
    at = rng.choice([at for at, sentence in enumerate(said) if "행" in sentence])
    word = rng.choice(list(re.finditer(r"[1-4XO]", said[at])))
    other = rng.choice(("1234" if word[0].isdigit() else "XO").replace(word[0], ""))
    changed = said[at][: word.start()] + other + said[at][word.end() :]
    if clips:
        return "\n".join(changed if each == said[at] else each for each in said)
    return "\n".join([*said[:at], changed, *said[at + 1 :]])


def spoil_passages(game: Game, rng: random.Random) -> None:
    """No word is wrong. But a passage is made up, one is looped, one is lost, and so is the end."""
    lines: list[tuple[int | None, str]] = list(enumerate(game.said))
    del lines[-rng.randrange(1, 40) :]
    made_up, looped, lost, source = (rng.randrange(20, len(lines) - 20) for _ in range(4))
    lines[made_up:made_up] = [(None, each) for each in game.said[source : source + 6]]
    lines[looped:looped] = [(None, each) for _, each in lines[looped - 2 : looped]] * 30
    del lines[lost : lost + 10]
    game.text = "\n".join(each for _, each in lines)
    game.origins = {line: at for line, (at, _) in enumerate(lines, 1) if at is not None}


def replay(game: Game, table: Path, clips: bool, rng: random.Random) -> None:
    """Spells each word as a recogniser once did, and loses passages as often as it did."""
    heard = json.loads(table.read_text(encoding="utf-8"))
    passages, words = heard["lost passages"], heard["words"]
    written: dict[str, str] = {}
    lines: list[str] = []
    at = 0
    while at < len(game.said):
        if rng.random() * heard["sentences"] < len(passages):
            at += rng.choice(passages)
            continue
        counts = [words[word] for word in WORD.findall(game.said[at])]
        text = " ".join(rng.choices(list(each), list(each.values()))[0] for each in counts)
        text = written.setdefault(game.said[at], text) if clips else text
        lines.append(f"[{game.starts[at]:.2f}s -> {game.starts[at + 1]:.2f}s] {text}")
        game.origins[len(lines)] = at
        at += 1
    game.text = "\n".join(lines)


def matching_lines(said: list[str], text: str) -> dict[int, int]:
    origins: dict[int, int] = {}
    matcher = difflib.SequenceMatcher(None, said, text.splitlines(), autojunk=False)
    for _, start, end, first, last in matcher.get_opcodes():
        origins.update(zip(range(first + 1, last + 1), range(start, end), strict=False))
    return origins


def make(kipagen: Path, tree: str, errors: str, seed: int) -> Game | None:
    """`errors` are `one-word`, `passages`, options of `synth`, or a table, perhaps with `+clips`.

    A table is a JSON file, or the name of one in `recognisers/`.
    """
    rng = random.Random(seed)
    options = [f"--seed={seed}", *tree_options(tree, seed, rng)]
    text, weights = synth(kipagen, options)
    said = smallest.sentences(weights) if tree == "smallest" else text.splitlines()
    game = Game(weights, said, text, starts=clock(said))
    kind, *more = errors.split("+")
    table = Path(kind) if kind.endswith(".json") else RECOGNISERS / f"{kind}.words.json"
    if table.exists():
        replay(game, table, bool(more), rng)
        return game
    if kind == "passages":
        spoil_passages(game, rng)
        return game
    if kind == "one-word":
        game.text = with_one_word_changed(said, bool(more), rng)
    elif tree == "smallest":
        return None
    else:
        game.text = synth(kipagen, [*options, *(f"--{each}" for each in [kind, *more])])[0]
    if not kind.startswith("recogniser"):
        game.origins = matching_lines(said, game.text)
    return game
