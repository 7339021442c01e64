"""The chapters and their lessons, read from text/*.toml in the order of the file names."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

# What a student's own model must offer: one numeric predictor, two of them, or any predictors at all.
Needs = Literal["", "line", "plane", "model"]


@dataclass(frozen=True)
class Choice:
    text: str
    feedback: str
    right: bool = False


@dataclass(frozen=True)
class Lesson:
    """One screen. docs/learning.md shows how to write one."""

    slug: str
    chapter: str
    number: int  # its place in the course, from 1
    title: str
    data: str
    figure: str
    intro: str
    question: str
    choices: tuple[Choice, ...]
    takeaway: str
    formulas: tuple[str, ...]
    explore: str = ""
    own_data: Needs = ""

    def __post_init__(self) -> None:
        if sum(choice.right for choice in self.choices) != 1:
            raise ValueError(f"The lesson “{self.slug}” needs exactly one choice with right = true.")

    @property
    def passages(self) -> tuple[str, ...]:
        """Its text apart from the formulas, in the order in which a student meets it."""
        choices, feedback = ([getattr(choice, part) for choice in self.choices] for part in ("text", "feedback"))
        return (self.intro, self.question, *choices, *feedback, self.takeaway, self.explore)

    @property
    def answer(self) -> Choice:
        return next(choice for choice in self.choices if choice.right)


def read_lessons(folder: Path) -> dict[str, Lesson]:
    lessons: dict[str, Lesson] = {}
    for path in sorted(folder.glob("*.toml")):
        chapter = tomllib.loads(path.read_text(encoding="utf-8"))
        for entry in chapter["lesson"]:
            lesson = _lesson(chapter["title"], len(lessons) + 1, **entry)
            if lessons.setdefault(lesson.slug, lesson) is not lesson:
                raise ValueError(f"Two lessons have the slug “{lesson.slug}”.")
    return lessons


def _lesson(chapter: str, number: int, choice: list[dict[str, Any]], formulas: list[str], **fields: Any) -> Lesson:
    choices = tuple(Choice(**entry) for entry in choice)
    return Lesson(chapter=chapter, number=number, choices=choices, formulas=tuple(formulas), **fields)


LESSONS = read_lessons(Path(__file__).with_name("text"))


def neighbours(lesson: Lesson) -> tuple[Lesson | None, Lesson | None]:
    """The lessons before and after this one."""
    order = [None, *LESSONS.values(), None]
    return order[lesson.number - 1], order[lesson.number + 1]
