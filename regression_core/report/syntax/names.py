"""Names that are valid in SPSS, R and Python, and that still tell long questions and their groups apart."""

import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Sequence

from regression_core.report.saved_data import distinct

# SPSS takes 64 letters, and `distinct` may add a number.
_LONGEST_COLUMN, _LONGEST_TERM = 32, 58
_RESERVED = (
    "all and by eq ge gt le lt ne not or to with "  # SPSS
    "comm comme commen comment doc docu docum docume documen document "  # commands to PSPP, even on an indented line
    "if else repeat while function for in next break true false null inf nan na stringsAsFactors "  # R
    "na_integer_ na_real_ na_character_ na_complex_ const"
)


class Names:
    """Hands out each name once, whatever its capitals."""

    def __init__(self) -> None:
        self._taken = _RESERVED.split()
        self._uses = Counter[str]()  # how many columns have each word

    def columns(self, headers: Iterable[str]) -> list[str]:
        wanted = list(map(_words, headers))
        self._uses = _uses(wanted)
        names = (_shortened(words, _LONGEST_COLUMN, self._uses) for words in wanted)
        return self._claim(name if name[:1].isalpha() else f"v{name}" for name in names)

    def new(self, name: str) -> str:
        return self._claim([name])[0]

    def term(self, factors: Sequence[tuple[str, str | None, Collection[str]]]) -> str:
        """Each factor is a column's name, its group if any, and all that column's groups."""
        room, parts = (_LONGEST_TERM + 3) // len(factors) - 3, []
        for column, group, groups in factors:
            ending = "" if group is None else _shortened(_words(group), room // 2, _uses(map(_words, groups)))
            start = _shortened(column.split("_"), room - len(ending) - 1, self._uses)
            parts.append("_".join(filter(None, (start, ending))))
        name = "_x_".join(parts)
        return self.new(name if name[0].isalpha() else f"v{name}")

    def _claim(self, wanted: Iterable[str]) -> list[str]:
        names = distinct(wanted, self._taken, any_case=True)
        self._taken += names
        return names


def _words(text: str) -> list[str]:
    letters = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return re.findall(r"[A-Za-z0-9]+", letters)


def _uses(names: Iterable[list[str]]) -> Counter[str]:
    return Counter(word for words in names for word in set(words))


def _shortened(words: list[str], longest: int, uses: Counter[str]) -> str:
    """The words that most other names have too go first, from the front: questions tend to differ at the end."""
    places, length = set(range(len(words))), sum(map(len, words)) + len(words) - 1
    for place in sorted(places, key=lambda place: -uses[words[place]])[:-1]:
        if length > longest:
            places.remove(place)
            length -= len(words[place]) + 1
    return "_".join(words[place] for place in sorted(places))[:longest]
