"""One visitor's record and its history, with a working copy of the data that the server may drop."""

from collections.abc import Sequence
from dataclasses import replace
from secrets import token_hex
from typing import Any

from regression_core import Dataset, Model, Work
from regression_core.data.changes import Change
from regression_core.data.examples import DEFAULT_EXAMPLE
from regression_core.record import History, OwnData, Record, View
from regression_core.record.sources import data_of
from regression_ui.server import memory
from regression_ui.state.tables import Tables


class Workspace:
    """An action that raises changes nothing."""

    def __init__(self, record: Record | None = None, table: Dataset | None = None) -> None:
        self.tables = Tables()  # own data, by their key in a record
        self.in_browser: set[str] = set()  # the keys of those that can be fetched again
        self.scratch: dict[str, Any] = {}  # what a page holds between runs and can do without
        self.edition = token_hex(4)  # new after each change that the stage did not make itself
        self._work: Work | None = self._opened(record or Record(DEFAULT_EXAMPLE), table)
        self.history = History(self._work.record)
        self._keep_table(self._work)

    @classmethod
    def of(cls, data: Dataset, model: Model | None = None) -> "Workspace":
        return cls(Record(OwnData(data.name), model=model), data)

    @property
    def record(self) -> Record:
        return self.history.now

    @property
    def is_untouched(self) -> bool:
        return not (self.history.past or self.history.future)

    @property
    def absent_table(self) -> str | None:
        """The key of the table in use, while it has yet to come back from the browser."""
        key = self.record.table_key
        return None if key in self.tables else key

    @property
    def work(self) -> Work:
        """Raises TableAbsent while the cells have yet to come back from the browser."""
        if (work := self._work) is None or work.record is not self.record:
            work = self._opened(self.record)
            self._work, self.history = work, replace(self.history, now=work.record)
        return work

    @property
    def data(self) -> Dataset:
        return self.work.data

    @property
    def model(self) -> Model:
        return self.work.model

    def take(self, work: Work, *, from_stage: bool = False) -> None:
        """Goes on from this work. A change of data or model is a step that Undo takes back."""
        self._keep_table(work)
        self._work = work
        self._move_to(self.history.then(work.record), from_stage)

    def open(self, record: Record, table: Dataset | None = None) -> None:
        work = self._opened(record, table)
        if table and record.table_key:
            self.in_browser.discard(record.table_key)
        self.take(work)

    def open_own(self, table: Dataset) -> None:
        self.open(Record(OwnData(table.name)), table)

    def change(self, change: Change) -> None:
        self.take(self.work.changed(change))

    def set_model(self, model: Model) -> None:
        self.take(self.work.with_model(model))

    def set_predictors(self, names: Sequence[str]) -> None:
        self.set_model(self.model.with_predictors(names))

    def set_view(self, view: View) -> None:
        self.take(self.work.with_view(view))

    def undo(self) -> None:
        self._move_to(self.history.undone())

    def redo(self) -> None:
        self._move_to(self.history.redone())

    def resume(self, history: History, edition: str | None = None) -> None:
        """Goes on from a stored history. Whether it opens shows when `work` is next asked for."""
        self._move_to(history)
        self.edition = edition or self.edition

    def confirm(self, key: str) -> None:
        """The browser holds this table."""
        self.in_browser.add(key)
        self._drop_spare_tables()

    def let_go(self) -> bool:
        """Frees all that can be made or fetched again. True if the table in use went too."""
        self._work, self.scratch = None, {}
        was_absent = self.absent_table
        self.tables.keep_only(set(self.tables) - self.in_browser)
        self.pack()
        return self.absent_table != was_absent

    def pack(self) -> None:
        """Frees what takes only a moment to make again. Any thread may call it."""
        if self.tables.pack():
            self._work = None

    def _opened(self, record: Record, table: Dataset | None = None) -> Work:
        return Work.open(record, table or data_of(record.source, self.tables, memory.check_room))

    def _keep_table(self, work: Work) -> None:
        if key := work.record.table_key:
            self.tables[key] = work.original

    def _move_to(self, history: History, from_stage: bool = False) -> None:
        if not from_stage and history.now != self.record:
            self.edition = token_hex(4)
        self.history = history
        self._drop_spare_tables()

    def _drop_spare_tables(self) -> None:
        needed = (self.history.table_keys - self.in_browser) | {self.record.table_key}
        self.tables.keep_only(needed)
