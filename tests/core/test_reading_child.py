"""The child process where it differs on macOS and Windows, with their answers mocked."""

import io
import pickle
import sys
from concurrent.futures import Future
from types import SimpleNamespace
from unittest.mock import Mock

import psutil
import pytest

from regression_core import RegressionError, read_table
from regression_core.data.reading import child, isolation
from regression_core.data.reading.size import TooLarge, always_room
from tests import files


@pytest.mark.parametrize(("platform", "limits"), [("linux", ["core", "data"]), ("darwin", ["core"]), ("win32", [])])
def test_the_child_sets_only_the_limits_that_its_system_has(platform, limits, monkeypatch):
    resource = Mock(RLIMIT_CORE="core", RLIMIT_DATA="data")
    monkeypatch.setitem(sys.modules, "resource", resource if limits else None)
    request = ({"memory": 1, "cells": 1, "text": 1000}, "sheet_names", files.xlsx_sheets({"One": []}), "xlsx")
    stdin, stdout = (SimpleNamespace(buffer=io.BytesIO(content)) for content in (pickle.dumps(request), b""))
    monkeypatch.setattr(child, "sys", SimpleNamespace(platform=platform, stdin=stdin, stdout=stdout))
    child.main()
    stdout.buffer.seek(0)
    assert [pickle.load(stdout.buffer) for _ in range(2)][1] == (None, ["One"])
    assert [call.args[0] for call in resource.setrlimit.call_args_list] == limits


def process(megabytes, children=()):
    memory = SimpleNamespace(rss=megabytes * isolation.MEGABYTE)
    return Mock(memory_info=lambda: memory, cpu_times=lambda: (0, 0), children=lambda: children)


@pytest.mark.parametrize(("platform", "watched"), [("darwin", process(700)), ("win32", process(3, [process(700)]))])
def test_the_parent_ends_a_child_that_grows_even_behind_a_launcher(platform, watched, monkeypatch):
    monkeypatch.setattr(isolation, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(isolation, "_running", {})
    monkeypatch.setattr(isolation, "CLOCK_SECONDS", 5)
    monkeypatch.setattr(psutil, "Process", lambda _: watched)
    with pytest.raises(TooLarge):
        isolation._watch(0, Future(), 0, always_room, TooLarge())


def test_a_child_that_cannot_be_measured_is_still_read(monkeypatch):
    monkeypatch.setattr(psutil.Process, "cpu_times", Mock(side_effect=psutil.AccessDenied))
    assert read_table(files.sav()).frame.shape == (8, 3) and not isolation.bytes_in_use()


def test_a_child_that_waits_without_end_is_ended(monkeypatch, tmp_path):
    (tmp_path / "pyreadstat.py").write_text("import time\ntime.sleep(60)")
    content = files.sav()
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(isolation, "CLOCK_SECONDS", 0.3)
    with pytest.raises(RegressionError, match="too long"):
        read_table(content)
