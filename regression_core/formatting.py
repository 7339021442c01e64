"""Every number a student reads is written here: in APA style, or as it would be written by hand."""

import math
from collections.abc import Collection, Iterable

UNDEFINED = "—"
MINUS = "−"
ALPHA = 0.05

# Outside this range a row of zeros is harder to read than a power of ten.
SMALLEST_PLAIN = 1e-4
LARGEST_PLAIN = 1e12
# Far above floating-point error, and far below any decimal that a student writes.
SLACK = 1e-9

_SUPERSCRIPT = str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹")


def fixed(value: float | None, decimals: int = 2) -> str:
    """A set number of decimals, for values without a unit: F, t, VIF."""
    if value is None or not math.isfinite(value):
        return UNDEFINED
    if abs(value) >= LARGEST_PLAIN:
        return _power_of_ten(value, 3)
    return f"{value:z,.{decimals}f}".replace("-", MINUS)


def number(value: float | None, digits: int = 3, decimals: int = 0) -> str:
    """A value in the data's units, with at least `digits` significant digits and `decimals` places."""
    if value is None or not math.isfinite(value):
        return UNDEFINED
    if value == 0:
        return fixed(0, decimals)
    if not SMALLEST_PLAIN <= abs(value) < LARGEST_PLAIN:
        return _power_of_ten(value, digits)
    return fixed(value, max(decimals, decimals_for(value, digits)))


def exact(value: float) -> str:
    """The shortest text that reads back as this very number."""
    return repr(float(value)).removesuffix(".0")


def typable(value: float) -> str:
    """A cell as it could be typed, so without thousands marks. Long decimals are cut short."""
    return exact(round(value, max(3, decimals_for(value, 6))) if math.isfinite(value) else value)


def as_typed(value: float) -> str:
    """A typed value is repeated in full, so that a misread one shows. A computed one is rounded."""
    return number(value, next((digits for digits in range(1, 13) if float(f"{value:.{digits}g}") == value), 3))


def short(value: float | None, digits: int = 3) -> str:
    """For a lesson, at any scale, without idle zeros: 40 and 0.5, but 0.333."""
    if value is None or not abs(value) < 1e6:
        return number(value, digits)
    decimals = exact_decimals(value, 2, slack=1e-12 * abs(value))
    return number(value, digits) if decimals is None else fixed(value, decimals)


def by_hand(value: float, most: int = 2) -> str:
    """For an exercise: "12" and "12.5" where that is exact, otherwise `most` decimals."""
    needed = exact_decimals(value, most)
    decimals = most if needed is None else needed
    return ungrouped(fixed(rounded(value, decimals), decimals))


def share_by_hand(value: float) -> str:
    """An R² in an exercise: ".62" where that is exact, otherwise three decimals."""
    return bounded(rounded(value, 3), 3 if exact_decimals(value, 2) is None else 2)


def ungrouped(text: str) -> str:
    """1257 for 1,257, which a student who writes decimal commas would copy down as about 1.3."""
    return text.replace(",", "")


def rounded(value: float, decimals: int) -> float:
    """A half goes away from zero, as taught at school."""
    return math.copysign(math.floor((abs(value) + SLACK) * 10**decimals + 0.5) / 10**decimals, value)


def exact_decimals(value: float, most: int, slack: float = SLACK) -> int | None:
    """The fewest decimal places that lose no more than `slack`. None if that takes more than `most`."""
    return next((decimals for decimals in range(most + 1) if abs(round(value, decimals) - value) <= slack), None)


def digits_against(size: float, spread: float) -> int:
    """The significant digits that a value of this size needs for differences of `spread` to show."""
    return min(12, 2 + len(str(int(abs(size / spread)))))


def decimals_for(scale: float, digits: int) -> int:
    """The decimal places that show `digits` significant digits of `scale`."""
    return max(0, digits - 1 - _exponent(scale, digits)) if scale else 0


def decimals_beside(sd: float) -> int:
    """The decimal places of a mean or an SD: those that show three digits of the SD."""
    return min(decimals_for(sd, 3), 12) if sd > 0 else 0


