"""The published method, for comparison: parse, decide all 12,870 boards, and call SciPy's HiGHS."""

import itertools
import re
import sys
from collections.abc import Iterator
from pathlib import Path

from scipy.optimize import linprog

# A winner, or a cell, a mark, the branch where it holds, and the other branch.
Tree = str | tuple[int, str, "Tree", "Tree"]

SENTENCE = re.compile(r"(?:(\d)행 (\d)열이 ([XO])라면|아니라면)(?: ([XO])가)?")


def parse(sentences: Iterator[re.Match[str]]) -> Tree:
    row, column, mark, winner = next(sentences).groups()
    if row is None:
        return winner
    then = winner or parse(sentences)
    return (4 * int(row) + int(column) - 5, mark, then, parse(sentences))


def decide(tree: Tree, board: list[str]) -> str:
    while not isinstance(tree, str):
        cell, mark, then, otherwise = tree
        tree = then if board[cell] == mark else otherwise
    return tree


def main() -> None:
    tree = parse(SENTENCE.finditer(Path(sys.argv[1]).read_text(encoding="utf-8")))
    rows = []
    for crosses in itertools.combinations(range(16), 8):
        board = ["X" if cell in crosses else "O" for cell in range(16)]
        winner = decide(tree, board)
        rows.append([-1 if mark == winner else 1 for mark in board])
    result = linprog([0] * 16, A_ub=rows, b_ub=[-1] * len(rows), bounds=(1, 32), method="highs")
    if result.x is None:
        sys.exit(result.message)
    print([round(weight) for weight in result.x])


if __name__ == "__main__":
    main()
