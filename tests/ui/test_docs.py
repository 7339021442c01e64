"""The manual's links and examples work."""

import re
from urllib.parse import parse_qs, urlsplit

import pytest

from regression_core.record import fields
from regression_ui.state.workspace import Workspace
from tests.harness import ROOT

PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


@pytest.mark.parametrize("url", re.findall(r"\((http://localhost:8501/\?\S+)\)", PAGES[ROOT / "docs/lecturing.md"]))
def test_the_demonstrations_links_open_the_model_they_name(url):
    params = parse_qs(urlsplit(url).query)
    assert [term.predictor for term in Workspace(fields.from_link(params)).work.fit().terms] == params["x"]


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_between_pages_lead_somewhere(path):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", PAGES[path]):
        file = (path.parent / target).resolve() if target else path
        assert file.exists(), target
        headings = re.findall(r"^#+ (.*)", PAGES.get(file, ""), re.MULTILINE)
        assert not anchor or anchor in {re.sub(r"[^\w -]", "", title).lower().replace(" ", "-") for title in headings}


def test_the_api_example_runs():
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGES[ROOT / "docs/api.md"], re.DOTALL)[1], names)
    assert (names["model"].n, names["step"].df_change) == (342, 2)


@pytest.mark.parametrize("page", ["predictors", "checks", "report"])
def test_the_calls_behind_a_page_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(re.search(r"```python\n(.*?)```", PAGES[ROOT / f"docs/{page}.md"], re.DOTALL)[1], names)
    assert names["model"].n in (30, 342)
