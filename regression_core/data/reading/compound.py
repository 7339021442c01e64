"""The container of Excel 97 files and of all password-protected Office files ([MS-CFB])."""

import struct

import numpy as np

SIGNATURE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_LAST_SECTOR = 0xFFFFFFFA
_SMALL_STREAM = 4096
_SMALL_SECTOR = 64


class Compound:
    def __init__(self, content: bytes) -> None:
        (shift,) = struct.unpack_from("<H", content, 30)
        directory, _, _, self._small_table, _, more, n_more = struct.unpack_from("<7I", content, 48)
        self._size = 1 << shift
        self._sectors = memoryview(content)[self._size :]
        most = len(content) // self._size
        tables = list(struct.unpack_from("<109I", content, 76))
        for _ in range(min(n_more, most // 100)):
            *listed, more = _integers(self._sector(more))
            tables += listed
        self._next = _integers(b"".join(self._sector(at) for at in tables[:most] if at < _LAST_SECTOR))
        entries = _chain(self._sectors, self._size, self._next, directory)
        self.streams: dict[str, tuple[int, int]] = {}  # each one's first sector and length
        for name, length, start, size in struct.iter_unpack("<64sH50xII4x", entries):
            self.streams.setdefault(name[: max(length - 2, 0)].decode("utf-16-le", "replace"), (start, size))

    def _sector(self, at: int) -> memoryview:
        return self._sectors[at * self._size : (at + 1) * self._size]

    def read(self, name: str) -> bytes:
        start, size = self.streams[name]
        if size >= _SMALL_STREAM:
            return _chain(self._sectors, self._size, self._next, start)[:size]
        root, _ = next(iter(self.streams.values()))
        small = memoryview(_chain(self._sectors, self._size, self._next, root))
        following = _integers(_chain(self._sectors, self._size, self._next, self._small_table))
        return _chain(small, _SMALL_SECTOR, following, start)[:size]


def _integers(data: bytes | memoryview) -> list[int]:
    return np.frombuffer(data, "<u4").tolist()


def _chain(sectors: memoryview, size: int, following: list[int], at: int) -> bytes:
    parts = []
    while at < _LAST_SECTOR:
        if at * size >= len(sectors):
            raise ValueError("the file is cut short")
        parts.append(sectors[at * size : (at + 1) * size])
        if len(parts) > len(sectors) // size + 1:
            raise ValueError("the sectors form a loop")
        at = following[at]
    return b"".join(parts)
