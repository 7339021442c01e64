"""Endless exercises from a seed: making them, marking them and keeping score."""

from regression_core.exercises.exercise import (
    ChoiceQuestion,
    Exercise,
    Interval,
    NumberQuestion,
    Pieces,
    Plot,
    Question,
)
from regression_core.exercises.kinds import KINDS, Kind
from regression_core.exercises.marking import Mark, Verdict, mark
from regression_core.exercises.progress import Attempt, score_table
from regression_core.exercises.sets import ExerciseSet

__all__ = [
    "KINDS",
    "Attempt",
    "ChoiceQuestion",
    "Exercise",
    "ExerciseSet",
    "Interval",
    "Kind",
    "Mark",
    "NumberQuestion",
    "Pieces",
    "Plot",
    "Question",
    "Verdict",
    "mark",
    "score_table",
]
