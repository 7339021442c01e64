"""The first release, to measure beside: machines differ, ratios much less."""

import io
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.harness import ROOT

COMMIT = "e1b8029"
ADDED_SINCE = ("uvloop", "httptools")  # it did not install them, and Streamlit would use them unasked
COMMAND = [sys.executable, "-m", "regression_ui.server.command", "--server.address=127.0.0.1"]


@contextmanager
def first_release() -> Iterator[Path]:
    archive = subprocess.run(["git", "archive", "--format=zip", COMMIT], cwd=ROOT, capture_output=True, check=True)
    with tempfile.TemporaryDirectory() as folder:
        zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder)
        for name in ADDED_SINCE:
            Path(folder, f"{name}.py").write_text("raise ModuleNotFoundError", encoding="ascii")
        yield Path(folder)
