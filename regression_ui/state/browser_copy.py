"""The browser owns a visitor's work. This sends it each change, and gets back what the server lacks.

Each run ends with a note of what the server knows and needs. The tab (browser/tab.js) answers with the difference.
"""

import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from itertools import count
from typing import Any

import streamlit as st

from regression_core import RegressionError
from regression_core.data.examples import DEFAULT_EXAMPLE
from regression_core.record import History, Record, fields
from regression_core.record.sources import TableAbsent
from regression_ui.server import internals, memory
from regression_ui.state import address, messages, stored_work, table_transfer, visit
from regression_ui.state.messages import Hello, Message, Piece, Recent, StoredWork
from regression_ui.state.progress import DRAFTS, Progress, current_progress
from regression_ui.state.workspace import Workspace

IDLE_SECONDS = 60
# A note is lost if the next run starts before it has left, so a change in progress is repeated for a while.
REPEAT_SECONDS = 10
_COPY = "browser_copy"


class BrowserCopy:
    def __init__(self, workspace: Workspace, progress: Progress, wants_private: bool, was_open: bool) -> None:
        self.workspace, self.progress = workspace, progress
        self.greeted = not internals.is_served()  # AppTest has no browser to wait for
        self.keeps = True
        self.recent = Recent()
        self.slept = False  # the page stayed open while its visit ended, or its table was dropped
        self.refusal = ""  # why recent work did not open
        self._wants_private = wants_private
        self._stands_in = wants_private or was_open  # the workspace is not the student's until the browser has spoken
        self._problem: tuple[Record, str] | None = None
        self._inbox: deque[Message] = deque()
        self._wanted: str | None = None  # the id of recent work that the student asked for
        self._way_back: History | None = None  # from that work, until it has opened
        self._continues: str | None = None
        self._incoming: table_transfer.Incoming | None = None
        self._sent: set[str] = set()
        self._writer = stored_work.Writer()
        self._progress_sent: dict[str, str | None] = {}
        self._repeat_until = 0.0
        self._numbers = count()
        self._has_code = self._drawn = self._forget = False
        self._visit, self._seen = internals.visit_id(), time.monotonic()

    @property
    def problem(self) -> str:
        """Why the work in use cannot be shown."""
        return self._problem[1] if self._problem and self._problem[0] is self.workspace.record else ""

    @property
    def knows_record(self) -> bool:
        return not self._stands_in or (self.greeted and not self.problem)

    @property
    def has_work(self) -> bool:
        return self.knows_record and not (self.problem or self.workspace.absent_table)

    def open_recent(self, work_id: str) -> None:
        self._wanted, self.refusal = work_id, ""

    def try_again(self) -> None:
        self._problem = None

    def open_example(self) -> None:
        if self.knows_record:
            self.workspace.open(Record(DEFAULT_EXAMPLE))
        self._problem = None

    def forget(self) -> None:
        self._forget = True

    def let_go(self) -> None:
        """Called from any thread, when memory is short."""
        if time.monotonic() - self._seen > IDLE_SECONDS or not internals.is_connected(self._visit):
            self._incoming = None
            self.slept |= self.workspace.let_go()
        else:
            self.workspace.pack()

    def take_messages(self) -> None:
        self._seen = time.monotonic()
        while self._inbox:
            with self._attempt():
                self._take(self._inbox.popleft())

    def check_work(self) -> None:
        if self.has_work:
            with self._attempt(), suppress(TableAbsent):
                self.workspace.work  # noqa: B018 - raises if the record does not suit its data
                self._way_back = None

    def need(self, uses_progress: bool) -> dict[str, Any] | None:
        """What must come from the browser before the page can be drawn."""
        if not self.greeted and (self._stands_in or uses_progress):
            return {"hello": True}
        if self._wanted:
            return {"work": self._wanted}
        if (key := self.workspace.absent_table) is None or self.problem:
            self._incoming = None
            return None
        if (incoming := self._incoming) is None or incoming.key != key:
            incoming = self._incoming = table_transfer.Incoming(key)
        return {"table": key, "start": incoming.received}

    def send_note(self, need: dict[str, Any] | None, lists_recent: bool = False) -> None:
        workspace, shows_work = self.workspace, not (need or self.problem)
        unconfirmed = [key for key in workspace.tables if key not in workspace.in_browser] if shows_work else []
        key = next((key for key in unconfirmed if key not in self._sent), None)
        table = table_transfer.outgoing(workspace.tables[key]) if key else b""
        note = {
            "visit": self._visit,
            "number": next(self._numbers),
            "need": need,
            "greeted": self.greeted,
            "drawn": self._drawn,
            "wants_private": self._wants_private,
            "work": self._writer.row(workspace) if shows_work else None,
            "continues": self._continues,
            "table": key if table else None,
            "unconfirmed": unconfirmed,
            "progress": {"entries": self._progress_news(), "drafts": DRAFTS},
            "listed": self.recent.stamp if lists_recent or not self.greeted else None,
            "keeps": self.keeps,
            "idle_seconds": IDLE_SECONDS if workspace.record.table_key else None,
            "forget": self._forget,
        }
        with_code = not self._has_code or bool(need and not self.greeted)
        messages.send(note, table, with_code, self._inbox.append)
        self._has_code, self._seen = True, time.monotonic()
        self._drawn |= shows_work
        self._sent.update([key] if key else [])

    def _progress_news(self) -> dict[str, str | None]:
        if self.progress.latest != self._progress_sent:
            self._progress_sent, self._repeat_until = dict(self.progress.latest), time.monotonic() + REPEAT_SECONDS
        return self._progress_sent if time.monotonic() < self._repeat_until else {}

    def _take(self, message: Message) -> None:
        self._progress_sent = {}  # it may have been offline
        self._has_code &= not message.needs_code
        self.keeps = self.keeps if message.keeps is None else message.keeps
        self.recent = message.recent or self.recent
        for key, is_held in message.held.items():
            self._sent.discard(key)
            if is_held:
                self.workspace.confirm(key)
        if message.hello and not self.greeted:
            self._greet(message.hello)
        if message.work and message.work.id == self._wanted:
            self._open(message.work)
        if message.piece:
            self._add(message.piece)

    def _greet(self, hello: Hello) -> None:
        self.greeted, self.slept = True, hello.was_open
        self.progress.adopt(hello.progress)
        workspace, is_required = self.workspace, self._wants_private or hello.was_open
        try:
            history, edition = _read(hello.work)
        except RegressionError:
            if is_required:
                raise
        else:
            same_link = fields.to_link(history.now) == fields.to_link(workspace.record)
            # A link that carries its data, or a class, gives its table the same key each time.
            key = workspace.record.table_key
            is_reload = workspace.is_untouched and (history.now.table_key == key if key else same_link)
            if hello.work and (is_required or is_reload):
                # A gesture that the stage made while it was offline names the edition that it saw.
                workspace.resume(history, edition if hello.was_open else workspace.edition)
                self._continues = hello.work.id
        self._stands_in = False

    def _open(self, work: StoredWork) -> None:
        workspace = self.workspace
        self._wanted, self._way_back = None, workspace.history
        history, _ = _read(work)
        workspace.resume(history if workspace.is_untouched else workspace.history.then(history.now))
        self._continues = work.id

    def _add(self, piece: Piece) -> None:
        if (incoming := self._incoming) and (table := incoming.add(piece)):
            self.workspace.tables[incoming.key] = table
            self.workspace.confirm(incoming.key)
            self._incoming = None

    @contextmanager
    def _attempt(self) -> Iterator[None]:
        """Whatever goes wrong, no other data are shown in the work's place."""
        try:
            yield
        except RegressionError as error:
            self._fail(str(error))
        except Exception:
            self._fail(stored_work.DAMAGED)
            raise

    def _fail(self, reason: str) -> None:
        self._incoming = None
        if self._way_back:
            self.workspace.resume(self._way_back)
            self._way_back, self._continues, self.refusal = None, None, reason
        else:
            self._problem = (self.workspace.record, reason)


def _read(work: StoredWork | None) -> tuple[History, str]:
    if work is None or work.text is None:
        raise RegressionError(table_transfer.LOST)
    return stored_work.read(work.text)


def current_copy() -> BrowserCopy:
    if _COPY not in st.session_state:
        wants_private = address.read(["data"]) == fields.PRIVATE_LINK
        copy = BrowserCopy(visit.current(), current_progress(), wants_private, internals.page_was_open())
        st.session_state[_COPY] = copy
        memory.ask_when_short(copy)
    return st.session_state[_COPY]
