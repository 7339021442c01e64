"""What the styles must avoid for Safari's sake."""

from tests.harness import ROOT

SOURCES = {
    str(path.relative_to(ROOT)): path.read_text(encoding="utf-8")
    for folder in ("regression_ui", "pages")
    for path in (ROOT / folder).rglob("*")
    if path.suffix in (".css", ".js", ".html", ".jinja", ".py")
}


def test_no_colour_needs_safari_17_5():
    """Give the colour its two forms in theme.COLOURS, and use it as var(--name)."""
    assert [name for name, source in SOURCES.items() if "light-dark(" in source] == []
