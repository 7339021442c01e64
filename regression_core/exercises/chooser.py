"""The random choices behind an exercise. Stored codes depend on every line here."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from regression_core import draws
from regression_core.arrays import Floats

T = TypeVar("T")


class Chooser:
    """Choices for the `turn`-th exercise of one kind, counted from 0. No other exercise shares them."""

    def __init__(self, version: int, seed: int, letter: str, turn: int) -> None:
        self.version, self.seed, self.letter, self.turn = version, seed, letter, turn
        self._draws = _endless(seed, turn * 128 + ord(letter))

    def whole(self, low: int, high: int) -> int:
        """A whole number from `low` up to and including `high`."""
        return low + int(next(self._draws) * (high - low + 1))

    def pick(self, options: Sequence[T]) -> T:
        return options[self.whole(0, len(options) - 1)]

    def shuffled(self, items: Sequence[T]) -> list[T]:
        return sorted(items, key=lambda _: next(self._draws))

    def normal(self, n: int) -> Floats:
        return draws.normal(self.whole(0, 2**31), 0, n)

    def dealt(self, deck: Sequence[T]) -> T:
        """This turn's item from a shuffled deck: none comes back until all have had a turn."""
        lap, place = divmod(self.turn, len(deck))
        return self.lap(deck, lap)[place]

    def lap(self, deck: Sequence[T], number: int) -> list[T]:
        """The order in which a deck is dealt on one pass through it, counted from 0."""
        return Chooser(self.version, self.seed, self.letter.lower(), number).shuffled(deck)


def _endless(seed: int, stream: int) -> Iterator[float]:
    used, size = 0, 256
    while True:
        yield from draws.uniform(seed, stream, size)[used:].tolist()
        used, size = size, 2 * size
