"""The lecturer's secret key, and the class code that follows from it."""

import secrets
from hashlib import pbkdf2_hmac

ALPHABET = "23456789BCDFGHJKMNPQRSTVWXZ"  # no look-alikes, and no vowels to spell a word with
LENGTH = 8
ROUNDS = 20_000  # of hashing, so that searching for a key that gives a known code is out of reach


def new_key(now: float) -> str:
    """It holds the time, so a class that is brought back is as old as it was."""
    return f"{int(now)}-{secrets.token_hex(16)}"


def started(key: str) -> int:
    seconds = key.partition("-")[0]
    return int(seconds) if seconds.isdecimal() and len(seconds) < 12 else 0


def code_of(key: str) -> str:
    number = int.from_bytes(pbkdf2_hmac("sha256", key.encode(), b"regression-lab class", ROUNDS))
    return "".join(ALPHABET[number // len(ALPHABET) ** place % len(ALPHABET)] for place in range(LENGTH))


def tidy(typed: str) -> str:
    """Case, spaces and dashes do not matter."""
    return "".join(letter for letter in typed[:40].upper() if letter.isascii() and letter.isalnum())
