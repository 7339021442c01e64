"""This server's classes, and this visitor's part in one. The browser keeps the key, the token and the answer.

Nobody polls: when a class changes, the server runs the pages of those who follow it.
"""

import threading
from contextlib import suppress
from dataclasses import dataclass, replace
from secrets import token_hex
from weakref import WeakSet

import streamlit as st

from regression_core.classes import codes
from regression_core.classes.activities import Numbers, Round
from regression_core.classes.classroom import Classroom
from regression_core.classes.registry import Ended, Registry
from regression_core.record.fields import Fields
from regression_ui.server import housekeeping, internals, shared
from regression_ui.state import address
from regression_ui.state.progress import DRAFTS, current_progress

CLASS, PROJECTOR = PARAMETERS = "class", "projector"
PROJECTOR_SECONDS = 0.4  # answers that come within this time are drawn together
SECONDS_A_STUDENT = 0.012  # a hall is woken in turn, so that the lecturer's own page gets through
# Entries end in the class's code, so that a tab that is behind cannot overwrite a newer class.
_SEAT, TEACHING, CLASS_DATA, _STUDENT = "class_seat", "teaching/", f"{DRAFTS}class-data/", "class/"

REGISTRY = Registry()
housekeeping.CHORES.append(REGISTRY.end_expired)


@dataclass(frozen=True)
class Teaching:
    """In the lecturer's browser, beside the class's link."""

    code: str
    key: str
    round: Round | None = None


@dataclass(frozen=True)
class Student:
    """In a student's browser, for each class."""

    token: str
    round: str = ""  # that `sent` and `line` belong to
    sent: Numbers | None = None
    line: tuple[float, float] | None = None  # as dragged, sent or not
    ended: bool = False


@dataclass(eq=False)
class Seat:
    """Where this tab is."""

    visit: str
    code: str | None = None  # "" while a code is being asked for
    at_projector: bool = False
    wants_data: bool = False
    refused: bool = False  # the code was counted as a wrong guess
    skipped: str = ""  # the round that the student left for the Lab
    teaches: str = ""


_seats: WeakSet[Seat] = WeakSet()
_seats_lock = threading.Lock()


def seat() -> Seat:
    if _SEAT not in st.session_state:
        st.session_state[_SEAT] = new = Seat(internals.visit_id())
        with _seats_lock:
            _seats.add(new)
    return st.session_state[_SEAT]


def read_address() -> Classroom | None:
    """On arrival: the class that the address names, if it is open."""
    here, params = seat(), address.read(PARAMETERS)
    if CLASS not in params:
        return None
    here.code, here.at_projector = codes.tidy(params[CLASS][-1]), PROJECTOR in params
    return REGISTRY.find(here.code)


def write_address() -> None:
    here = seat()
    params = {CLASS: [here.code]} if here.code else {}
    address.write(PARAMETERS, params | ({PROJECTOR: ["1"]} if here.at_projector else {}))


def enter(typed: str) -> None:
    here = seat()
    here.code, here.at_projector, here.wants_data, here.refused = codes.tidy(typed), False, True, False


def leave() -> None:
    here = seat()
    here.code, here.at_projector = None, False


def student(code: str) -> Student | None:
    return current_progress().get(_STUDENT + code, Student, None)


def keep_student(code: str, now: Student) -> None:
    current_progress().put(_STUDENT + code, now)


def join(classroom: Classroom) -> None:
    """Also after a restart, when the answer that this browser had sent is sent again."""
    shared.publish(classroom.work.data)
    me = student(classroom.code) or Student(token_hex(8))
    is_news, board = classroom.join(me.token), classroom.board
    keep_student(classroom.code, me)
    if board and me.sent and me.round == board.round.id and me.token not in board.sent:
        classroom.answer(me.token, me.round, me.sent, sent_before=True)
        is_news = True
    if is_news:
        _wake_projector(classroom.code)


def send(classroom: Classroom, me: Student, round_id: str, numbers: Numbers) -> None:
    classroom.answer(me.token, round_id, numbers)
    keep_student(classroom.code, replace(me, round=round_id, sent=numbers))
    _wake_projector(classroom.code)


def teaching() -> Teaching | None:
    progress = current_progress()
    kept = filter(None, (progress.get(key, Teaching, None) for key in progress.keys(TEACHING)))
    return max(kept, key=lambda taught: codes.started(taught.key), default=None)


def start(link: Fields) -> None:
    """A browser teaches one class at a time. A second press gives the same one."""
    progress = current_progress()
    if not ((taught := teaching()) and progress.get(CLASS_DATA + taught.code, Fields, None) == link):
        key = REGISTRY.new_key()
        classroom = REGISTRY.open(key, link)
        end()
        progress.put(TEACHING + classroom.code, Teaching(classroom.code, key))
        progress.put(CLASS_DATA + classroom.code, link)
    show_projector()


def show_projector() -> None:
    if taught := teaching():
        here = seat()
        here.code, here.at_projector = taught.code, True


def keep_teaching() -> Classroom | None:
    """The class whose key this browser holds, brought back if the server has lost it."""
    if not (taught := teaching()):
        return None
    if not (classroom := REGISTRY.find(taught.code)):
        try:
            if not (link := current_progress().get(CLASS_DATA + taught.code, Fields, None)):
                raise Ended
            classroom = REGISTRY.open(taught.key, link, taught.round)
        except Ended:
            _forget_class(taught)
            return None
        _wake_class(taught.code)
    seat().teaches, board = taught.code, classroom.board
    current_progress().put(TEACHING + taught.code, replace(taught, round=board.round if board else None))
    return classroom


def steer(round_: Round | None) -> None:
    if not (taught := teaching()):
        raise Ended
    REGISTRY.steer(taught.code, taught.key, round_)
    current_progress().put(TEACHING + taught.code, replace(taught, round=round_))
    _wake_class(taught.code)


def end() -> None:
    if taught := teaching():
        with suppress(Ended):
            REGISTRY.end(taught.code, taught.key)
        _forget_class(taught)
        _wake_class(taught.code)


def _forget_class(taught: Teaching) -> None:
    for key in (TEACHING, CLASS_DATA):
        current_progress().put(key + taught.code, None)
    if seat().code == taught.code and seat().at_projector:
        leave()


def _wake_class(code: str) -> None:
    followers = [other for other in _other_seats() if code in (other.code, other.teaches)]
    for place, other in enumerate(followers):
        internals.wake(other.visit, place * SECONDS_A_STUDENT)


def _wake_projector(code: str) -> None:
    for other in _other_seats():
        if other.at_projector and other.code == code:
            internals.wake(other.visit, PROJECTOR_SECONDS)


def _other_seats() -> list[Seat]:
    here = seat()
    with _seats_lock:
        return [other for other in _seats if other is not here]
