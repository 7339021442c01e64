"""Is an answer right? If not, which route led to it?"""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum

from regression_core.data.reading.numbers import Reading
from regression_core.exercises.entries import readings
from regression_core.exercises.exercise import ChoiceQuestion, Exercise, NumberQuestion
from regression_core.exercises.texts import FEEDBACK
from regression_core.formatting import SLACK

# An answer this close, as a share of the right one, comes from rounding the steps too roughly.
NEAR = 0.02


class Verdict(IntEnum):
    """Best first: an entry that can be read in two ways gets the better verdict."""

    RIGHT = 0
    ALMOST = 1  # only the rounding or the notation needs another look
    CARRIED = 2  # the right step on a wrong earlier answer
    MISTAKE = 3  # a wrong route that has a name
    WRONG = 4
    UNREADABLE = 5
    EMPTY = 6

    @property
    def is_slip(self) -> bool:
        return self in (Verdict.CARRIED, Verdict.MISTAKE, Verdict.WRONG)


@dataclass(frozen=True)
class Mark:
    verdict: Verdict
    feedback: str = ""
    value: float | None = None  # the number that the entry was taken to be


def mark(exercise: Exercise, entries: Mapping[str, str]) -> dict[str, Mark]:
    """A mark for each question, from what was typed or chosen under its key."""
    marks: dict[str, Mark] = {}
    for question in exercise.questions:
        entry = entries.get(question.key, "").strip()
        if not entry:
            marks[question.key] = Mark(Verdict.EMPTY)
        elif isinstance(question, ChoiceQuestion):
            verdict = Verdict.RIGHT if entry == question.answer else Verdict.MISTAKE
            marks[question.key] = Mark(verdict, question.options.get(entry, FEEDBACK["wrong"]))
        elif isinstance(question, NumberQuestion):
            slips = {key: m.value for key, m in marks.items() if m.verdict.is_slip and m.value is not None}
            marks[question.key] = _mark_number(question, entry, slips)
    return marks


def _mark_number(question: NumberQuestion, entry: str, slips: Mapping[str, float]) -> Mark:
    marks = [Mark(*_judge(question, each, slips), each.value) for each in readings(entry, question.is_share)]
    unreadable = Mark(Verdict.UNREADABLE, FEEDBACK["unreadable_share" if question.is_share else "unreadable"])
    return min(marks, key=lambda each: each.verdict, default=unreadable)


def _judge(question: NumberQuestion, entry: Reading, slips: Mapping[str, float]) -> tuple[Verdict, str]:
    fewest, most = question.decimals[0], question.decimals[-1]
    decimals = min(max(entry.decimals, fewest), most)  # "12" is taken as 12.0
    routes = [m.feedback for m in question.mistakes if _rounds_to(entry.value, decimals, m.value)]

    if _rounds_to(entry.value, decimals, question.value, *question.carried):
        as_typed = min(entry.decimals, most)
        could_be_wrong = any(_rounds_to(entry.value, as_typed, m.value) for m in question.mistakes)
        if not could_be_wrong or abs(entry.value - question.value) < SLACK:
            return Verdict.RIGHT, FEEDBACK["right"]
        if as_typed < most:
            return Verdict.ALMOST, FEEDBACK["more_decimals"]
    if (own := _on_own_answers(question, slips)) is not None and _rounds_to(entry.value, decimals, own):
        return Verdict.CARRIED, FEEDBACK["carried"]
    if routes:
        return Verdict.MISTAKE, _naming(routes)
    if advice := _nearly(question, entry, decimals):
        return Verdict.ALMOST, FEEDBACK[advice]
    if question.is_share and not 0 <= entry.value <= 1:
        return Verdict.WRONG, FEEDBACK["outside_share"]
    return Verdict.WRONG, FEEDBACK["wrong"]


def _naming(routes: list[str]) -> str:
    """A number cannot tell which of the routes that end on it was taken, so all are named."""
    either = f" {FEEDBACK['or']} ".join(routes)
    return f"{FEEDBACK['two_routes']} {either}" if len(routes) > 1 else either


def _nearly(question: NumberQuestion, entry: Reading, decimals: int) -> str | None:
    """The advice for an entry that comes from the right number."""
    if entry.value and entry.decimals < decimals and _rounds_to(entry.value, entry.decimals, question.value):
        return "more_decimals"
    if question.is_share and _rounds_to(entry.value / 100, min(entry.decimals + 2, 3), question.value):
        return "percent_sign"
    if entry.value * question.value > 0 and 0 < abs(question.value) - abs(entry.value) < 10**-decimals - SLACK:
        return "cut_off"
    if question.follows and question.carried and abs(entry.value - question.value) <= NEAR * abs(question.value):
        return "rough_steps"
    return None


def _rounds_to(entry: float, decimals: int, *values: float) -> bool:
    """Whether the entry is a rounding of one of these values, or of anything between them."""
    half = 0.5 * 10**-decimals + SLACK
    return min(values) - half <= entry <= max(values) + half


def _on_own_answers(question: NumberQuestion, slips: Mapping[str, float]) -> float | None:
    if not (question.follows and slips):
        return None
    try:
        return question.follows(slips)
    except ZeroDivisionError:
        return None
