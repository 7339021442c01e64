"""One record of a student's work, and the ways to carry it: a link, the browser's copy and a saved file."""

from regression_core.record.history import History
from regression_core.record.record import OwnData, Record, Source, View
from regression_core.record.saved_file import open_saved, saved_bytes
from regression_core.record.work import Work

__all__ = ["History", "OwnData", "Record", "Source", "View", "Work", "open_saved", "saved_bytes"]
