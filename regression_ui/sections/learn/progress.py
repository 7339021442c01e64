"""Where a student is in the course, and what they have predicted, as entries of their progress."""

import zlib
from typing import Any

import msgspec

from regression_core.course.lessons import LESSONS, Choice, Lesson
from regression_ui.state.progress import current_progress

_PLACE, _ANSWER = "learn", "lesson/"
_FIRST = next(iter(LESSONS))


class Place(msgspec.Struct, frozen=True, omit_defaults=True):
    lesson: str = ""  # the slug of the last lesson that was open
    own_data: bool = False
    on_route: bool = False  # whether the exam route was open last
    step: int = 0  # on that route


class Answer(msgspec.Struct, frozen=True, omit_defaults=True):
    choice: int | None = None  # a checksum of the choice's words, which outlasts a new order; None for "not sure"


def place() -> Place:
    return current_progress().get(_PLACE, Place, Place())


def last_lesson() -> Lesson:
    return LESSONS.get(place().lesson, LESSONS[_FIRST])


def move(**changes: Any) -> None:
    current_progress().put(_PLACE, msgspec.structs.replace(place(), **changes))


def _answer(lesson: Lesson) -> Answer | None:
    return current_progress().get(_ANSWER + lesson.slug, Answer, None)


def _checksum(choice: Choice) -> int:
    return zlib.crc32(choice.text.encode())


def is_done(lesson: Lesson) -> bool:
    return _answer(lesson) is not None


def chosen(lesson: Lesson) -> Choice | None:
    """None if the student was not sure, or if their choice has since been reworded."""
    given = _answer(lesson) or Answer()
    return next((choice for choice in lesson.choices if _checksum(choice) == given.choice), None)


def answer(lesson: Lesson, choice: Choice | None) -> None:
    current_progress().put(_ANSWER + lesson.slug, Answer(_checksum(choice) if choice else None))


def forget_answer(lesson: Lesson) -> None:
    current_progress().put(_ANSWER + lesson.slug, None)


def lesson_to_continue() -> tuple[int, str] | None:
    """The number and slug of the first unanswered lesson from the last open one, going round.

    None for a student who has not begun, or who has answered every lesson.
    """
    last = last_lesson()
    to_do = [lesson for lesson in LESSONS.values() if not is_done(lesson)]
    if not to_do or (len(to_do) == len(LESSONS) and last.slug == _FIRST):
        return None
    lesson = next((lesson for lesson in to_do if lesson.number >= last.number), to_do[0])
    return lesson.number, lesson.slug
