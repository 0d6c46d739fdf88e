"""How many tokens a text costs a model, roughly."""

import math

_ASCII_CHARACTERS_PER_TOKEN = 4


def estimate_tokens(text: str) -> int:
    """A character outside ASCII counts as a token of its own."""
    ascii_length = len(text.encode("ascii", "ignore"))
    other_length = len(text) - ascii_length
    return math.ceil(ascii_length / _ASCII_CHARACTERS_PER_TOKEN) + other_length
