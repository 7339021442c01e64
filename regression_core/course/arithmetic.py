"""Does a printed calculation come out, for a student who works from the printed numbers alone?"""

import ast
import operator
import re
from collections.abc import Callable
from decimal import Decimal

from regression_core.formatting import MINUS

CLAUSE_END = re.compile(r"([,.:?](?:\s|$))")
EQUALS = " = "

_NUMBER = re.compile(r"(?P<digits>[\d,]*\.?\d+)(?: × 10(?P<power>⁻?[⁰¹²³⁴⁵⁶⁷⁸⁹]+))?", re.ASCII)
_FRACTION = re.compile(r"\[([^]]+?) / ([^]]+?)\]")
_PLAIN_POWER = str.maketrans("⁻⁰¹²³⁴⁵⁶⁷⁸⁹", "-0123456789")
_PYTHON = str.maketrans({MINUS: "-", "×": "*", "÷": "/", "²": "**2", "√": "root"})
_OPERATORS: dict[type[ast.operator], Callable[[float, float], float]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.Pow: operator.pow,
}


def result_in(sides: list[str]) -> int | None:
    """Which side of a calculation is its result: the last that is one number."""
    numbers = [place for place, side in enumerate(sides) if _NUMBER.fullmatch(side.removeprefix(MINUS))]
    return numbers[-1] if numbers else None


def comes_out(clause: str) -> bool:
    """Whether every side that holds only numbers rounds to the result. A clause without a calculation does."""
    sides = clause.split(EQUALS)
    if (place := result_in(sides)) is None:
        return True
    result = Decimal(_plain(sides[place]))
    half = 0.5 * 10.0 ** int(result.as_tuple().exponent) + 1e-13 * abs(float(result))
    try:
        return all(abs(value - float(result)) <= half for side in sides if (value := _value(side)) is not None)
    except ArithmeticError:  # a small number was rounded to 0
        return False


def with_true_signs(text: str, fill: Callable[[str], str] = str) -> str:
    """A calculation that rounding keeps from coming out ends in ≈. `fill` puts the numbers into a template."""
    return "".join(
        " ≈ ".join(clause.rsplit(EQUALS, 1)) if EQUALS in clause and not comes_out(fill(clause)) else clause
        for clause in CLAUSE_END.split(text)
    )


def _plain(side: str) -> str:
    def number(match: re.Match[str]) -> str:
        return f"{match['digits'].replace(',', '')}e{(match['power'] or '0').translate(_PLAIN_POWER)}"

    return _NUMBER.sub(number, _FRACTION.sub(r"((\1) / (\2))", side)).translate(_PYTHON)


def _value(side: str) -> float | None:
    """None for a side with a symbol or a word in it."""
    if not re.fullmatch(r"[-+−×÷/²√()\[\] .,0-9⁻⁰¹³⁴⁵⁶⁷⁸⁹]+", side):
        return None
    try:
        return _evaluate(ast.parse(_plain(side).strip(), mode="eval").body)
    except (SyntaxError, ValueError):
        return None


def _evaluate(node: ast.expr) -> float:
    match node:
        case ast.Constant(int(value) | float(value)):
            return float(value)
        case ast.UnaryOp(ast.USub(), operand):
            return -_evaluate(operand)
        case ast.BinOp(left, sign, right) if type(sign) in _OPERATORS:
            return _OPERATORS[type(sign)](_evaluate(left), _evaluate(right))
        case ast.Call(ast.Name("root"), [square]):
            return float(_evaluate(square) ** 0.5)
    raise ValueError
