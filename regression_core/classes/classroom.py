"""One class: its data, the round that is on, and an answer a student. Any thread may call it."""

import threading
import zlib
from dataclasses import dataclass, field, replace

from regression_core.classes.activities import Activity, Answer, Numbers, Round, activity_of
from regression_core.errors import RegressionError
from regression_core.formatting import count
from regression_core.record import Work

MOST_STUDENTS = 1_000
FULL = f"This class is full: the limit is {count(MOST_STUDENTS, 'student')}."
TOO_LATE = "That round is over, so your answer was not sent."


@dataclass(frozen=True, eq=False)
class Board:
    """A round as it stands. It is replaced, never changed, so a page reads one moment."""

    round: Round
    activity: Activity
    sent: dict[str, Answer] = field(default_factory=dict)  # by the student's token
    simulated: tuple[Answer, ...] = ()

    @property
    def answers(self) -> list[Answer]:
        return [*self.simulated, *self.sent.values()]


class Classroom:
    def __init__(self, code: str, work: Work) -> None:
        self.code, self.work = code, work
        self.board: Board | None = None
        self.students: set[str] = set()
        self._lock = threading.Lock()

    def join(self, student: str) -> bool:
        """Whether they are new."""
        with self._lock:
            if student in self.students:
                return False
            if len(self.students) >= MOST_STUDENTS:
                raise RegressionError(FULL)
            self.students.add(student)
            return True

    def answer(self, student: str, round_id: str, numbers: Numbers, *, sent_before: bool = False) -> None:
        """Replaces the student's answer. One that was `sent_before` a restart counts even after the reveal."""
        self.join(student)
        if not (board := self.board) or board.round.id != round_id:
            raise RegressionError(TOO_LATE)
        answer = Answer(numbers, board.activity.value(numbers))
        with self._lock:
            board = self.board
            if not board or board.round.id != round_id or (board.round.revealed and not sent_before):
                raise RegressionError(TOO_LATE)
            if not (sent_before and student in board.sent):
                self.board = replace(board, sent=board.sent | {student: answer})

    def set_round(self, round_: Round | None) -> None:
        """For the registry, which checks the lecturer's key."""
        with self._lock:
            if round_ is None:
                self.board = None
                return
            board = self.board
            if not board or board.round.id != round_.id:
                board = Board(round_, activity_of(round_, self.work))
            seed, activity, kept = zlib.crc32(round_.id.encode()), board.activity, board.simulated[: round_.simulated]
            drawn = (activity.simulate(seed, student) for student in range(len(kept), round_.simulated))
            more = (Answer(numbers, activity.value(numbers), simulated=True) for numbers in drawn)
            self.board = replace(board, round=round_, simulated=(*kept, *more))
