"""A student's work on one exercise, and the score that such attempts add up to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from regression_core import formatting as fmt
from regression_core.exercises.exercise import ChoiceQuestion, Exercise
from regression_core.exercises.kinds import KINDS, Kind
from regression_core.exercises.marking import Mark, Verdict, mark
from regression_core.results.tables import Table

SLIPS_KEPT = 4  # for each question: enough for all the wrong options of a choice


@dataclass
class Attempt:
    """Hints, blank answers, unreadable ones and slips of rounding cost nothing."""

    kind: Kind
    entries: dict[str, str] = field(default_factory=dict)
    marks: dict[str, Mark] = field(default_factory=dict)  # for the entries that have not changed since the check
    hinted: set[str] = field(default_factory=set)
    slips: dict[str, list[str]] = field(default_factory=dict)  # the first wrong entries, by question
    slipped: bool = False
    solved: bool = False
    solution_seen: bool = False

    @property
    def tried(self) -> bool:
        return self.slipped or self.solved or self.solution_seen

    @property
    def right_at_once(self) -> bool:
        return self.solved and not self.slipped

    def note(self, entries: Mapping[str, str]) -> None:
        self.marks = {key: each for key, each in self.marks.items() if entries[key] == self.entries[key]}
        self.entries = dict(entries)

    def check(self, exercise: Exercise) -> None:
        self.marks = mark(exercise, self.entries)
        if not (self.solved or self.solution_seen):  # after either, the score is settled
            for key in (key for key, each in self.marks.items() if each.verdict.is_slip):
                self.slips[key] = list(dict.fromkeys([*self.slips.get(key, []), self.entries[key]]))[:SLIPS_KEPT]
                self.slipped = True
            self.solved = self.all_right(exercise) and not self.had_no_choice(exercise)

    def had_no_choice(self, exercise: Exercise) -> bool:
        """Whether every wrong option of a question was tried, so that the right one was all that was left."""
        choices = [question for question in exercise.questions if isinstance(question, ChoiceQuestion)]
        return any({*self.slips.get(q.key, []), q.answer} >= set(q.options) for q in choices)

    def named_mistakes(self, exercise: Exercise) -> list[str]:
        """The feedback on each slip that was a known wrong route."""
        marks = (mark(exercise, {key: entry}).get(key) for key, entries in self.slips.items() for entry in entries)
        return list(dict.fromkeys(each.feedback for each in marks if each and each.verdict is Verdict.MISTAKE))

    def is_right(self, key: str) -> bool:
        return key in self.marks and self.marks[key].verdict is Verdict.RIGHT

    def all_right(self, exercise: Exercise) -> bool:
        return all(self.is_right(question.key) for question in exercise.questions)

    def next_hint(self, exercise: Exercise) -> str | None:
        """The first question that is not right yet and has had no hint."""
        return next((q.key for q in exercise.questions if not self.is_right(q.key) and q.key not in self.hinted), None)


def score_table(attempts: Iterable[Attempt]) -> Table:
    """A row for each topic that was tried."""
    tried = [attempt for attempt in attempts if attempt.tried]
    rows = []
    for kind in KINDS:
        if own := [attempt for attempt in tried if attempt.kind == kind]:
            counts = (len(own), sum(each.solved for each in own), sum(each.right_at_once for each in own))
            rows.append((kind.title, *map(fmt.count, counts)))
    return Table("", ("Topic", "Tried", "Solved", "First time"), tuple(rows))
