"""Runs child.py on a file, through pipes, and ends it when it takes too much time or memory."""

import os
import pickle
import subprocess
import sys
import time
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from regression_core.data.reading.formats import DAMAGED, NO_WORKBOOK, PROTECTED, WORKBOOKS
from regression_core.data.reading.size import FAR_CELL, MAX_TEXT_BYTES, SAVE_LESS, CheckRoom, TooLarge, check_table
from regression_core.errors import RegressionError
from regression_core.limits import MAX_CELLS, MAX_ROWS

MEGABYTE = 1024 * 1024
MOST_BYTES = 640 * MEGABYTE  # a workbook takes up to 100 bytes a cell while it loads
STEP_BYTES = 40 * MEGABYTE  # room is asked for this much at a time
SECONDS, SECONDS_PER_MEGABYTE = 8, 4  # of processor time, which a busy server does not stretch
CLOCK_SECONDS = 300  # for a child that waits and uses none, as behind a crash dialog on Windows

_running: dict[int, psutil.Process] = {}


def bytes_in_use() -> int:
    """By the files that are being read now."""
    total = 0
    for process in list(_running.values()):
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total


def in_child(function: str, content: bytes, kind: str, *arguments: object, check_room: CheckRoom) -> Any:
    """Calls a function of child.py. On Windows and macOS, multiprocessing would run the caller's script again."""
    check_room(STEP_BYTES + len(content))
    advice = FAR_CELL if kind in WORKBOOKS else SAVE_LESS
    too_large = TooLarge(f"This file is too large once it is unpacked. {advice}")
    # -P keeps this folder's numbers.py from hiding Python's own.
    command = [sys.executable, "-P", str(Path(__file__).with_name("child.py"))]
    settings = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    limits = {"memory": MOST_BYTES, "rows": MAX_ROWS, "cells": MAX_CELLS, "text": MAX_TEXT_BYTES}
    pipe = subprocess.PIPE
    child = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=settings)
    with child, ThreadPoolExecutor(1) as thread:
        try:
            talk = thread.submit(_talk, child, (limits, function, content, kind, *arguments), check_room)
            _watch(child.pid, talk, len(content), check_room, too_large)
            failure, answer = talk.result()
        except (EOFError, pickle.UnpicklingError):
            # Rust stops without a word only when memory is refused; C does so for any reason.
            raise too_large if kind in WORKBOOKS else RegressionError(DAMAGED) from None
        finally:
            child.kill()
            with suppress(KeyError, psutil.Error):
                _running.pop(child.pid).kill()  # on Windows, that can be another process
    if failure == "MemoryError":
        rows, columns = answer or (0, 0)
        check_table(rows, columns, advice)
        raise too_large
    if failure:
        raise RegressionError({"PasswordError": PROTECTED, "NoWorkbookError": NO_WORKBOOK}.get(failure, DAMAGED))
    return answer


def _talk(child: subprocess.Popen[bytes], request: object, check_room: CheckRoom) -> Any:
    """The child reads all before it writes, so neither pipe can block the other."""
    assert child.stdin and child.stdout
    with suppress(OSError), child.stdin:  # it has ended already
        pickle.dump(request, child.stdin)
    check_room(2 * pickle.load(child.stdout))
    return pickle.load(child.stdout)


def _watch(process_id: int, talk: Future[Any], size: int, check_room: CheckRoom, too_large: TooLarge) -> None:
    """The size of a compressed file says little about the memory it needs, so room is asked for as the child grows."""
    granted, seconds = STEP_BYTES, SECONDS + SECONDS_PER_MEGABYTE * size / MEGABYTE
    deadline = time.monotonic() + CLOCK_SECONDS
    too_slow = RegressionError(f"This file takes too long to read, and may be damaged. {SAVE_LESS}")
    while not wait([talk], timeout=0.01).done:
        if time.monotonic() > deadline:
            raise too_slow
        with suppress(psutil.Error):  # it is ending: macOS and Windows may then say AccessDenied
            process = psutil.Process(process_id)
            if sys.platform == "win32":  # in a virtual environment, python.exe only launches the real one
                process = max([process, *process.children()], key=lambda one: one.memory_info().rss)
            _running[process_id] = process
            if sum(process.cpu_times()[:2]) > seconds:
                raise too_slow
            if (used := process.memory_info().rss) > MOST_BYTES:
                raise too_large
            if used > granted:
                process.suspend()
                try:
                    check_room(STEP_BYTES)
                except RegressionError as error:  # waiting will not help a file that takes far more than it holds
                    raise too_large if used > 2 * STEP_BYTES + 500 * size else error from None
                granted = used + STEP_BYTES
                process.resume()
