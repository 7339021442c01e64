"""Labels for the items of a survey's grid, each of which arrives with the whole question in front of it."""

import re
from collections import defaultdict
from collections.abc import Mapping

from regression_core.data.reading.cells import quoted
from regression_core.formatting import listing

LONG_QUESTION = 40

_QUALTRICS_ITEM = re.compile(r"(.+?) - (.+)")
_QUALTRICS_NAME = re.compile(r".+_\d+")
_FORMS_ITEM = re.compile(r"(.+) \[(.+)\]")


def item_labels(labels: Mapping[str, str]) -> tuple[dict[str, str], list[str]]:
    """Each column's label, without a long question that it shares with others. The notes keep those questions."""
    grids = defaultdict[str, dict[str, str]](dict)
    for name, label in labels.items():
        pattern = _QUALTRICS_ITEM if _QUALTRICS_NAME.fullmatch(name) else _FORMS_ITEM
        if (parts := pattern.fullmatch(label)) and len(parts[1]) > LONG_QUESTION:
            grids[parts[1]][name] = parts[2]

    short, notes = dict(labels), []
    for question, items in grids.items():
        if len(items) > 1 and all(re.search(r"[^\W\d_]{3}", item) for item in items.values()):
            short |= items
            notes.append(f"{listing(map(quoted, items.values()), 3)} are items of the question “{question}”.")
    return short, notes
