"""Running text and tables in APA 7 style."""

from collections.abc import Iterable
from dataclasses import dataclass

from regression_core import formatting as fmt
from regression_core.results.tables import Cell, Table


class Italic(str):
    """A statistical symbol. APA sets Latin letters in italics and leaves Greek ones upright."""


Text = tuple[str, ...]  # pieces of plain text, some of them Italic

B, F, M, N, P, R, SD, SE, T = map(Italic, ("b", "F", "M", "N", "p", "R", "SD", "SE", "t"))
_SYMBOLS = {symbol: Italic(symbol) for symbol in (B, F, M, N, P, R, SD, SE, T, "n")}


@dataclass(frozen=True)
class ApaTable:
    """Its header cells may be Italic. The note stands apart, because it mixes both kinds of text."""

    grid: Table
    note: Text

    @classmethod
    def of(cls, table: Table, title: str = "") -> "ApaTable":
        """One of the app's own tables, with its symbols in italics."""
        first, *others = map(plain, table.header)
        header = (first, *(_SYMBOLS.get(text, text) for text in others))
        return cls(Table(title or table.title, header, table.rows), note(table.note))


def plain(cell: Cell | str) -> str:
    return cell.text if isinstance(cell, Cell) else cell


def note(text: str) -> Text:
    return (Italic("Note."), f" {text}") if text else ()


def running(sentences: Iterable[Text | str]) -> Text:
    """One paragraph. A sentence that starts with a variable's name gets a capital."""
    pieces: list[str] = []
    for sentence in filter(None, sentences):
        first, *rest = (sentence,) if isinstance(sentence, str) else sentence
        pieces += [" ", first if isinstance(first, Italic) else _opening(first), *rest]
    return tuple(pieces[1:])


def _opening(text: str) -> str:
    """A capital would change a name such as pH, x1 or ln(income), so those get words in front."""
    word = text.partition(" ")[0].rstrip(",")
    if text[:1].isupper():
        return text
    return text[0].upper() + text[1:] if word.isalpha() and word.islower() and len(word) > 1 else f"The variable {text}"


def f_test(df_effect: int, df_error: int, f_ratio: float | None, p: float | None, suffix: str = "") -> Text:
    return (F, f"{suffix}({df_effect}, {df_error}) = {fmt.fixed(f_ratio)}, ", *p_text(p))


def p_text(p: float | None) -> Text:
    return (P, fmt.p_statement(p).removeprefix("p"))


def significant(is_significant: bool) -> str:
    return "statistically significant" if is_significant else "not statistically significant"


def in_units(value: float) -> str:
    return fmt.number(value, digits=2, decimals=2)


def two_places(value: float) -> str:
    """For R² and β: two decimals, or three where two would round a small value to nothing."""
    return fmt.bounded(value, 3 if 0.0005 <= abs(value) < 0.005 else 2)
