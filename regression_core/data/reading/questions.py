"""Labels for the items of a survey's grid, each of which arrives with the whole question in front of it."""

import re
from collections import defaultdict
from collections.abc import Mapping

from regression_core.data.original import Note
from regression_core.data.reading.text import all_quoted

LONG_QUESTION = 40


def item_labels(labels: Mapping[str, str]) -> tuple[dict[str, str], list[Note]]:
    """Each column's label, without a long question that it shares with others. The notes keep those questions."""
    grids = defaultdict[str, dict[str, str]](dict)
    for name, label in labels.items():
        question = item = ""
        if "_" in name and name.rpartition("_")[2].isdecimal():  # Qualtrics
            question, _, item = label.partition(" - ")
        elif label.endswith("]"):  # Google Forms
            question, _, item = label[:-1].rpartition(" [")
        if item and len(question) > LONG_QUESTION:
            grids[question][name] = item

    short, notes = dict(labels), []
    for question, items in grids.items():
        if len(items) > 1 and all(re.search(r"[^\W\d_]{3}", item) for item in items.values()):
            short |= items
            text = f"{all_quoted(items.values(), 3)} are items of the question “{question}”."
            notes.append(Note.of(text, "Show whole questions", short_labels=False))
    return short, notes
