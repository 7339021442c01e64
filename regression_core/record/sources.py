"""From a record's source to its data."""

import threading
from collections.abc import Callable, Hashable, Mapping
from weakref import WeakValueDictionary

from regression_core.data import changes
from regression_core.data.dataset import Dataset
from regression_core.data.examples import load_example
from regression_core.data.reading.size import CheckRoom, always_room
from regression_core.errors import RegressionError
from regression_core.record.record import OwnData, Record, Source
from regression_core.simulation.recipes import generate

BYTES_PER_CELL = 40  # at the peak, while data are generated and fitted

_in_use: WeakValueDictionary[Hashable, Dataset] = WeakValueDictionary()
_making = threading.Lock()


class TableAbsent(RegressionError):
    """The record names a table that is not at hand."""


def data_of(source: Source, tables: Mapping[str, Dataset], check_room: CheckRoom = always_room) -> Dataset:
    """`tables` holds own data by key."""
    if isinstance(source, str):
        return load_example(source)
    if isinstance(source, OwnData):
        if (table := tables.get(source.key)) is None:
            raise TableAbsent(f"The cells of “{source.name}” are not here.")
        return table

    def make() -> Dataset:
        check_room(source.n * (len(source.slopes) + 1) * BYTES_PER_CELL)
        return generate(source)

    return _shared(source, make)


def changed_data(record: Record, original: Dataset) -> Dataset:
    if record.is_private or not record.changes:
        return changes.replay(original, record.changes)
    return _shared((record.source, record.changes), lambda: changes.replay(original, record.changes))


def _shared(key: Hashable, make: Callable[[], Dataset]) -> Dataset:
    """What a link gives is made once, and held once for everybody who is using it."""
    if (data := _in_use.get(key)) is None:
        with _making:
            data = _in_use[key] = _in_use.get(key) or make()
    return data
