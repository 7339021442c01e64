"""A set of exercises, and its code. Lecturers store codes: each must give the same exercises in every release."""

import re
from dataclasses import dataclass

from regression_core import formatting as fmt
from regression_core.errors import RegressionError
from regression_core.exercises.chooser import Chooser
from regression_core.exercises.exercise import Exercise
from regression_core.exercises.kinds import KINDS, Kind
from regression_core.exercises.texts import stories

VERSION = 1
LONGEST_SET = 30
SEEDS = range(100_000, 1_000_000)  # always six digits, so that a code that was cut short is noticed

_CODE = re.compile(r"(\d{1,3})-([A-Z]{1,26})(?:-(\d{1,3}))?-(\d{6})", re.ASCII)


@dataclass(frozen=True)
class ExerciseSet:
    """The kinds take turns, in their order. Without a length the set never ends."""

    kinds: tuple[Kind, ...]
    seed: int
    length: int | None = None
    version: int = VERSION

    @property
    def code(self) -> str:
        """ "1-PSA-6-482913": the version, a letter for each kind, the length if there is one, and the seed."""
        parts = (self.version, "".join(kind.letter for kind in self.kinds), self.length, self.seed)
        return "-".join(str(part) for part in parts if part is not None)

    @classmethod
    def from_code(cls, code: str) -> "ExerciseSet":
        """Raises a RegressionError that says what is wrong with a broken code."""
        code = code.strip().upper()
        if (stated := re.match(r"([0-9]{1,3})-", code)) and not 1 <= int(stated[1]) <= VERSION:
            raise RegressionError("It was mistyped, or made by a newer version of Regression Lab.")
        if not (match := _CODE.fullmatch(code)) or int(match[4]) not in SEEDS:
            example = cls(KINDS[:3], 482913, 6).code
            raise RegressionError(f"A part is missing or mistyped. A whole code looks like {example}.")
        version, letters, length, seed = match.groups()
        known = {kind.letter: kind for kind in KINDS}
        if unknown := [letter for letter in letters if letter not in known]:
            raise RegressionError(f"No kind of exercise has the letter {unknown[0]}.")
        if len(set(letters)) < len(letters):
            raise RegressionError("It names the same kind of exercise twice.")
        if length and not 1 <= int(length) <= LONGEST_SET:
            raise RegressionError(f"It asks for {fmt.count(int(length), 'exercise')}; a set has 1 to {LONGEST_SET}.")
        return cls(tuple(known[letter] for letter in letters), int(seed), int(length) if length else None, int(version))

    def kind(self, number: int) -> Kind:
        return self.kinds[(number - 1) % len(self.kinds)]

    def exercise(self, number: int) -> Exercise:
        """Exercises are numbered from 1. Each depends only on the version, the seed, its kind and that kind's turn."""
        kind = self.kind(number)
        chooser = Chooser(self.version, self.seed, kind.letter, turn=(number - 1) // len(self.kinds))
        return kind.make(chooser, chooser.pick(stories(self.version)))

    @property
    def starts_easy(self) -> bool:
        """Whether each kind first comes in its plain form."""
        return not any(kind.has_harder_form and self.exercise(n).is_harder for n, kind in enumerate(self.kinds, 1))

    def all(self) -> list[Exercise]:
        """Every exercise of a set that ends, or one round of a set that does not."""
        return [self.exercise(number) for number in range(1, (self.length or len(self.kinds)) + 1)]
