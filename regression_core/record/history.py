"""Undo is the list of earlier records."""

from dataclasses import dataclass, replace

from regression_core.record.record import OwnData, Record

MOST_STEPS = 50


@dataclass(frozen=True)
class History:
    now: Record
    past: tuple[Record, ...] = ()  # the latest last
    future: tuple[Record, ...] = ()  # the next first

    def then(self, record: Record) -> "History":
        """Another way to look at the same data and model is no step of its own."""
        if _substance(record) == _substance(self.now):
            return replace(self, now=record)
        return History(record, (*self.past, self.now)[-MOST_STEPS:])

    def undone(self) -> "History":
        if not self.past:
            return self
        return History(self._arriving(self.past[-1]), self.past[:-1], (self.now, *self.future))

    def redone(self) -> "History":
        if not self.future:
            return self
        return History(self._arriving(self.future[0]), (*self.past, self.now), self.future[1:])

    @property
    def table_keys(self) -> set[str]:
        return {key for record in (*self.past, self.now, *self.future) if (key := record.table_key)}

    def _arriving(self, record: Record) -> Record:
        """Undo does not end a lecture, or start one."""
        return replace(record, view=replace(record.view, lecture=self.now.view.lecture))


def step_between(before: Record, after: Record) -> str:
    """What a step did, in a few words that follow "Undo"."""
    if before.source != after.source:
        if (
            isinstance(old := before.source, OwnData)
            and isinstance(new := after.source, OwnData)
            and old.name == new.name
        ):
            return "the new reading of the file"
        return "the new sample" if before.recipe and after.recipe else "opening other data"
    if before.changes != after.changes:
        return f"“{after.changes[-1].describe()}”" if after.changes else "going back to the original"
    return "the change of model" if before.model != after.model else "the what-if edit"


def _substance(record: Record) -> object:
    return record.source, record.changes, record.model, record.view.what_if
