"""What the benchmarks share."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]


def release_binary() -> Path:
    """The binary that KIPAGEN names, or else a fresh release build."""
    if "KIPAGEN" in os.environ:
        return Path(os.environ["KIPAGEN"])
    build = ["cargo", "build", "--release", "--quiet", "--bin=kipagen", "--message-format=json"]
    messages = subprocess.run(build, cwd=ROOT, stdout=subprocess.PIPE, check=True).stdout
    executables = (json.loads(line).get("executable") for line in messages.splitlines())
    return Path(next(path for path in executables if path))
