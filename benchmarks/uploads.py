"""A class uploads the same SPSS survey at once. Talks only to a server that it starts on loopback."""

import asyncio
import random

import numpy as np
import pandas as pd

from benchmarks.cap import capped
from benchmarks.common import print_table
from benchmarks.student import Student
from tests import files
from tests.harness import Server

STUDENTS, ARRIVAL_SECONDS, ROWS, COLUMNS = 30, 20, 15_000, 250


async def attend(server: Server, content: bytes, delay: float) -> tuple[Student, float]:
    student = Student(server, "")
    await student.arrive()
    await student.open("Data")
    await asyncio.sleep(delay)
    seconds = await student.upload(content)
    await student.open("Lab")
    return student, seconds


async def lesson(server: Server, content: bytes, chance: random.Random) -> dict[str, list[float | str]]:
    arrivals = (attend(server, content, chance.uniform(0, ARRIVAL_SECONDS)) for _ in range(STUDENTS))
    students, waits = zip(*await asyncio.gather(*arrivals), strict=True)
    inside = [student for student in students if len(student.answer["variables"]) == COLUMNS]
    drops = await asyncio.gather(*(student.drop("q7") for student in inside))
    return {
        "Students in the Lab with their file": [f"{len(inside)} of {STUDENTS}"],
        "Longest wait for the file, s": [max(waits)],
        "Longest wait when all then drop a chip at once, s": [max(drops)],
        "Errors and refusals": [str(sum(len(student.errors + student.warnings) for student in students))],
    }


def run(seed: int) -> None:
    answers = np.random.default_rng(seed).integers(1, 8, (ROWS, COLUMNS))
    content = files.sav(pd.DataFrame(answers, dtype=float).add_prefix("q"), row_compress=True)
    with capped() as (server, peak):
        rows = asyncio.run(lesson(server, content, random.Random(seed)))
    title = f"{STUDENTS} uploads of {len(content) / 1e6:.1f} MB in {ARRIVAL_SECONDS} s"
    print_table(title, ["Measured"], rows | {"Most memory, with child processes, MB": [peak.megabytes]})
