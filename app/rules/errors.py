"""Ways to say no. Each message is a sentence for a player."""


class Refusal(Exception):
    code = "refused"


class Unreadable(Refusal):
    code = "unreadable"


class IllegalMove(Refusal):
    code = "illegal_move"


class NotFound(Refusal):
    code = "not_found"


def quoted(text: str, most: int = 30) -> str:
    """Someone's input, made short and printable enough to repeat in a message."""
    printable = "".join(char if char.isprintable() else "\N{REPLACEMENT CHARACTER}" for char in text[:most])
    return f"“{printable}{'…' if len(text) > most else ''}”"
