import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest
from starlette.requests import Request

from regression_core import RegressionError
from regression_core.limits import MAX_BYTES
from regression_ui.server import housekeeping, memory, receiving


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
    with memory.one_at_a_time():
        assert memory._turn.locked()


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
