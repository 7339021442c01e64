import pytest

from regression_ui.server import memory


@pytest.fixture(autouse=True)
def ample_memory(monkeypatch):
    """Under AppTest the app lives in the test process, whose size depends on the tests that ran before."""
    monkeypatch.setattr(memory, "BUDGET", 64 * 1024 * memory.MEGABYTE)
