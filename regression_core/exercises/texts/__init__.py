"""The exercises' words, read from the TOML files beside this one."""

import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(Path(__file__).with_name(f"{name}.toml").read_text(encoding="utf-8"))


@dataclass(frozen=True)
class Story:
    """An invented study. Its predictors run from about 0 to 10; its outcome is a score in points."""

    since: int
    case: str
    cases: str
    outcome: str
    predictors: dict[str, int]  # each one's name, and the sign of its slope
    grouping: str
    groups: list[str]  # three of them


@dataclass(frozen=True)
class Statement:
    name: str  # stays the same when the text is reworded
    since: int
    text: str
    true: bool
    hint: str
    why: str
    figure: str = ""


FEEDBACK: dict[str, str] = _read("feedback")
KIND_TEXTS: dict[str, dict[str, str]] = _read("kinds")
QUESTIONS: dict[str, dict[str, Any]] = _read("questions")
ROUTE = _read("route")
STORIES = tuple(Story(**entry) for entry in _read("stories")["story"])
STATEMENTS = tuple(Statement(**entry) for entry in _read("statements")["statement"])


def stories(version: int) -> list[Story]:
    """The stories that a code of this version draws from. Later ones must not reach it."""
    return [story for story in STORIES if story.since <= version]


def statements(version: int) -> list[Statement]:
    return [statement for statement in STATEMENTS if statement.since <= version]
