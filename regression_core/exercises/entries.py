"""Which typed numbers count as an answer."""

import re

from regression_core.data.reading.numbers import Reading, possible_readings

LONGEST_ENTRY = 30

# A power of ten would hide how exactly an answer was given, and brackets would make it negative.
_WRITTEN_OUT = re.compile(r"(?:\d|[^\w()%])*(?P<percent>%?)")


def readings(entry: str, allow_percent: bool = False) -> list[Reading]:
    """Every way in which an answer can fairly be read. 62% is .62, given to two decimals."""
    match = _WRITTEN_OUT.fullmatch(entry.strip())
    if not match or len(match[0]) > LONGEST_ENTRY or (match["percent"] and not allow_percent):
        return []
    found = possible_readings(entry)
    if match["percent"]:
        return [Reading(round(value / 100, decimals + 2), decimals + 2) for value, decimals in found]
    return found