def sum_of_squares(value: float | None, total: float) -> str:
    """A sum of squares or mean square, with the decimals of SSt so that the parts visibly add up."""
    if not SMALLEST_PLAIN <= total < LARGEST_PLAIN:
        return number(value, 5)
    decimals = decimals_for(total, 5)
    # To a Dutch eye 40.000 is forty thousand, and 78,937 is nearly 79.
    return number(value, 3, 2 if decimals == 3 else max(decimals, int(total < 1e6)))


def bounded(value: float | None, decimals: int = 3) -> str:
    """A value that cannot pass 1 (r, R², p): no leading zero, and never rounded up to exactly 1."""
    if value is None or not math.isfinite(value):
        return UNDEFINED
    while 1 - abs(value) > 1e-12 and round(abs(value), decimals) == 1:
        decimals += 1
    text = fixed(value, decimals)
    return text.replace("0.", ".", 1) if text.lstrip(MINUS).startswith("0.") else text


def p_value(p: float | None) -> str:
    """A p for a table cell: ".031" or "< .001"."""
    if p is None or not math.isfinite(p):
        return UNDEFINED
    if p < 0.001:
        return "< .001"
    if p > 0.999:
        return "> .999"
    decimals = 3
    while p < ALPHA <= round(p, decimals) and decimals < 8:  # ".050" would contradict "significant"
        decimals += 1
    return bounded(p, decimals)


def p_statement(p: float | None) -> str:
    """A p for a sentence: "p = .031" or "p < .001"."""
    text = p_value(p)
    return f"p {text}" if text[0] in "<>" else f"p = {text}"


def f_statement(symbol: str, df: int, df_residual: int, f_ratio: float | None, p: float | None) -> str:
    """An F test for a sentence: "F(2, 26) = 25.23, p < .001"."""
    return f"{symbol}({df}, {df_residual}) = {fixed(f_ratio)}, {p_statement(p)}"


def percent(share: float) -> str:
    """A share in whole percents, in words where rounding would claim all or nothing."""
    if 1e-12 < share < 0.01:
        return "less than 1%"
    if 0.99 < share < 1:
        return "more than 99%"
    return f"{share:z.0%}".replace("-", MINUS)


def signed(text: str) -> str:
    """A formatted number as a change: "+.09"."""
    return text if text.startswith((MINUS, UNDEFINED)) else f"+{text}"


def count(n: int, noun: str = "", plural: str = "") -> str:
    """A whole number, with its noun if given: "1 case", "2,000 cases"."""
    return f"{n:,} {noun if n == 1 else plural or (noun and noun + 's')}".rstrip()


def listing(items: Iterable[object], most: int = 8) -> str:
    """Items as running text: "a, b and c", or "a, b and 12 more"."""
    words = [str(item) for item in items]
    if len(words) > most:
        words = [*words[: most - 1], f"{len(words) - most + 1:,} more"]
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def series(words: list[str]) -> str:
    """All the words, with the serial comma that APA asks for: "a, b, and c"."""
    return " and ".join(words) if len(words) < 3 else f"{', '.join(words[:-1])}, and {words[-1]}"


def shortened(label: str, most: int) -> str:
    """A label cut in the middle: survey questions often differ only at the end, and a term ends in its group."""
    tail = most // 2
    return label if len(label) <= most else f"{label[: most - tail - 1]}…{label[len(label) - tail :]}"


def rows_text(rows: Collection[object], most: int = 8) -> str:
    """Row numbers as running text: "row 3", or "rows 3 and 7"."""
    return f"{'row' if len(rows) == 1 else 'rows'} {listing(rows, most)}"


def tick(value: float, step: float) -> str:
    """An axis label, as exact as the distance between ticks needs. `step` is 1, 2 or 5 times a power of ten."""
    if abs(value) < step / 2:
        return "0"
    if step < SMALLEST_PLAIN or step >= 1e6:
        return _power_of_ten(value, _exponent(value, 12) - _exponent(step, 1) + 1)
    text = fixed(value, decimals_for(step, 1))
    return text if abs(value) >= 10_000 else ungrouped(text)  # years take no comma


def _exponent(value: float, digits: int) -> int:
    return int(f"{value:.{digits - 1}e}".partition("e")[2])


def _power_of_ten(value: float, digits: int) -> str:
    mantissa, _, exponent = f"{value:.{digits - 1}e}".partition("e")
    return f"{mantissa.replace('-', MINUS)} × 10{str(int(exponent)).translate(_SUPERSCRIPT)}"
