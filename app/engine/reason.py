"""Why something is so, as a value. The templates hold a sentence for each code."""

from dataclasses import dataclass
from typing import Any


@dataclass(init=False)
class Reason:
    code: str
    about: dict[str, Any]  # The cards and figures that its sentence names.

    def __init__(self, code: str, /, **about: object) -> None:
        self.code, self.about = code, about
