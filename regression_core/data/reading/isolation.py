"""Runs child.py on a file, through pipes, and ends it when it takes too much time or memory."""

import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from regression_core.data.reading.formats import DAMAGED, NO_WORKBOOK, PROTECTED, WORKBOOKS
from regression_core.data.reading.size import FAR_CELL, SAVE_LESS, CheckRoom, TooLarge
from regression_core.errors import RegressionError

MEGABYTE = 1024 * 1024
MOST_BYTES = 640 * MEGABYTE  # a workbook takes up to 100 bytes a cell while it loads
STEP_BYTES = 40 * MEGABYTE  # room is asked for this much at a time
SECONDS, SECONDS_PER_MEGABYTE = 8, 4  # of processor time, which a busy server does not stretch
WATCH_SECONDS = 0.01

_running: set[psutil.Process] = set()


def bytes_in_use() -> int:
    """By the files that are being read now."""
    total = 0
    for process in list(_running):
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total


class Child:
    def __init__(self, process: subprocess.Popen[bytes], kind: str, size: int) -> None:
        self._process, self._kind, self._size = process, kind, size
        self._refusal: RegressionError | None = None

    def ask(self, *request: object) -> Iterator[Any]:
        """The parts of the answer, which must all be taken before the next request."""
        assert self._process.stdin
        with suppress(OSError):  # it has ended, and its last words say why
            pickle.dump(request, self._process.stdin)
            self._process.stdin.flush()
        while (message := self.receive())[0] == "part":
            yield message[1]

    def receive(self) -> tuple[str, Any]:
        assert self._process.stdout
        try:
            status, value = pickle.load(self._process.stdout)
        except (EOFError, pickle.UnpicklingError):
            # Rust stops without a word only when memory is refused; C does so for any reason.
            status, value = "failure", "MemoryError" if self._kind in WORKBOOKS else ""
        if status != "failure":
            return status, value
        if self._refusal or value == "MemoryError":
            raise self._refusal or self._too_large()
        raise RegressionError({"PasswordError": PROTECTED, "NoWorkbookError": NO_WORKBOOK}.get(value, DAMAGED))

    def watch(self, process_id: int, check_room: CheckRoom, done: threading.Event) -> None:
        """The size of a compressed file says little about the memory it needs, so room is asked for as it grows."""
        granted, seconds = STEP_BYTES, SECONDS + SECONDS_PER_MEGABYTE * self._size / MEGABYTE
        with suppress(psutil.NoSuchProcess):
            _running.add(process := psutil.Process(process_id))
            try:
                while not done.wait(WATCH_SECONDS):
                    if sum(process.cpu_times()[:2]) > seconds:
                        raise RegressionError(f"This file takes too long to read, and may be damaged. {SAVE_LESS}")
                    if (used := process.memory_info().rss) > granted:
                        process.suspend()
                        self._ask_for_more(used, check_room)
                        granted = used + STEP_BYTES
                        process.resume()
            except RegressionError as error:
                self._refusal = error
            finally:
                _running.discard(process)
                process.kill()

    def _ask_for_more(self, used: int, check_room: CheckRoom) -> None:
        if used > MOST_BYTES:
            raise self._too_large()
        try:
            check_room(STEP_BYTES)
        except RegressionError:
            if self._kind in WORKBOOKS and used > STEP_BYTES + 500 * self._size:  # far more than its cells explain
                raise self._too_large() from None
            raise

    def _too_large(self) -> TooLarge:
        advice = FAR_CELL if self._kind in WORKBOOKS else SAVE_LESS
        return TooLarge(f"This file is too large once it is unpacked. {advice}")


@contextmanager
def child_for(content: bytes, kind: str, check_room: CheckRoom) -> Iterator[Child]:
    """Not multiprocessing, which would run the caller's own script again on Windows and macOS."""
    check_room(STEP_BYTES + len(content))
    # -P keeps this folder's numbers.py from hiding Python's own.
    command = [sys.executable, "-P", str(Path(__file__).with_name("child.py")), str(MOST_BYTES)]
    settings = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path)), "OPENBLAS_NUM_THREADS": "1"}
    pipe, done = subprocess.PIPE, threading.Event()
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env=settings) as process:
        try:
            child = Child(process, kind, len(content))
            _, process_id = child.receive()  # on Windows, `process` may be only a launcher
            threading.Thread(target=child.watch, args=(process_id, check_room, done), daemon=True).start()
            list(child.ask(kind, content))
            yield child
        finally:
            done.set()
            process.kill()
            assert process.stdin
            with suppress(OSError):  # it may hold bytes that the child never took
                process.stdin.close()
