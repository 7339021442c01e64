"""Values such as 999 and -99, which often stand for "no answer". They are pointed out, never assumed."""

import numpy as np

from regression_core.arrays import Floats

HIGH_CODES: tuple[int, ...] = (9, 77, 88, 97, 98, 99, 666, 777, 888, 997, 998, 999, 7777, 8888, 9997, 9998, 9999)
HIGH_CODES += (99_997, 99_998, 99_999, 999_999, 9_999_999, 99_999_999, 999_999_999)
LOW_CODES = (-1, -7, -8, -9, *(-code for code in HIGH_CODES))
_CODES = frozenset(HIGH_CODES + LOW_CODES)


def codes_among(values: Floats) -> tuple[float, ...]:
    if not values.size or not {np.fmin.reduce(values), np.fmax.reduce(values)} & _CODES:
        return ()
    present = values[~np.isnan(values)]
    distinct = np.unique(present)
    low, high = 0, len(distinct)  # distinct[low:high] are the real values
    while high - low > 2 and distinct[high - 1] in HIGH_CODES:
        high -= 1
    while high - low > 2 and distinct[low] in LOW_CODES:
        low += 1
    # A would-be code next to the real values is one of them, and widens their range.
    while True:
        real = distinct[low:high]
        if high < len(distinct) and not _stands_apart(distinct[high], real, len(present)):
            high += 1
        elif low and not _stands_apart(distinct[low - 1], real, len(present)):
            low -= 1
        else:
            codes = distinct[high:].tolist()
            # Who writes 999 for "no answer" does so because two digits can be a real value.
            return (
                *distinct[:low].tolist(),
                *(code for code in codes if code > 100 or codes[-1] < 100 or real[-1] <= 10),
            )


def _stands_apart(code: float, real: Floats, n: int) -> bool:
    lowest, highest = real[0], real[-1]
    gap = code - highest if code > highest else lowest - code
    if abs(code) < 10:  # only beside a short scale, in enough cases to make the gap mean something
        is_scale = n >= 10 and lowest >= 0 and bool((real == np.rint(real)).all())
        if code > 0:
            return is_scale and highest <= (7 if lowest == 1 else 4)
        return is_scale and gap >= 2 and (code < -1 or len(real) > 2)
    if code in (77, 88) and highest > 15:  # beside anything but a short scale, that is an age or a score
        return False
    if code < 0 <= lowest:
        return True
    spread = highest - lowest
    # 99 is an ordinary age or percentage, and the fewer the cases, the wider their gaps.
    return bool(gap > spread * (0.5 if n >= 20 else 2) and (len(real) > 2 or gap > 10 * spread))
