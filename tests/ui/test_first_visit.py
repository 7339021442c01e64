import asyncio
import gzip
import re

import pyarrow as pa
import pytest

from regression_ui.server import bundle
from regression_ui.server.first_visit import QuickFirstVisit
from regression_ui.state.address import PAGE_NAMES

SCRIPT = bundle.script_of("BidiComponent")


def get(path, encoding=b"gzip, deflate", base=""):
    """The body of the middleware's own answer, or None if it left the request to Streamlit."""
    sent = []

    async def keep(message, *_):
        sent.append(message)

    scope = {"type": "http", "method": "GET", "path": path, "headers": [(b"accept-encoding", encoding)]}
    asyncio.run(QuickFirstVisit(keep, base)(scope, None, keep))
    return sent[-1].get("body")


@pytest.mark.parametrize("base", ["", "course/lab"])
def test_a_script_arrives_compressed_and_whole(base):
    content = get(f"/{base}/{SCRIPT}".replace("//", "/"), base=base)
    assert gzip.decompress(content) == (bundle.ROOT / SCRIPT).read_bytes()


@pytest.mark.parametrize("path", ["/static/js/../../../config.js", "/static/js/absent.js", "/_stcore/health"])
def test_other_addresses_are_left_to_streamlit(path):
    assert get(path) is None


def test_a_script_comes_in_the_best_form_that_the_browser_takes():
    whole = (bundle.ROOT / SCRIPT).read_bytes()
    assert get(f"/{SCRIPT}", b"identity") == whole
    assert pa.decompress(get(f"/{SCRIPT}", b"gzip, deflate, br"), len(whole), "brotli", asbytes=True) == whole


@pytest.mark.parametrize("name", ["", *PAGE_NAMES])
def test_a_page_fetches_ahead_only_files_that_exist_and_plotly_only_if_it_opens_on_a_chart(name):
    ahead = re.findall(r'"href": "(.*?)"', get(f"/{name}").decode())
    assert SCRIPT in ahead and all((bundle.ROOT / address).is_file() for address in ahead)
    assert (bundle.script_of(bundle.CHARTS) in ahead) == (name in ("predictors", "checks", "report"))
