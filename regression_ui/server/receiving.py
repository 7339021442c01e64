"""How the web server takes in an upload, before any page sees it. Streamlit has no setting for either rule."""

import io

import starlette.requests
from starlette.datastructures import FormData, UploadFile
from starlette.formparsers import MultiPartParser

from regression_core.limits import MAX_BYTES
from regression_ui.server import memory

# Stands in for a file that there was no room for, so that the Data page can say so in a sentence.
TURNED_AWAY = b"\0turned away"


class CarefulParser(MultiPartParser):
    # Starlette would write anything past 1 MB to a temporary file.
    spool_max_size = 2 * MAX_BYTES

    async def parse(self) -> FormData:
        # Streamlit copies the received file once.
        with memory.reserved(2 * int(self.headers.get("content-length", MAX_BYTES))) as has_room:
            if has_room:
                return await super().parse()
        async for _ in self.stream:
            pass
        return FormData([("file", UploadFile(io.BytesIO(TURNED_AWAY), filename="upload.csv"))])


def install() -> None:
    starlette.requests.MultiPartParser = CarefulParser  # type: ignore[attr-defined]
