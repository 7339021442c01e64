"""The one encoder for what goes to the stage. pictures.js reads it back.

Four bytes give the length of a JSON text; after that text come its arrays, as float64. An array is named after its
content, so equal ones are sent once, which is most of what makes answering ahead affordable.
"""

import base64
import hashlib
import json
from collections.abc import Mapping
from dataclasses import dataclass, is_dataclass
from functools import cache
from itertools import accumulate
from typing import Any

import msgspec
import numpy as np


@dataclass(frozen=True)
class Encoded:
    text: msgspec.Raw
    arrays: Mapping[str, bytes]
    name: str
    size: int

    def __len__(self) -> int:
        return self.size


def encode(value: object) -> Encoded:
    arrays: dict[str, bytes] = {}

    def plain(value: Any) -> Any:
        if isinstance(value, np.ndarray):
            content = value.astype("<f8", copy=False).tobytes()
            arrays[name := name_of(content)] = content
            return {"$array": name}
        if isinstance(value, np.generic):
            return value.item()
        if isinstance(value, msgspec.Struct):
            return msgspec.to_builtins(value)
        if is_dataclass(value):
            return {_camel_case(name): part for name, part in vars(value).items()}
        raise TypeError(f"The stage cannot be sent a {type(value).__name__}")

    text = json.dumps(value, default=plain, allow_nan=False, separators=(",", ":")).encode()
    return Encoded(msgspec.Raw(text), arrays, name_of(text), len(text) + sum(map(len, arrays.values())))


def name_of(content: bytes) -> str:
    return base64.b64encode(hashlib.blake2b(content, digest_size=9).digest()).decode()


def pack(body: msgspec.Struct, arrays: Mapping[str, bytes], code: bytes = b"") -> bytes:
    starts = accumulate(map(len, arrays.values()), initial=0)
    places = {name: (start, len(content) // 8) for (name, content), start in zip(arrays.items(), starts, strict=False)}
    header = msgspec.json.encode({"body": body, "arrays": places, "codeBytes": len(code)})
    header += b" " * (-(len(header) + 4) % 8)  # a Float64Array must start on a multiple of 8
    return b"".join([len(header).to_bytes(4, "little"), header, *arrays.values(), code])


@cache
def _camel_case(name: str) -> str:
    return name[0] + name.title().replace("_", "")[1:]
