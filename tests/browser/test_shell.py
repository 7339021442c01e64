"""What surrounds every page: the theme, the name, the menu and the frame of a course page."""

import pytest
from playwright.sync_api import expect

LIGHT_TOTAL, DARK_TOTAL = "rgb(0, 120, 90)", "rgb(63, 207, 164)"


def test_colours_follow_the_system_while_the_page_is_open(visit):
    page = visit(color_scheme="dark")
    expect(page.get_by_test_id("ss-total")).to_have_css("color", DARK_TOTAL)
    page.emulate_media(color_scheme="light")
    expect(page.get_by_test_id("ss-total")).to_have_css("color", LIGHT_TOTAL)


@pytest.mark.parametrize(("system", "asked", "colour"), [("light", "dark", DARK_TOTAL), ("dark", "light", LIGHT_TOTAL)])
def test_colours_follow_the_theme_that_a_link_asks_for(visit, system, asked, colour):
    page = visit(f"/?embed=true&embed_options={asked}_theme", color_scheme=system)
    expect(page.get_by_test_id("ss-total")).to_have_css("color", colour)
