"""Small helpers for text: in a column of cells, and in the sentences about it."""

import unicodedata
from collections.abc import Iterable

import pyarrow as pa
import pyarrow.compute as pc

from regression_core.arrays import Mask
from regression_core.formatting import listing, shortened

_PADDING = "\0 \t\r\n\v\f\x1a\xa0\u2009\u200b\u202f\u3000\ufeff"
LONGEST_WORDS = 300  # normalising takes quadratic time on a long run of accents


def mask(flags: pa.Array) -> Mask:
    return flags.fill_null(False).to_numpy(zero_copy_only=False)


def matches(text: pa.Array, pattern: str) -> Mask:
    """Which cells match an RE2 pattern as a whole, in any case. RE2 takes linear time on any cell."""
    return mask(pc.match_substring_regex(text, f"^(?:{pattern})$", ignore_case=True))


def blanked(text: pa.Array, where: pa.Array) -> pa.Array:
    return pc.if_else(where, None, text) if where.true_count else text


def trimmed(text: pa.Array) -> pa.Array:
    """Null where nothing is left."""
    text = pc.utf8_trim(text, _PADDING)
    return blanked(text, pc.equal(text, ""))


def tidy(text: str) -> str:
    """With single spaces, and each accent joined to its letter."""
    text = " ".join(text.split())
    return unicodedata.normalize("NFC", text) if len(text) <= LONGEST_WORDS else text


def quoted(text: str, most: int = 40) -> str:
    """A cell or a name, short enough for a note."""
    return f"“{shortened(' '.join(text.split()), most)}”"


def all_quoted(texts: Iterable[str], most: int = 4) -> str:
    return listing(map(quoted, texts), most)
