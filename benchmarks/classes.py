"""A class of 300 on one core: both activities, from the lecturer's press to the last answer on the projector."""

import asyncio
import json
import random
import re
import statistics
import time
from collections.abc import Callable
from typing import Any

import psutil
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from streamlit.proto.WidgetStates_pb2 import WidgetState

from benchmarks.common import csv_of, print_table
from benchmarks.gestures import percentile
from benchmarks.load import on_one_core
from benchmarks.student import Student
from regression_core import Model, read_table
from regression_core.classes import codes
from regression_core.record.data_link import to_data_link
from regression_ui.state import classes
from regression_ui.state.progress import Progress
from regression_ui.state.workspace import Workspace
from tests.harness import Server

STUDENTS = 300
ARRIVAL_SECONDS, DRAG_SECONDS, ANSWER_SECONDS = 25, 15, 10


class Member(Student):
    """Keeps listening, because in a class the server starts runs too."""

    def __init__(self, server: Server, query: str, progress: dict[str, Any] | None = None) -> None:
        super().__init__(server, query)
        self.progress = progress or {}
        self.buttons: dict[str, str] = {}
        self.drawn: list[tuple[float, int]] = []  # when the projector showed how many answers
        self.finished = asyncio.Event()

    async def join(self) -> None:
        await self.arrive()
        if table := self.note["table"]:
            await self.rerun(self._from_tab({"held": {table: True}}))
        self.listening = asyncio.create_task(self._listen())

    async def until(self, is_so: Callable[[], object]) -> float:
        while not is_so():
            self.finished.clear()
            await asyncio.wait_for(self.finished.wait(), 60)
        return time.perf_counter()

    async def press(self, label: str) -> None:
        await self._send(WidgetState(id=self.buttons[label], trigger_value=True))

    async def drag(self, line: list[float]) -> None:
        seq = self.answer["seq"] + 1
        gesture = {"seq": seq, "state": self.answer["state"] | {"ownLine": line}}
        message = {"edition": self.answer["edition"], "seq": seq, "gestures": [gesture]}
        await self._send(WidgetState(id=self.stage_id, json_value=json.dumps({"message": message})))
        await self.until(lambda: self.answer["seq"] == seq)

    async def _listen(self) -> None:
        async for content in self.socket:
            self._note(message := ForwardMsg.FromString(content))
            if message.WhichOneof("type") == "script_finished":
                self.finished.set()

    def _supply(self, need: dict[str, Any]) -> dict[str, Any]:
        return {"hello": {"progress": self.progress, "work": None}}

    def _note(self, message: ForwardMsg) -> None:
        super()._note(message)
        element = message.delta.new_element
        component = element.bidi_component
        if element.button.id:
            self.buttons[element.button.label] = element.button.id
        elif component.id.endswith("class-result"):
            self.buttons["result"] = ""
        elif count := re.search(r"<h2>\D*(\d+) (?:line|sample)", component.json):
            self.drawn.append((time.perf_counter(), int(count[1])))


class Lecture:
    def __init__(self, server: Server, seed: int) -> None:
        self.process, self.chance = psutil.Process(server.process.pid), random.Random(seed)
        data = read_table(csv_of(200, 6, seed), name="survey.csv")
        key, progress = codes.new_key(time.time()), Progress()
        code, work = codes.code_of(key), Workspace.of(data, Model("score", ("v1",))).work
        progress.put(classes.TEACHING + code, classes.Teaching(code, key))
        progress.put(classes.CLASS_DATA + code, to_data_link(work, ["v2", "region"]))
        self.lecturer = Member(server, f"class={code}&projector=1", progress.latest)
        self.students = [Member(server, f"class={code}") for _ in range(STUDENTS)]
        self.waits: dict[str, list[float]] = {}
        self.facts: dict[str, float | str] = {}

    async def everyone(self, seconds: float, act: Callable[[Member], Any]) -> list[float]:
        """Each at a random moment. Returns those moments, in order."""

        async def later(student: Member) -> float:
            await asyncio.sleep(self.chance.uniform(0, seconds))
            moment = time.perf_counter()
            await act(student)
            return moment

        return sorted(await asyncio.gather(*map(later, self.students)))

    async def announce(self, label: str, awaited: str) -> None:
        await self.lecturer.until(lambda: label in self.lecturer.buttons)
        start = time.perf_counter()
        await self.lecturer.press(label)
        seen = await asyncio.gather(*(s.until(lambda s=s: awaited in s.buttons) for s in self.students))
        self.waits[f"“{label}” to a phone"] = [moment - start for moment in seen]

    async def collect(self, label: str) -> None:
        """The projector shows a count, so the nth answer has arrived when it shows n."""
        lecturer, cpu = self.lecturer, sum(self.process.cpu_times()[:2])
        lecturer.drawn.clear()
        sent = await self.everyone(ANSWER_SECONDS, lambda student: student.press(label))
        await lecturer.until(lambda: lecturer.drawn and lecturer.drawn[-1][1] == STUDENTS)
        shown = (next(when for when, count in lecturer.drawn if count >= n) for n in range(1, STUDENTS + 1))
        self.waits[f"“{label}” to the projector"] = [end - start for start, end in zip(sent, shown, strict=True)]
        self.facts[f"CPU for “{label}”, ms"] = 1000 * (sum(self.process.cpu_times()[:2]) - cpu) / STUDENTS

    async def give(self) -> None:
        await self.lecturer.join()
        await self.everyone(ARRIVAL_SECONDS, Member.join)
        await self.announce("Everyone fits a line", "Send my line")
        await self.everyone(DRAG_SECONDS, lambda student: student.drag([40, self.chance.gauss(1, 0.1)]))
        await self.collect("Send my line")
        await self.announce("Reveal least squares", "result")
        del self.lecturer.buttons["Everyone draws a sample"]
        await self.lecturer.press("Finish the activity")
        await asyncio.sleep(ANSWER_SECONDS)
        await self.announce("Everyone draws a sample", "Draw my sample")
        await self.collect("Draw my sample")
        self.facts["Memory, MB"] = self.process.memory_info().rss / 2**20
        members = [self.lecturer, *self.students]
        self.facts["Errors and warnings"] = str(sum(len(member.errors + member.warnings) for member in members))
        await asyncio.gather(*(member.socket.close() for member in members))


def run(seed: int) -> None:
    with on_one_core() as (server, _):
        lecture = Lecture(server, seed)
        asyncio.run(lecture.give())
    waits = {
        name: [1000 * wait for wait in (statistics.median(times), percentile(times, 0.95), max(times))]
        for name, times in lecture.waits.items()
    }
    print_table(f"A class of {STUDENTS}, ms", ["median", "95th percentile", "slowest"], waits)
    print_table("The server", [""], {name: [value] for name, value in lecture.facts.items()})
