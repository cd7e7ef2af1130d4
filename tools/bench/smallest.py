"""Near-smallest trees: a kind that `synth` can't make, and that repair is never tuned on."""

from functools import cache

Cells = tuple[int, ...]
# The free cells from lightest to heaviest, how many of them X gets, and X's lead so far.
State = tuple[Cells, int, int]


def sentences(weights: list[int]) -> list[str]:
    """The smallest tree that always tests one of the two lightest or two heaviest free cells."""

    def winner(state: State) -> str | None:
        free, missing, lead = state
        values = [weights[cell] for cell in free]
        if lead + sum(values[:missing]) - sum(values[missing:]) > 0:
            return "X"
        others = len(free) - missing
        return "O" if lead + sum(values[others:]) - sum(values[:others]) < 0 else None

    def branch(state: State, cell: int, mark: str) -> State:
        free, missing, lead = state
        rest = tuple(other for other in free if other != cell)
        if mark == "X":
            return rest, missing - 1, lead + weights[cell]
        return rest, missing, lead - weights[cell]

    @cache
    def best(state: State) -> tuple[int, int]:
        """The number of leaves, and the cell to test."""
        if winner(state):
            return 1, -1
        extremes = {*state[0][:2], *state[0][-2:]}
        return min(
            (sum(best(branch(state, cell, mark))[0] for mark in "XO"), cell) for cell in extremes
        )

    def chain(state: State, opener: str) -> list[str]:
        if won := winner(state):
            return [f"아니라면 {won}가 이겼습니다."]
        cell = best(state)[1]
        mark, other = sorted("XO", key=lambda mark: best(branch(state, cell, mark))[0])
        test = f"{opener} {cell // 4 + 1}행 {cell % 4 + 1}열이 {mark}라면"
        inside, rest = branch(state, cell, mark), chain(branch(state, cell, other), "아니고")
        if won := winner(inside):
            return [f"{test} {won}가 이겼습니다.", *rest]
        return [f"{test},", *chain(inside, "만일"), *rest]

    return chain((tuple(sorted(range(16), key=weights.__getitem__)), 8, 0), "만일")
