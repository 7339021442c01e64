import asyncio
import gc
import threading
import weakref
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext

import numpy as np
import pandas as pd
import pytest
from starlette.requests import Request

from regression_core import Dataset, RegressionError, read_table
from regression_core.limits import MAX_BYTES
from regression_core.record.sources import TableAbsent
from regression_ui.server import housekeeping, line, memory, receiving
from regression_ui.state.workspace import Workspace
from regression_ui.widgets import downloads


def test_an_upload_is_refused_politely_when_memory_is_short_and_the_model_stays(open_app, monkeypatch):
    monkeypatch.setattr(memory, "BUDGET", 1)
    app = open_app("data")
    app.file_uploader[0].upload("large.csv", b"x,y\n" + b"1,2\n3,5\n" * 50_000).run()
    assert "too little memory" in app.warning[0].value
    assert app.session_state["workspace"].record.source == "exam"


def test_a_refusal_does_not_block_the_next_reader(monkeypatch):
    monkeypatch.setattr(memory, "BUDGET", 1)
    with pytest.raises(RegressionError, match="too little memory"), memory.one_at_a_time():
        memory.check_room(MAX_BYTES)
    assert not memory._turn.locked()


class Sleeper:
    def __init__(self):
        self.was_asked = False

    def let_go(self):
        self.was_asked = True


def test_idle_visitors_are_asked_for_room_only_when_there_is_too_little(monkeypatch):
    memory.ask_when_short(sleeper := Sleeper())
    monkeypatch.setattr(memory, "BUDGET", 1 << 50)
    assert memory.make_room(MAX_BYTES) and not sleeper.was_asked
    monkeypatch.setattr(memory, "BUDGET", 1)
    assert not memory.make_room(MAX_BYTES) and sleeper.was_asked


def test_a_table_leaves_the_server_only_once_the_browser_holds_it():
    workspace = Workspace.of(read_table(b"x,y\n1,2\n2,5\n3,4\n", name="first.csv"))
    first = workspace.record.table_key
    workspace.open_own(read_table(b"x,y\n1,7\n2,5\n3,1\n", name="second.csv"))
    second = workspace.record.table_key
    assert not workspace.let_go() and set(workspace.tables) == {first, second}
    workspace.confirm(first)
    workspace.confirm(second)
    assert set(workspace.tables) == {second}
    assert workspace.let_go()
    with pytest.raises(TableAbsent):
        workspace.work.fit()


def received(content):
    """The file that Streamlit's upload route gets from Starlette."""
    body = b'--cut\r\nContent-Disposition: form-data; name="file"; filename="f.csv"\r\n\r\n%b\r\n--cut--\r\n' % content
    headers = [(b"content-type", b"multipart/form-data; boundary=cut"), (b"content-length", b"%d" % len(body))]

    async def receive():
        return {"type": "http.request", "body": body}

    async def read_form():
        return await Request({"type": "http", "headers": headers}, receive).form()

    housekeeping.prepare()
    with ThreadPoolExecutor(1) as thread:  # Playwright may be running an event loop in this one
        return thread.submit(asyncio.run, read_form()).result()["file"]


def test_an_upload_at_the_limit_is_not_spooled_to_disk():
    file = received(b"1" * MAX_BYTES)
    assert (file.size, file.file._rolled) == (MAX_BYTES, False)


def test_a_file_without_room_is_never_held_and_its_sender_is_told(open_app, monkeypatch):
    with memory.reserved(memory.BUDGET // 2):
        monkeypatch.setattr(memory, "BUDGET", memory.BUDGET // 2)
        file = received(b"1" * MAX_BYTES)
    content = file.file.read()
    assert content == receiving.TURNED_AWAY
    app = open_app("data")
    app.file_uploader[0].upload(file.filename, content).run()
    assert "too little memory" in app.warning[0].value


def test_a_packed_table_takes_a_byte_an_answer_and_comes_back_the_same():
    rng = np.random.default_rng(1)
    frame = pd.DataFrame(rng.integers(1, 8, (20_000, 6)), columns=list("abcdef")).mask(rng.random((20_000, 6)) < 0.1)
    frame = frame.assign(low=-128.0, high=128.0, part=frame["a"] / 3, group=["u", "v"] * 10_000)
    workspace = Workspace.of(Dataset.of(frame, "survey"))
    expected, whole = workspace.data.frame.copy(), weakref.ref(workspace.data)
    workspace.pack()
    gc.collect()
    assert whole() is None and not workspace.absent_table
    pd.testing.assert_frame_equal(workspace.data.frame, expected)


def test_uploads_wait_their_turn_and_hear_how_many_are_ahead():
    served, heard = [], threading.Semaphore(0)

    def upload(arrived):
        with line.turn(arrived, lambda ahead: heard.release()):
            served.append(arrived)

    with ThreadPoolExecutor() as threads, line.turn(0, print):
        for arrived in (3, 1, 2):
            threads.submit(upload, arrived)
            assert heard.acquire(timeout=10)
    assert served == [1, 2, 3]


def test_a_table_download_asks_for_its_room_once_the_fit_is_gone(monkeypatch):
    workspace, fits, alive = Workspace(), [], []
    monkeypatch.setattr(downloads.visit, "current", lambda: workspace)
    monkeypatch.setattr(downloads, "offer", lambda label, build, name, disabled: fits.append(build()))
    monkeypatch.setattr(memory, "room_for", lambda size: nullcontext(alive.append(fits.pop()() is not None)))

    def table_of(work):
        fits.append(weakref.ref(model := work.fit()))
        return model.cases

    downloads.offer_table("CSV", table_of, "cases.csv", 90)
    assert alive == [False] and len(fits[0].splitlines()) == 31
