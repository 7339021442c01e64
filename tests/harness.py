"""A real server and a real browser, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import expect, sync_playwright

ROOT = Path(__file__).parents[1]
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True, "device_scale_factor": 2}
PATIENCE_MS = 30_000

expect.set_options(timeout=PATIENCE_MS)


@dataclass
class Server:
    url: str
    port: int
    process: subprocess.Popen
    log_path: Path

    def log(self):
        return self.log_path.read_text(encoding="utf-8", errors="replace")


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serve(script=ROOT / "app.py", *, port=None, base_path="", options=(), command=None, cwd=ROOT):
    """Start the app on a loopback port, and stop it afterwards."""
    port = port or free_port()
    url = f"http://127.0.0.1:{port}/{base_path}".rstrip("/")
    command = command or [sys.executable, "-m", "streamlit", "run", str(script), "--server.address=127.0.0.1"]
    flags = [f"--server.port={port}", "--server.headless=true", f"--server.baseUrlPath={base_path}", *options]
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        log_path = Path(folder, "server.log")
        with log_path.open("wb") as log:
            process = subprocess.Popen([*command, *flags], cwd=cwd, stdout=log, stderr=subprocess.STDOUT)
        server = Server(url, port, process, log_path)
        try:
            _wait_until_up(server)
            yield server
        finally:
            process.kill()
            process.wait()


def _wait_until_up(server):
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    deadline = time.monotonic() + 90
    while time.monotonic() < deadline and server.process.poll() is None:
        try:
            direct.open(f"{server.url}/_stcore/health", timeout=2).close()
            return
        except OSError:
            time.sleep(0.1)
    raise RuntimeError(f"The server did not start:\n{server.log()}")


def find_chromium():
    """The browser named in CHROMIUM, else one on PATH. None leaves it to Playwright's own."""
    on_path = map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))
    return os.environ.get("CHROMIUM") or next(filter(None, on_path), None)


@contextmanager
def chromium():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=find_chromium())
        try:
            yield browser
        finally:
            browser.close()


def menu_link(page, name):
    """A page's link in the menu, after opening the group that holds it."""
    if name in ("Predictors", "Checks", "Report"):
        page.get_by_role("button", name="Analyse").click()
    return page.locator(".st-key-menu").get_by_role("link", name=name, exact=True)


def settle(page):
    """Wait until Streamlit has finished a run and has stayed idle for a moment."""
    page.wait_for_function(
        """start => {
            const app = document.querySelector('[data-testid="stApp"]');
            const idle = app?.dataset.testScriptState === "notRunning"
                && app.dataset.testConnectionState === "CONNECTED"
                && document.querySelector('[data-testid="stElementContainer"]')
                && !document.querySelector('[data-testid="stSkeleton"]');
            if (!idle || window.idleFor !== start) [window.idleFor, window.idleSince] = [start, performance.now()];
            return performance.now() - window.idleSince > 300;
        }""",
        arg=time.monotonic(),
        polling=25,
    )
