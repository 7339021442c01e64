"""A link that carries its own data: the record's fields as in any link, and the table packed into one more."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from hashlib import sha256
from urllib.parse import urlencode

from regression_core.data.dataset import Dataset
from regression_core.data.reading.size import TooLarge
from regression_core.formatting import count
from regression_core.record import fields, packed_table
from regression_core.record.excerpt import excerpt
from regression_core.record.fields import CELLS, LINK_KEYS, Fields
from regression_core.record.record import OwnData, Record
from regression_core.record.work import Work

# Apache and nginx refuse an address of over 8 kB by default, and a host may add to it when it redirects.
LONGEST_LINK = 6_000
PACKED = "packed"


def to_data_link(work: Work, more: Collection[str] = (), longest: int = LONGEST_LINK) -> Fields:
    """With the model's columns and `more`. Only for a visitor who has agreed to share them."""
    shared = excerpt(work, more)
    link = {key: values for key, values in fields.write(shared.record).items() if key in LINK_KEYS - {"v"}}
    link |= {"data": [PACKED], CELLS: [packed_table.pack(shared.original)]}  # last: a cut shows in its checksum
    _check_length(link, longest, " Choose fewer columns, or send a saved file.")
    return link


def open_link(params: Mapping[str, list[str]], longest: int = LONGEST_LINK) -> tuple[Record, Dataset | None]:
    """Any link's record, and its table if it carries one. The same link always gives the table the same key."""
    if params.get("data", [""])[-1] != PACKED:
        return fields.from_link(params), None
    _check_length(params, longest)
    table = packed_table.unpack(params.get(CELLS, [""])[-1])
    key = sha256(urlencode(sorted(params.items()), doseq=True).encode()).hexdigest()[:16]
    return replace(fields.from_link(params), source=OwnData(table.name, key)), table


def _check_length(link: Mapping[str, list[str]], longest: int, advice: str = "") -> None:
    if (length := len(urlencode(link, doseq=True))) > longest:
        raise TooLarge(f"These data take {count(length, 'character')}, and the limit is {count(longest)}.{advice}")
