"""Reads the numbers in a command's options."""

import argparse
from collections.abc import Callable

from app.rules.errors import quoted


def whole_number(least: int, most: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if text.isdecimal() and least <= int(text) <= most:
            return int(text)
        raise argparse.ArgumentTypeError(f"{quoted(text)} is not a whole number from {least} to {most}")

    return read
