"""A full lecture hall against one core, and a quarter of one. Needs Linux, and talks only to servers that it starts."""

import asyncio
import gc
import os
import random
import re
import statistics
import subprocess
import sys
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlsplit

import psutil

from benchmarks.cap import Peak, capped
from benchmarks.common import csv_of, print_table
from benchmarks.gestures import percentile
from benchmarks.release import first_release
from benchmarks.student import Student
from tests.harness import DESKTOP, Server, chromium, menu_link, settle
from tests.stage import PENGUINS

STUDENTS, QUARTER_CORE_STUDENTS = 400, (50, 75, 100)
UPLOADERS, WANDERERS = 0.05, 0.2  # of the students
ARRIVAL_SECONDS, WORK_SECONDS, PAUSE_SECONDS = 30, 60, 5
SLOWEST_SECONDS = 0.5  # for 95% of drops
CPU_ROUNDS = 5
# The first release's own benchmark, which has 200 students, for as long as this one.
FIRST_RELEASE = f"""
import gc, sys, benchmarks.load as load
one_round = load.Hall.cpu_per_drop
async def rounds(hall):
    return sum([await one_round(hall) for hall.seed in range({CPU_ROUNDS})]) / {CPU_ROUNDS}
load.Hall.cpu_per_drop, load.WORK_SECONDS, load.LARGE_UPLOADS, load.LEAVE_SECONDS = rounds, {WORK_SECONDS}, 1, 0
gc.disable()
load.run(int(sys.argv[1]))
"""
OTHER_PAGES = ("Predictors", "Checks", "Report", "Learn", "Practice", "Data")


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
    def __init__(self, server: Server, seed: int, size: int, fetched: dict[str, list[str]]) -> None:
        self.server, self.seed, self.size, self.assets = server, seed, size, fetched
        self.process = psutil.Process(server.process.pid)
        self.students: list[Student] = []
        self.seconds: dict[str, list[float]] = defaultdict(list)
        self.small_file = csv_of(9_000, 20, seed)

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
        chance = random.Random(self.seed * self.size + seat)
        await asyncio.sleep(chance.uniform(0, ARRIVAL_SECONDS))
        student, turns = await self.enter(), WORK_SECONDS // PAUSE_SECONDS
        upload_turn = chance.randrange(turns) if seat < UPLOADERS * self.size else None
        unseen = dict(self.assets)
        for turn in range(turns):
            await asyncio.sleep(chance.uniform(0.5, 1.5) * PAUSE_SECONDS)
            wanders = seat >= (1 - WANDERERS) * self.size and chance.random() < 0.25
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
        on_example = [student for student in self.students if student.answer["source"]]
        for student in on_example * CPU_ROUNDS:
            await self.drop(student, chance)
        return 1000 * (self.cpu_seconds() - start) / len(on_example) / CPU_ROUNDS

    async def warm_the_reader(self) -> None:
        student = Student(self.server, "")
        await student.arrive()
        await student.open("Data")
        await student.upload(self.small_file)
        await student.socket.close()

    async def lecture(self) -> dict[str, float | str]:
        asyncio.get_running_loop().set_default_executor(ThreadPoolExecutor(self.size))
        await self.warm_the_reader()
        start, cpu = time.perf_counter(), self.cpu_seconds()
        await asyncio.gather(*map(self.attend, range(self.size)))
        share = 100 * (self.cpu_seconds() - cpu) / (time.perf_counter() - start)
        facts: dict[str, float | str] = {"Share of a core used, %": share}
        for name, times in self.seconds.items():
            facts[f"{name}: median, ms"] = 1000 * statistics.median(times)
            facts[f"{name}: 95th percentile, ms"] = 1000 * percentile(times, 0.95)
        facts["Server CPU for a drop, ms"] = await self.cpu_per_drop()
        await asyncio.gather(*(student.socket.close() for student in self.students))
        errors = [error for student in self.students for error in student.errors]
        errors += re.findall(r"(?:Traceback|Unexpected).*(?:\n .*)*\n.*", self.server.log())
        print(*set(errors), sep="\n", end="")
        return facts | {"Errors": str(len(errors))}


def ration(process: psutil.Process, share: float, done: threading.Event) -> None:
    """Lets it run for this share of each tenth of a second."""
    while share < 1 and not done.wait(0.1 * share):
        process.suspend()
        time.sleep(0.1 * (1 - share))
        process.resume()


@contextmanager
def on_one_core() -> Iterator[tuple[Server, Peak]]:
    """A capped server on one core, with this process on the others."""
    cores = os.sched_getaffinity(0)
    gc.disable()  # its pauses, a quarter of a second here, would count as the server's
    os.sched_setaffinity(0, {min(cores)})  # the server inherits this
    try:
        with capped() as serving:
            os.sched_setaffinity(0, cores - {min(cores)} or cores)
            yield serving
    finally:
        gc.enable()
        os.sched_setaffinity(0, cores)


def measure(seed: int, size: int, share: float = 1) -> dict[str, float | str]:
    with on_one_core() as (server, peak):
        hall = Hall(server, seed, size, assets(server))
        threading.Thread(target=ration, args=(hall.process, share, peak.done), daemon=True).start()
        return asyncio.run(hall.lecture()) | {"Most memory, MB": peak.megabytes}


def show(title: str, facts: dict[str, float | str]) -> None:
    print_table(title, [""], {name: [value] for name, value in facts.items()})


def run(seed: int) -> None:
    show(f"{STUDENTS} students on one core", measure(seed, STUDENTS))
    print("\nThe first release:", flush=True)
    with first_release() as folder:
        subprocess.run([sys.executable, "-c", FIRST_RELEASE, str(seed)], cwd=folder, check=True)
    for size in QUARTER_CORE_STUDENTS:
        show(f"{size} students on a quarter of a core", facts := measure(seed, size, 0.25))
        if float(facts["A drop: 95th percentile, ms"]) > 1000 * SLOWEST_SECONDS:
            break
