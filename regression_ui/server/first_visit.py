"""A quick first visit on a slow network. Streamlit sends its scripts uncompressed, and asks for each one late."""

import json
import re
from functools import cache
from mimetypes import guess_type

import pyarrow as pa
from starlette.concurrency import run_in_threadpool
from starlette.datastructures import Headers
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from regression_ui.server import bundle

_EVERY_PAGE = ("Html", "BidiComponent", "Button", "PageLink")
_ANALYSIS = ("Selectbox", "Multiselect", bundle.CHARTS)
_FIRST_SCREEN = {
    "": (),
    "data": ("FileUploader",),
    "learn": (),
    "practice": ("TextInput",),
    "predictors": _ANALYSIS,
    "checks": _ANALYSIS,
    "report": _ANALYSIS,
}
_ASSET = re.compile(r"static/(?:js|css|media)/[\w.-]+\.(js|css|woff2)")
_CODECS = {"br": "brotli", "gzip": "gzip"}  # the best first. Browsers take Brotli only over HTTPS or from localhost.
_FOREVER = "public, immutable, max-age=31536000"  # a file's name holds a hash of its content
_ready: dict[tuple[str, str], bytes] = {}
_FONT = re.compile(r'<link\s+rel="preload"\s+href="([^"]+\.woff2)"[^>]*>')
# Once Streamlit's main script has run, the line is idle while it connects. Earlier, these would slow that script.
# Streamlit also asks for its icon font, 375 kB, at once. Without that the browser fetches it when a page shows an icon.
_FETCH_AHEAD = """<script>
const loadFont = document.fonts.load.bind(document.fonts);
document.fonts.load = async (font, ...rest) => (font.includes("Material Symbols") ? [] : loadFont(font, ...rest));
addEventListener("DOMContentLoaded", () => {
  const each = { crossOrigin: "", fetchPriority: "low" };
  for (const link of %s) document.head.append(Object.assign(document.createElement("link"), link, each));
});</script>"""


class QuickFirstVisit:
    """Middleware. What it does not know goes on to Streamlit."""

    def __init__(self, app: ASGIApp, base_path: str = "") -> None:
        self.app, self.base = app, f"/{base_path.strip('/')}/".replace("//", "/")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        await (await self._response(scope) or self.app)(scope, receive, send)

    async def _response(self, scope: Scope) -> Response | None:
        if scope["type"] != "http" or scope["method"] != "GET" or not scope["path"].startswith(self.base):
            return None
        path = scope["path"].removeprefix(self.base)
        if path in _FIRST_SCREEN:
            return HTMLResponse(_page(path), headers={"Cache-Control": "no-cache"})
        if not (asset := _ASSET.fullmatch(path)):
            return None
        taken = re.findall(r"\w+", Headers(scope=scope).get("accept-encoding", ""))
        encoding = "" if asset[1] == "woff2" else next((name for name in _CODECS if name in taken), "")
        # Handing a request to a thread costs several times as much as answering it.
        if not (content := _ready.get((path, encoding)) or await run_in_threadpool(_prepare, path, encoding)):
            return None
        headers = {"Vary": "Accept-Encoding", "Cache-Control": _FOREVER} | (
            {"Content-Encoding": encoding} if encoding else {}
        )
        return Response(content, headers=headers, media_type=guess_type(path)[0])


def compress_ahead() -> None:
    for address in bundle.scripts_for([*_EVERY_PAGE, *_ANALYSIS]):
        for encoding in _CODECS:
            _prepare(address, encoding)


def _prepare(address: str, encoding: str) -> bytes | None:
    if not (bundle.ROOT / address).is_file():
        return None
    content = (bundle.ROOT / address).read_bytes()
    _ready[address, encoding] = pa.Codec(_CODECS[encoding], 9).compress(content, asbytes=True) if encoding else content
    return _ready[address, encoding]


@cache
def _page(name: str) -> str:
    page = (bundle.ROOT / "index.html").read_text(encoding="utf-8")
    links = [{"rel": "preload", "as": "font", "href": font} for font in _FONT.findall(page)]
    links += [{"rel": "modulepreload", "href": href} for href in bundle.scripts_for(_FIRST_SCREEN[name] + _EVERY_PAGE)]
    page = _FONT.sub("", page).replace("<title>Streamlit", "<title>Regression Lab")
    return page.replace("</head>", f"{_FETCH_AHEAD % json.dumps(links)}</head>")
