"""What was asked for. A Fit is the answer."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import accumulate, pairwise
from typing import Any, Literal

from regression_core.errors import RegressionError

Interval = Literal["usual", "robust", "bootstrap"]

MAX_SEED = 999_999


@dataclass(frozen=True)
class Model:
    outcome: str
    predictors: tuple[str, ...] = ()
    blocks: tuple[int, ...] = ()  # their sizes, in the order of the predictors; none if all enter together
    interval: Interval = "usual"
    seed: int = 1  # of the bootstrap
    moderator: str = ""  # in an interaction with this variable, the simple slopes are those of the other one

    def __post_init__(self) -> None:
        if self.blocks and (min(self.blocks) < 1 or sum(self.blocks) != len(self.predictors)):
            raise RegressionError("The sizes of the blocks must add up to the number of predictors.")
        if not 0 <= self.seed <= MAX_SEED:
            raise RegressionError(f"The bootstrap's seed must lie between 0 and {MAX_SEED:,}.")
        object.__setattr__(self, "predictors", tuple(self.predictors))
        object.__setattr__(self, "blocks", tuple(self.blocks) if len(self.blocks) > 1 else ())

    def __iter__(self) -> Iterator[Any]:
        """The outcome and the predictors, as in `data.fit(*model)`."""
        return iter((self.outcome, self.predictors))

    @property
    def in_blocks(self) -> list[tuple[str, ...]]:
        ends = accumulate(self.blocks or [len(self.predictors)], initial=0)
        return [self.predictors[start:end] for start, end in pairwise(ends) if start < end]

    def with_blocks(self, blocks: Iterable[Iterable[str]]) -> "Model":
        """These predictors, in this order. A repeated name and an empty block are passed over."""
        block_of: dict[str, int] = {}
        for number, block in enumerate(blocks):
            for name in block:
                block_of.setdefault(name, number)
        numbers = list(block_of.values())
        return replace(self, predictors=tuple(block_of), blocks=tuple(map(numbers.count, dict.fromkeys(numbers))))

    def with_predictors(self, names: Iterable[str]) -> "Model":
        """The blocks stay. Newcomers at the end form a new one; elsewhere they join the predictor before them."""
        names = tuple(dict.fromkeys(names))
        if not self.blocks:
            return replace(self, predictors=names)
        sizes = [len(set(block) & set(names)) for block in self.in_blocks]
        places = [number for number, size in enumerate(sizes) for _ in range(size)]
        blocks: list[list[str]] = [[] for _ in range(len(sizes) + 1)]
        number = min(places, default=0)
        for name in names:
            if name in self.predictors:
                number = places.pop(0)
            elif not places:
                number = len(sizes)
            blocks[number].append(name)
        return self.with_blocks(blocks)

    def renamed(self, new_name: Callable[[str], str]) -> "Model":
        blocks = (map(new_name, block) for block in self.in_blocks)
        moderator = self.moderator and new_name(self.moderator)
        return replace(self.with_blocks(blocks), outcome=new_name(self.outcome), moderator=moderator)
