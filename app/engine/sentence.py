"""Words that Python gives. They are put into the reader's language only when they are shown."""

from typing import Self


class Sentence(str):
    """Reads as English. The catalogues know it by its `message`, which must be a literal to be extracted."""

    message: str
    values: dict[str, object]

    def __new__(cls, message: str, /, **values: object) -> Self:
        sentence = super().__new__(cls, message % values)
        sentence.message, sentence.values = message, values
        return sentence
