"""From a file to the workspace. One that cannot be used as it is waits, while the student answers or mends it."""

import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial

import streamlit as st

from regression_core import Dataset, RegressionError
from regression_core import formatting as fmt
from regression_core.data.original import Alternative, Choices, Original
from regression_core.data.reading import Question, read_original
from regression_core.data.reading.preview import Preview, preview
from regression_core.record.saved_file import is_saved_work, open_saved
from regression_ui.sections.data import state
from regression_ui.server import line, memory, receiving
from regression_ui.state.workspace import Workspace
from regression_ui.widgets import scripts

PLACE = "upload"
_WAITING, _PREVIEW = "upload_waiting", "upload_preview"
_check_room = partial(memory.check_room, seconds=4)


@dataclass(frozen=True)
class Upload:
    file: Original
    is_again: bool = False  # it is the file in use, so the changes and the model stay
    may_be_narrow: bool = False  # the student has said that one column is right
    arrived: float = field(default_factory=time.monotonic)


@dataclass(frozen=True)
class Doubt:
    upload: Upload
    sentence: str
    answers: tuple[Alternative, ...]  # none for a refusal
    edition: str  # the workspace's: the next change ends the doubt


def submit(upload: Upload) -> None:
    """For callbacks: have this read when the page next runs."""
    st.session_state[_WAITING] = [upload]


def open_doubt(workspace: Workspace) -> Doubt | None:
    if (doubt := workspace.scratch.get(state.QUESTION)) and doubt.edition != workspace.edition:
        del workspace.scratch[state.QUESTION]
        return None
    return doubt


def _at_hand(workspace: Workspace) -> Upload | None:
    """The file that waits for an answer, or else the one in use."""
    if doubt := open_doubt(workspace):
        return doubt.upload
    return Upload(file, is_again=True) if (file := workspace.work.original.file) else None


def file_at_hand(workspace: Workspace) -> Original | None:
    return upload.file if (upload := _at_hand(workspace)) else None


def read_again(workspace: Workspace, choices: Choices, may_be_narrow: bool = False) -> None:
    if upload := _at_hand(workspace):
        submit(Upload(replace(upload.file, choices=choices), upload.is_again, may_be_narrow))


@contextmanager
def _turn(arrived: float, doing: str) -> Iterator[None]:
    def show_ahead(ahead: int) -> None:
        place.info(
            f"Waiting for {fmt.count(ahead, 'file')} before yours. Keep this page open.", icon=":material/schedule:"
        )

    place = st.empty()
    with line.turn(arrived, show_ahead), place, st.spinner(doing):
        yield
    place.empty()


def read_waiting(workspace: Workspace) -> None:
    """Reads what was submitted. Whatever goes wrong, the current data and model stay."""
    spot = st.container()  # always there, so that what follows keeps its place
    # A click during the wait starts another run, so the file leaves this list only once it has been read.
    if waiting := st.session_state.get(_WAITING):
        tab, is_new = None, not waiting[0].is_again
        with spot, state.attempt(PLACE), _turn(waiting[0].arrived, "Reading your data…"):
            try:
                tab = _read(workspace, waiting[0]) if waiting else state.INSPECT
            finally:
                waiting.clear()
        if tab:
            st.session_state[state.TAB] = tab
        if is_new:
            with spot:
                scripts.scroll_to(".st-key-data-current")


def _read(workspace: Workspace, upload: Upload) -> str | None:
    """Returns the tab that shows the result."""
    if not upload.is_again:
        workspace.scratch.pop(state.QUESTION, None)
    _check_room(upload.file.size)
    if (content := upload.file.content()) == receiving.TURNED_AWAY:
        raise RegressionError(memory.BUSY)
    if is_saved_work(content):
        workspace.take(open_saved(content, check_room=_check_room))
        return None
    del content
    try:
        data = read_original(upload.file, _check_room)
        _check_usable(data, upload.may_be_narrow)
    except Question as question:
        workspace.scratch[state.QUESTION] = Doubt(upload, question.doubt, question.answers, workspace.edition)
    except RegressionError as error:
        if str(error) == memory.BUSY or not _could_be_mended(workspace, upload.file):
            raise
        workspace.scratch[state.QUESTION] = Doubt(upload, str(error), (), workspace.edition)
    else:
        if upload.is_again:
            workspace.take(workspace.work.with_reading(data))
        else:
            workspace.open_own(data)
        return state.INSPECT
    return None


def _check_usable(data: Dataset, may_be_narrow: bool) -> None:
    if not data.names("number"):
        raise RegressionError(
            f"A regression needs a numeric outcome, but no column of “{data.name}” holds numbers. "
            f"The columns found: {fmt.listing(data.frame.columns)}."
        )
    if len(data.frame) < 2:
        raise RegressionError(f"“{data.name}” has only one case. Each case needs its own row, below the names.")
    if data.frame.shape[1] < 2 and not may_be_narrow:
        doubt = f"It has only one column, “{data.frame.columns[0]}”, so there is nothing to predict it from."
        raise Question(doubt, [Alternative("Use it anyway", Choices())], "")


def _could_be_mended(workspace: Workspace, file: Original) -> bool:
    with suppress(RegressionError):
        shown = _previewed(workspace, file, 1)
        return bool(shown.sheets[1:] or (shown.rows and not shown.is_labelled))
    return False


def preview_of(workspace: Workspace, file: Original, first_row: int) -> Preview:
    if (kept := workspace.scratch.get(_PREVIEW)) and kept[0] == _key(file, first_row):
        return kept[1]
    with _turn(time.monotonic(), "Opening your file…"):
        return _previewed(workspace, file, first_row)


def _previewed(workspace: Workspace, file: Original, first_row: int) -> Preview:
    shown = preview(file, first_row, _check_room)
    workspace.scratch[_PREVIEW] = (_key(file, first_row), shown)
    return shown


def _key(file: Original, first_row: int) -> object:
    return hash(file.packed), file.choices, file.sheet, first_row
