"""The one encoder for what goes to the stage. loader.js reads it back.

Four bytes give the length of a JSON text; after that text come its arrays, as float64. Equal arrays are
sent once, which is most of what makes answering ahead affordable.
"""

import json
from dataclasses import is_dataclass
from functools import cache
from typing import Any

import msgspec
import numpy as np


class Encoder:
    def __init__(self) -> None:
        self._offsets: dict[bytes, int] = {}
        self.size = 0  # of the arrays so far, in bytes

    def plain(self, value: Any) -> Any:
        """One level of a value in JSON's terms. An array becomes a reference to its bytes."""
        if isinstance(value, np.ndarray):
            content = value.astype("<f8", copy=False).tobytes()
            if content not in self._offsets:
                self._offsets[content] = self.size
                self.size += len(content)
            return {"$array": [self._offsets[content], value.size]}
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, msgspec.Struct):
            return msgspec.to_builtins(value)
        if is_dataclass(value):
            return {_camel_case(name): part for name, part in vars(value).items()}
        raise TypeError(f"The stage cannot be sent a {type(value).__name__}")

    def text(self, value: Any) -> str:
        return json.dumps(value, default=self.plain, allow_nan=False, separators=(",", ":"))

    def pack(self, *texts: str) -> bytes:
        """A list of values that `text` has encoded, with their arrays."""
        header = f"[{','.join(texts)}]".encode()
        header += b" " * (-(len(header) + 4) % 8)  # a Float64Array must start on a multiple of 8
        return b"".join([len(header).to_bytes(4, "little"), header, *self._offsets])


@cache
def _camel_case(name: str) -> str:
    return name[0] + name.title().replace("_", "")[1:]
