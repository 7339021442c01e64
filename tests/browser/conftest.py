from urllib.parse import urlsplit

import pytest

from regression_ui.widgets.guard import APOLOGY
from tests.harness import DESKTOP, PATIENCE_MS, chromium, serve, settle


@pytest.fixture(scope="session")
def server():
    with serve() as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium() as launched:
        yield launched


@pytest.fixture
def visit(server, browser):
    """Opens an address as a new visitor. Afterwards: no script error, no traceback, no request to another host."""
    pages, faults = [], []
    logged_before = len(server.log())

    def note_request(request):
        url = urlsplit(request.url)
        if url.scheme in ("http", "https") and url.hostname != "127.0.0.1":
            faults.append(f"request to {request.url}")

    def open_page(address="/", device=DESKTOP, before=None, **options):
        page = browser.new_context(**(device | options)).new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: faults.append(f"{error}\n{error.stack}"))
        page.on("request", note_request)
        pages.append(page)
        if before:
            before(page)
        page.goto(address if address.startswith("http") else server.url + address)
        settle(page)
        return page

    yield open_page
    for page in pages:
        if not page.is_closed():
            broken = page.get_by_text(APOLOGY).or_(page.get_by_test_id("stException"))
            faults += broken.all_inner_texts()
        page.context.close()
    log = server.log()[logged_before:]
    assert not faults, log
    assert "Unexpected" not in log and "Traceback" not in log, log
