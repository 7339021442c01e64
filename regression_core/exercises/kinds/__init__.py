"""The kinds of exercise, a module each."""

from collections.abc import Callable
from dataclasses import dataclass

from regression_core.exercises.chooser import Chooser
from regression_core.exercises.exercise import Exercise
from regression_core.exercises.kinds import (
    anova,
    dummies,
    f_change,
    f_ratio,
    guess,
    output,
    predict,
    slope,
    sums,
    true_false,
)
from regression_core.exercises.texts import KIND_TEXTS, Story


@dataclass(frozen=True)
class Kind:
    key: str  # in addresses, and in kinds.toml
    letter: str  # in set codes, for good
    make: Callable[[Chooser, Story], Exercise]
    has_harder_form: bool = False

    @property
    def title(self) -> str:
        return KIND_TEXTS[self.key]["title"]

    @property
    def lesson(self) -> str | None:
        return KIND_TEXTS[self.key].get("lesson")


# In the order in which the course teaches them.
KINDS = (
    Kind("predict", "P", predict.make, has_harder_form=True),
    Kind("sums", "S", sums.make),
    Kind("guess", "G", guess.make),
    Kind("anova", "A", anova.make),
    Kind("f-ratio", "F", f_ratio.make, has_harder_form=True),
    Kind("dummies", "D", dummies.make),
    Kind("f-change", "C", f_change.make),
    Kind("slope", "I", slope.make),
    Kind("output", "R", output.make),
    Kind("true-false", "T", true_false.make),
)
