"""What an exercise is made of. All text is plain: whoever shows it escapes it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Literal

from regression_core.data.dataset import Dataset
from regression_core.fitting.fit import Fit
from regression_core.fitting.sums import Anova
from regression_core.results.tables import Table

BLANK = "?"  # a table cell that the student fills in

Formula = Callable[[Mapping[str, float]], float]


@dataclass(frozen=True)
class Mistake:
    """Where a typical wrong route ends, and the sentence that names it."""

    name: str
    value: float
    feedback: str


@dataclass(frozen=True, kw_only=True)
class Question:
    key: str
    label: str
    answer: str  # as the solution prints it
    hint: str
    working: str


@dataclass(frozen=True, kw_only=True)
class NumberQuestion(Question):
    value: float
    decimals: range  # from the fewest that are accepted to the most that are looked at
    is_share: bool = False  # may be typed as a percentage
    carried: tuple[float, ...] = ()  # where the right route ends when its steps are rounded
    mistakes: tuple[Mistake, ...] = ()
    follows: Formula | None = None  # this step, done on the student's own earlier answers


@dataclass(frozen=True, kw_only=True)
class ChoiceQuestion(Question):
    options: Mapping[str, str]  # each option, and the feedback on choosing it


@dataclass(frozen=True)
class Plot:
    """The data with their line. `case` singles out one position.

    `show` adds the residuals, all three sums, or the mirror image in which the line slopes the other way.
    """

    data: Dataset
    model: Fit
    show: Literal["line", "residuals", "sums", "mirrored"] = "line"
    case: int | None = None


@dataclass(frozen=True)
class Pieces:
    """SSm and SSr as bars, each cut into as many equal pieces as it has degrees of freedom."""

    model: Anova
    shares: tuple[str, str] | None = None  # the two bars' names, if they are shares of SSt


@dataclass(frozen=True)
class Interval:
    """A slope and its confidence interval, beside 0."""

    b: float
    low: float
    high: float


@dataclass(frozen=True)
class Solution:
    """What follows the questions' own working."""

    figure: Plot | Pieces | Interval | None = None
    caption: str = ""
    table: Table | None = None
    conclusion: str = ""


@dataclass(frozen=True)
class Exercise:
    prompt: str
    questions: tuple[Question, ...]
    solution: Solution
    given: str = ""  # an equation or statement that stands out
    tables: tuple[Table, ...] = ()
    picture: Plot | None = None
    is_harder: bool = False  # than the plain form of its kind
