"""From a record's source to its data."""

from collections.abc import Mapping
from weakref import WeakValueDictionary

from regression_core.data.dataset import Dataset
from regression_core.data.examples import load_example
from regression_core.data.reading.size import CheckRoom, always_room
from regression_core.errors import RegressionError
from regression_core.record.record import OwnData, Source
from regression_core.simulation.recipes import Recipe, generate

BYTES_PER_CELL = 40  # at the peak, while data are generated and fitted

_in_use: WeakValueDictionary[Recipe, Dataset] = WeakValueDictionary()


class TableAbsent(RegressionError):
    """The record names a table that is not at hand."""


def data_of(source: Source, tables: Mapping[str, Dataset], check_room: CheckRoom = always_room) -> Dataset:
    """`tables` holds own data by key. A recipe's data are held once, for everybody who is using them."""
    if isinstance(source, str):
        return load_example(source)
    if isinstance(source, OwnData):
        if (table := tables.get(source.key)) is None:
            raise TableAbsent(f"The cells of “{source.name}” are not here.")
        return table
    if (data := _in_use.get(source)) is None:
        check_room(source.n * (len(source.slopes) + 1) * BYTES_PER_CELL)
        data = _in_use[source] = generate(source)
    return data
