"""A server that is killed when it passes its memory, as a container would be. Needs Linux."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil

from benchmarks.release import COMMAND
from tests.harness import Server, serve

CAP_MEGABYTES = 690


class Peak(threading.Thread):
    """The most memory that the server and its child processes have taken together."""

    def __init__(self, server: Server) -> None:
        super().__init__(daemon=True)
        self.process, self.megabytes, self.done = psutil.Process(server.process.pid), 0.0, threading.Event()

    def run(self) -> None:
        while not self.done.wait(0.02) and self.megabytes <= CAP_MEGABYTES:
            with suppress(psutil.NoSuchProcess, OSError, StopIteration):
                # For an instant, a child that has not started yet reports its parent's memory.
                children = [child for child in self.process.children() if "-P" in child.cmdline()]
                used = sum(process.memory_info().rss for process in (self.process, *children))
                self.megabytes = max(self.megabytes, used / 2**20, self._highest_ever())
        if self.megabytes > CAP_MEGABYTES:
            print(f"The server took {self.megabytes:.0f} MB, and is killed.", flush=True)
            self.process.kill()

    def _highest_ever(self) -> float:
        """The kernel's own record, which misses no peak between two looks."""
        status = Path(f"/proc/{self.process.pid}/status").read_text(encoding="ascii").splitlines()
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1024


@contextmanager
def capped() -> Iterator[tuple[Server, Peak]]:
    with serve(command=COMMAND) as server:
        (peak := Peak(server)).start()
        try:
            yield server, peak
        finally:
            peak.done.set()
