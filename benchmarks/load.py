"""A full lecture hall against one core. Needs Linux, and talks only to a server that it starts on loopback."""

import asyncio
import os
import random
import re
import statistics
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import psutil

from benchmarks.common import csv_of, print_table
from benchmarks.gestures import percentile
from benchmarks.student import Student
from tests.harness import DESKTOP, Server, chromium, menu_link, serve, settle
from tests.stage import PENGUINS

STUDENTS, UPLOADERS, WANDERERS = 200, 10, 40
ARRIVAL_SECONDS, WORK_SECONDS, PAUSE_SECONDS = 30, 120, 5
LARGE_UPLOADS = 16
LEAVE_SECONDS = 150  # Streamlit waits two minutes for a visitor to come back
OTHER_PAGES = ("Predictors", "Checks", "Report", "Learn", "Practice", "Data")
MEGABYTE = 1024 * 1024


def assets(server: Server) -> dict[str, list[str]]:
    """What a real browser fetches for the Lab, and then for each other page. This also warms the server."""
    fetched: dict[str, list[str]] = {}
    with chromium() as browser:
        page = browser.new_context(**DESKTOP).new_page()
        page.on("response", lambda r: r.ok and r.url.startswith("http") and paths.append(urlsplit(r.url).path))
        for name in ("Lab", *OTHER_PAGES):
            paths = fetched[name] = []
            if name == "Lab":
                page.goto(server.url + PENGUINS)
            else:
                menu_link(page, name).click()
            settle(page)
            page.wait_for_load_state("networkidle")
    return fetched


class Hall:
    def __init__(self, server: Server, seed: int) -> None:
        self.server, self.seed, self.assets = server, seed, assets(server)
        self.process = psutil.Process(server.process.pid)
        self.students: list[Student] = []
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.small_file, self.large_file = csv_of(9_000, 20, seed), csv_of(200_000, 22, seed)

    def megabytes(self, line: str = "VmRSS") -> float:
        """Memory in use now or, for VmHWM, the most there has ever been."""
        with open(f"/proc/{self.process.pid}/status", encoding="ascii") as status:  # noqa: PTH123
            return next(int(text.split()[1]) for text in status if text.startswith(line)) / 1024

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    async def enter(self) -> Student:
        student = Student(self.server, urlsplit(PENGUINS).query)
        self.students.append(student)
        start = time.perf_counter()
        await asyncio.to_thread(student.fetch, self.assets["Lab"])
        await student.arrive()
        self.seconds["Arriving, with the page's scripts"].append(time.perf_counter() - start)
        return student

    async def drop(self, student: Student, chance: random.Random) -> float:
        names = [name for name, *_ in student.answer["variables"] if name != student.answer["state"]["outcome"]]
        return await student.drop(chance.choice(names))

    async def attend(self, seat: int) -> None:
        chance = random.Random(self.seed * STUDENTS + seat)
        await asyncio.sleep(chance.uniform(0, ARRIVAL_SECONDS))
        student, turns = await self.enter(), WORK_SECONDS // PAUSE_SECONDS
        upload_turn = chance.randrange(turns) if seat < UPLOADERS else None
        unseen = dict(self.assets)
        for turn in range(turns):
            await asyncio.sleep(chance.uniform(0.5, 1.5) * PAUSE_SECONDS)
            wanders = seat >= STUDENTS - WANDERERS and chance.random() < 0.25
            if turn == upload_turn or wanders:
                page = chance.choice(OTHER_PAGES) if wanders else "Data"
                self.seconds["Another page"].append(await student.open(page))
                # Plotly's bundle comes with the first page that draws a chart.
                needed = [*unseen.pop(page, []), *(unseen.pop("Predictors", []) if page != "Data" else [])]
                await asyncio.to_thread(student.fetch, needed)
                if not wanders:
                    self.seconds["A 1 MB upload"].append(await student.upload(self.small_file))
                self.seconds["Another page"].append(await student.open("Lab"))
            else:
                self.seconds["A drop"].append(await self.drop(student, chance))

    async def cpu_per_drop(self) -> float:
        chance, start = random.Random(self.seed), self.cpu_seconds()
        for student in self.students[UPLOADERS:]:
            await self.drop(student, chance)
        return 1000 * (self.cpu_seconds() - start) / len(self.students[UPLOADERS:])

    async def large_uploads(self) -> str:
        """Several files at the size limit at the same moment, while the others go on dropping."""
        senders, others = self.students[-LARGE_UPLOADS:], self.students[UPLOADERS:-WANDERERS]
        for student in senders:
            await student.open("Data")
        uploads = asyncio.gather(*(student.upload(self.large_file) for student in senders))
        chance = random.Random(self.seed)
        while not uploads.done():
            self.seconds["A drop during the large uploads"].append(await self.drop(chance.choice(others), chance))
            await asyncio.sleep(0.05)
        await uploads
        refused = sum(any("too little memory" in warning for warning in student.warnings) for student in senders)
        return f"{LARGE_UPLOADS - refused} read, {refused} politely refused"

    async def warm_the_reader(self) -> None:
        student = Student(self.server, "")
        await student.arrive()
        await student.open("Data")
        await student.upload(self.small_file)
        await student.socket.close()

    async def lecture(self) -> dict[str, list[float | str]]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(STUDENTS))
        await self.warm_the_reader()
        facts: dict[str, float | str] = {"Memory before, MB": self.megabytes()}
        start, cpu = time.perf_counter(), self.cpu_seconds()
        await asyncio.gather(*map(self.attend, range(STUDENTS)))
        facts["Share of the core used, %"] = 100 * (self.cpu_seconds() - cpu) / (time.perf_counter() - start)
        facts["Peak memory, MB"] = self.megabytes("VmHWM")
        facts["Server CPU for a drop, ms"] = await self.cpu_per_drop()
        size = len(self.large_file) / MEGABYTE
        facts[f"Then {LARGE_UPLOADS} uploads of {size:.1f} MB at once"] = await self.large_uploads()
        facts["Peak memory with those, MB"] = self.megabytes("VmHWM")
        await asyncio.gather(*(student.socket.close() for student in self.students))
        await asyncio.sleep(LEAVE_SECONDS)
        facts[f"Memory {LEAVE_SECONDS} s after all have left, MB"] = self.megabytes()
        errors = [error for student in self.students for error in student.errors]
        errors += re.findall(r"(?:Traceback|Unexpected).*(?:\n .*)*\n.*", self.server.log())
        print(*set(errors), sep="\n")
        facts["Errors"] = str(len(errors))
        return {name: [value] for name, value in facts.items()}


@contextmanager
def on_one_core() -> Iterator[Server]:
    """A server that has one core, while this process keeps to the others."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {min(cores)})  # the server inherits this
    try:
        with serve() as server:
            os.sched_setaffinity(0, cores - {min(cores)} or cores)
            yield server
    finally:
        os.sched_setaffinity(0, cores)


def run(seed: int) -> None:
    with on_one_core() as server:
        hall = Hall(server, seed)
        facts = asyncio.run(hall.lecture())
    waits = {
        name: [f"{len(times):,}", *(1000 * t for t in (statistics.median(times), percentile(times, 0.95), max(times)))]
        for name, times in hall.seconds.items()
    }
    print_table(
        f"{STUDENTS} students: time to the answer, ms", ["count", "median", "95th percentile", "slowest"], waits
    )
    print_table("The server", [""], facts)
