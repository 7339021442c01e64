"""A file of any format, open for as long as its cells are needed."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from pathlib import PurePath

from regression_core.data.original import Choices, Note
from regression_core.data.reading.cells import Grid, all_quoted, quoted
from regression_core.data.reading.delimited import read_delimited, split_again
from regression_core.data.reading.formats import DAMAGED, DESCRIPTIONS, FORMAT_OF_SUFFIX, WORKBOOKS, format_of
from regression_core.data.reading.isolation import Child, child_for
from regression_core.data.reading.labelled import Declared, read_variables
from regression_core.data.reading.size import CheckRoom
from regression_core.data.reading.workbooks import read_sheet
from regression_core.errors import RegressionError


@dataclass(eq=False)
class OpenFile:
    content: bytes
    name: str
    kind: str
    child: Child | None  # None for text
    choices: Choices
    check_room: CheckRoom

    def __post_init__(self) -> None:
        self.is_text, self.is_labelled = self.kind == "text", self.kind in ("sav", "dta")
        self.sheets: list[str] = list(self.child.ask("names")) if self.child and self.kind in WORKBOOKS else []
        if self.kind in WORKBOOKS and not self.sheets:
            raise RegressionError("This workbook has no sheet with cells.")
        suffix = PurePath(self.name).suffix[1:].lower()
        self._is_misnamed = FORMAT_OF_SUFFIX.get(suffix, self.kind) != self.kind
        said = f"The name ends in .{suffix}, but this is {DESCRIPTIONS[self.kind]}, and it was read as one."
        self.notes = [Note(said)] if self._is_misnamed else []

    def grid(self, sheet: str | None) -> Grid:
        if not self.child:
            grid = read_delimited(self.content, self.name, self.choices, self.check_room)
            if self._is_misnamed and len(grid.columns) < 2:
                raise RegressionError(DAMAGED)
        elif sheet in self.sheets:
            grid = read_sheet(self.child, sheet, self.choices.fill_merged, self.check_room)
        else:
            known = all_quoted(self.sheets, 8)
            raise RegressionError(f"This workbook has no sheet called {quoted(sheet or '')}. It has {known}.")
        return split_again(grid) if self.choices.separator is None else grid

    def variables(self) -> dict[str, Declared]:
        assert self.child
        return read_variables(self.child, self.content, self.choices, self.check_room)


@contextmanager
def opened(content: bytes, name: str, choices: Choices, check_room: CheckRoom) -> Iterator[OpenFile]:
    if choices.separator and (len(choices.separator) > 1 or choices.separator in '"\r\n'):
        raise RegressionError("A separator is a single character, such as a comma or a semicolon.")
    kind = format_of(content)
    with nullcontext() if kind == "text" else child_for(content, kind, check_room) as child:
        yield OpenFile(content, name, kind, child, choices, check_room)
