"""Changes that treat certain values as missing."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from regression_core.data.changes.base import Change, measured, with_columns
from regression_core.data.dataset import Dataset
from regression_core.data.reading import parse_number
from regression_core.errors import RegressionError
from regression_core.formatting import exact, listing


@dataclass(frozen=True)
class MissingCodes(Change):
    """In the number `variables[i]`, the value `codes[i]` means missing."""

    code = "missing"
    variables: tuple[str, ...]
    codes: tuple[float, ...]

    @classmethod
    def of(cls, codes: Mapping[str, Iterable[float]]) -> "MissingCodes":
        pairs = [(name, float(code)) for name, found in codes.items() for code in found]
        return cls(tuple(name for name, _ in pairs), tuple(code for _, code in pairs))

    @classmethod
    def typed(cls, data: Dataset, variable: str, text: str) -> "MissingCodes":
        """From a list of codes. 98,99 is two of them, unless some case has the value 98.99."""
        measured(data, variable)
        parts: list[str] = []
        for part in re.split(r"[\s;]+|,(?![0-9])", text):
            is_decimal = (
                re.fullmatch(r"-?[0-9]+,[0-9]+", part) and float(part.replace(",", ".")) in data.frame[variable].array
            )
            parts += [part.replace(",", ".")] if is_decimal else part.split(",")
        codes = []
        for part in filter(None, parts):
            code = parse_number(part)
            if code is None or not math.isfinite(code):
                raise RegressionError(f"“{part[:30]}” is not a number. Write codes like this: 999 -99.")
            codes.append(code)
        return cls.of({variable: dict.fromkeys(codes)})

    def applied_to(self, data: Dataset) -> Dataset:
        if not 0 < len(self.codes) == len(self.variables):
            raise RegressionError("Give at least one code that means missing, such as 999.")
        codes = defaultdict[str, list[float]](list)
        for name, code in zip(self.variables, self.codes, strict=True):
            if measured(data, name).kind != "number":
                raise RegressionError(f"“{data.label(name)}” is not a number, so it has no codes.")
            if not (data.frame[name] == code).any():
                raise RegressionError(f"No case has the value {exact(code)} for “{data.label(name)}”.")
            codes[name].append(code)
        return with_columns(data, {name: data.frame[name].mask(data.frame[name].isin(codes[name])) for name in codes})

    def describe(self) -> str:
        codes, names = dict.fromkeys(map(exact, self.codes)), dict.fromkeys(self.variables)
        return f"Made {listing(codes, 4)} missing in {listing(names, 4)}"


@dataclass(frozen=True)
class MissingGroups(Change):
    """These groups of a category, such as "Don't know", mean missing."""

    code = "nogroup"
    variable: str
    groups: tuple[str, ...]

    def applied_to(self, data: Dataset) -> Dataset:
        if not self.groups:
            raise RegressionError("Choose at least one group that means missing.")
        check_groups(data, self.variable, self.groups)
        column = data.frame[self.variable]
        kept = [group for group in column.cat.categories if group not in self.groups]
        if not kept:
            raise RegressionError(f"That would leave “{data.label(self.variable)}” with no values at all.")
        return with_columns(data, {self.variable: column.cat.set_categories(kept)})

    def describe(self) -> str:
        return f"Made {listing(self.groups, 4)} missing in {self.variable}"


def check_groups(data: Dataset, name: str, groups: Iterable[str], *, or_prepared: bool = False) -> None:
    if measured(data, name, or_prepared=or_prepared).kind != "category":
        raise RegressionError(f"“{data.label(name)}” is not a category, so it has no groups.")
    if data.variables[name].prepared:
        data = data.recomputed()  # an earlier change may have given it a group
    for group in groups:
        if group not in data.frame[name].cat.categories:
            raise RegressionError(f"“{data.label(name)}” has no group called “{group[:60]}”.")
