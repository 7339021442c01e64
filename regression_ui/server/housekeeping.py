"""Set-up and housekeeping for the whole server process."""

import threading
import time
from collections.abc import Callable

from regression_core import room
from regression_core.record.sources import TableAbsent
from regression_ui.server import internals, memory, receiving, shared, thrift

TIDY_EVERY_SECONDS = 15
# Giving memory back stops a full hall for a third of a second, so a busy server first lets this much pile up.
BUSY_SHARE_OF_CORE, MOST_GROWTH = 0.1, 64 * memory.MEGABYTE
CHORES: list[Callable[[], None]] = [shared.forget_unused]  # of other parts of the app, done at each tidying
_once = threading.Lock()


def prepare() -> None:
    if not _once.acquire(blocking=False):  # never released: of a hall that arrives at once, one does this
        return
    receiving.install()
    internals.end_callbacks_quietly_on(TableAbsent)  # the run must go on, to fetch the table
    internals.keep_urgent_fragments_from_waiting()
    memory.keep_heaps_small()
    if internals.is_served():
        thrift.install()
        room.set_rule(memory.room_for)
        remove_downloads = internals.take_over_download_removal()
        threading.Thread(target=_keep_tidy, args=(remove_downloads,), name="tidy", daemon=True).start()


def _keep_tidy(remove_downloads: Callable[[], None]) -> None:
    tidied = memory.in_use()
    while True:
        worked = time.process_time()
        time.sleep(TIDY_EVERY_SECONDS)
        is_busy = time.process_time() - worked > BUSY_SHARE_OF_CORE * TIDY_EVERY_SECONDS
        internals.end_expired_visits()
        remove_downloads()
        for chore in CHORES:
            chore()
        if not is_busy or memory.in_use() > tidied + MOST_GROWTH:
            memory.give_back()
            tidied = memory.in_use()
        memory.make_room(memory.HEADROOM)  # small things never ask for room, so some is kept free
