"""What a student does on any page. Each step waits for its own effect."""

import time

from playwright.sync_api import expect

from tests.harness import PATIENCE_MS, menu_link, settle

STORED_TEXTS = """async (name) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    if (!(await indexedDB.databases()).length) return {};
    const database = await done(indexedDB.open("regression-lab"));
    const rows = await done(database.transaction(name).objectStore(name).getAll());
    database.close();
    return Object.fromEntries(rows.map(({ id, text }) => [id, text ?? ""]));
}"""


def run_ends(page):
    """Once something of a run is in view. Until its end the last screen's elements may stand beside the new ones."""
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")


def go_to(page, name):
    menu_link(page, name).click()
    expect(page).to_have_title(f"{name} · Regression Lab")
    settle(page)


def press(page, name, role="button"):
    page.get_by_role(role, name=name).click()
    settle(page)


def open_tab(page, name):
    tab = page.get_by_role("tab", name=name, exact=True)
    tab.click()
    expect(tab).to_have_attribute("aria-selected", "true")
    settle(page)


def open_list(page, label):
    """A list closes on a scroll, which the browser reports a frame late."""
    field = page.get_by_role("combobox", name=label, exact=True)
    field.evaluate("field => field.scrollIntoView({block: 'center'})")
    page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
    field.click()


def choose(page, label, option):
    open_list(page, label)
    page.get_by_role("option", name=option, exact=True).click()
    settle(page)


def reveal(page):
    """A lesson's answer."""
    page.get_by_text("What do you think?").wait_for()
    run_ends(page)
    page.get_by_role("button", name="I am not sure").click()
    expect(page.locator(".lesson-formulas")).to_be_visible()
    settle(page)


def expect_no_sideways_scroll(page, selector='[data-testid="stMain"]'):
    fits = "query => [...document.querySelectorAll(query)].every(each => each.scrollWidth <= each.clientWidth + 1)"
    page.wait_for_function(fits, arg=selector)


def once_stored(page, store, key="", words=""):
    """The text of a row whose id starts with `key`, once it holds these words. A reload before that would lose it."""
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while time.monotonic() < deadline:
        for name, text in page.evaluate(STORED_TEXTS, store).items():
            if name.startswith(key) and words in text:
                return text
        page.wait_for_timeout(50)
    raise AssertionError(f"The browser's {store} never held {key!r} with {words!r}.")
