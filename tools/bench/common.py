"""What the benchmarks share."""

import json
import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]

Report = dict[str, Any]


def release_binary() -> Path:
    """The binary that KIPAGEN names, or else a fresh release build."""
    if "KIPAGEN" in os.environ:
        return Path(os.environ["KIPAGEN"])
    build = ["cargo", "build", "--release", "--quiet", "--bin=kipagen", "--message-format=json"]
    messages = subprocess.run(build, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    executables = (json.loads(line).get("executable") for line in messages.splitlines())
    return Path(next(path for path in executables if path))


def derive(kipagen: Path, text: str, flags: list[str]) -> tuple[Report, float]:
    """What `derive --json` prints, and the seconds of CPU that it took."""
    with tempfile.NamedTemporaryFile("w", encoding="utf-8") as transcript:
        print(text, file=transcript, flush=True)
        before = os.times()
        command = [str(kipagen), "derive", "--json", transcript.name, *flags]
        run = subprocess.run(command, capture_output=True, text=True, check=False)
        after = os.times()
    user = after.children_user - before.children_user
    return json.loads(run.stdout), user + after.children_system - before.children_system


def print_head(columns: list[str]) -> None:
    print_row(columns)
    print("|---" * len(columns) + "|")


def print_row(cells: Sequence[object]) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)
