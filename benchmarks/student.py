"""A browser's side of Streamlit's protocol, as far as a student in the load benchmark needs it."""

import asyncio
import base64
import json
import time
from typing import Any

import requests
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState
from websockets.asyncio.client import connect

from regression_ui.state import messages
from tests.harness import Server

PATIENCE_SECONDS = 60
PIECE_BYTES = 1_500_000


class Student:
    def __init__(self, server: Server, query: str) -> None:
        self.server, self.query = server, query
        self.http = requests.Session()
        self.http.trust_env = False
        self.pages: dict[str, str] = {}
        self.page = self.session_id = self.stage_id = self.stage_fragment = self.uploader_id = self.notes_id = ""
        self.note: dict[str, Any] = {}  # for the browser's copy, with the table that came with it
        self.table = b""
        self.tables: dict[str, bytes] = {}
        self.answer: dict[str, Any] = {}
        self.held: dict[str, None] = {}  # the names of pictures, the latest last
        self.errors: list[str] = []
        self.warnings: list[str] = []

    def fetch(self, paths: list[str]) -> None:
        """The page and its scripts, as a browser with an empty cache asks for them."""
        for path in paths:
            with self.http.get(self.server.url + path, stream=True, timeout=PATIENCE_SECONDS) as response:
                response.raise_for_status()
                response.raw.read()
        self.http.close()  # a browser tries again when the server ends an idle connection just as it is used

    async def arrive(self) -> float:
        address = f"ws://127.0.0.1:{self.server.port}/_stcore/stream"
        self.socket = await connect(address, max_size=None, proxy=None, open_timeout=PATIENCE_SECONDS)
        return await self.rerun()

    async def rerun(self, *widgets: WidgetState, fragment: str = "") -> float:
        """Seconds until the script has finished."""
        start = time.perf_counter()
        await self._send(*widgets, fragment=fragment)
        while (await self._next("script_finished")).script_finished == ForwardMsg.FINISHED_EARLY_FOR_RERUN:
            pass
        return time.perf_counter() - start

    async def _send(self, *widgets: WidgetState, fragment: str = "") -> None:
        message = BackMsg()
        message.rerun_script.query_string = self.query
        message.rerun_script.page_script_hash = self.page
        message.rerun_script.fragment_id = fragment
        message.rerun_script.widget_states.widgets.extend(widgets)
        await self.socket.send(message.SerializeToString())

    def _from_tab(self, message: dict[str, Any]) -> WidgetState:
        events = json.dumps([{"event": "message", "value": message}])
        return WidgetState(id=f"$$STREAMLIT_INTERNAL_KEY_{self.notes_id}__events", json_trigger_value=events)

    async def open(self, name: str) -> float:
        self.page = self.pages[name]
        return await self.rerun()

    async def drop(self, name: str) -> float:
        state = self.answer["state"]
        before = state["predictors"]
        after = [other for other in before if other != name] if name in before else [*before, name]
        seq = self.answer["seq"] + 1
        gesture = {"seq": seq, "state": state | {"predictors": after}, "before": before}
        message = {"edition": self.answer["edition"], "seq": seq, "gestures": [gesture], "held": [*self.held][-64:]}
        sent = WidgetState(id=self.stage_id, json_value=json.dumps({"message": message}))
        seconds = await self.rerun(sent, fragment=self.stage_fragment)
        if self.answer["seq"] != seq or self.answer["state"]["predictors"] != after:
            self.errors.append("a drop was not answered")
        return seconds

    async def upload(self, content: bytes) -> float:
        """On the Data page. Seconds from sending the file until it has been read or refused."""
        request = BackMsg(
            file_urls_request={"request_id": "1", "file_names": ["survey.csv"], "session_id": self.session_id}
        )
        start = time.perf_counter()
        await self.socket.send(request.SerializeToString())
        urls = (await self._next("file_urls_response")).file_urls_response.file_urls[0]
        await asyncio.to_thread(self._put, urls.upload_url, content)
        info = {"name": "survey.csv", "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        await self.rerun(WidgetState(id=self.uploader_id, file_uploader_state_value={"uploaded_file_info": [info]}))
        seconds = time.perf_counter() - start
        if table := self.note["table"]:
            self.tables[table] = self.table
            await self.rerun(self._from_tab({"held": {table: True}}))
        return seconds

    def _put(self, path: str, content: bytes) -> None:
        self.fetch(["/_stcore/health"])
        token = {"X-Xsrftoken": self.http.cookies["_streamlit_xsrf"]}
        files = {"file": ("survey.csv", content)}
        self.http.put(self.server.url + path, files=files, headers=token, timeout=PATIENCE_SECONDS).raise_for_status()

    async def _next(self, kind: str) -> ForwardMsg:
        while True:
            message = ForwardMsg.FromString(await asyncio.wait_for(self.socket.recv(), PATIENCE_SECONDS))
            if message.WhichOneof("type") == kind:
                return message
            self._note(message)
            if need := self.note.pop("need", None):
                await self._send(self._from_tab(self._supply(need)))

    def _supply(self, need: dict[str, Any]) -> dict[str, Any]:
        if "hello" in need:
            return {"hello": {"progress": {}, "work": None}}
        table = self.tables[need["table"]]
        content = base64.b64encode(table[need["start"] :][:PIECE_BYTES]).decode()
        return {"piece": need | {"size": len(table), "content": content}}

    def _note(self, message: ForwardMsg) -> None:
        element = message.delta.new_element
        match message.WhichOneof("type"), element.WhichOneof("type"):
            case "new_session", _:
                self.session_id = message.new_session.initialize.session_id
            case "navigation", _:
                self.pages = {page.page_name: page.page_script_hash for page in message.navigation.app_pages}
                self.page = message.navigation.page_script_hash
            case "page_info_changed", _:
                self.query = message.page_info_changed.query_string
            case _, "bidi_component" if element.bidi_component.id.endswith("-stage"):
                self.stage_id, packed = element.bidi_component.id, element.bidi_component.bytes
                self.stage_fragment = message.delta.fragment_id
                self.answer = json.loads(packed[4 : 4 + int.from_bytes(packed[:4], "little")])["body"]
                for step in self.answer["ahead"]:
                    self.held.pop(step["picture"], None)
                    self.held[step["picture"]] = None
            case _, "bidi_component" if element.bidi_component.id.endswith(messages.KEY):
                self.notes_id, packed = element.bidi_component.id, element.bidi_component.bytes
                end = 4 + int.from_bytes(packed[:4], "little")
                self.note, self.table = json.loads(packed[4:end]), packed[end:]
            case _, "file_uploader":
                self.uploader_id = element.file_uploader.id
            case _, "exception":
                self.errors.append(element.exception.message)
            case _, "alert" if element.alert.format == element.alert.ERROR:
                self.errors.append(element.alert.body)
            case _, "alert" if element.alert.format == element.alert.WARNING:
                self.warnings.append(element.alert.body)
