"""Replacing whole paths and names in a text."""

import re
from collections.abc import Mapping

# `a.py` is not in `data.py` or `src/a.py`. It is in `./a.py`, `@a.py` and Cursor's `mdc:a.py`.
_START = r"(?:(?<![\w./\\-])|(?<=\./)(?<![\w./]\./))"
# Nor is it in `a.pyi` or `a.py.bak`, and `src` is not in `src/a.py`. A full stop may follow.
_END = r"(?![\w-]|\.\w|/\w)"
# The name of a class or of a Go test goes on, as in `CartTest.adds` and `TestAdd/empty`.
_CLASS_OR_GO_TEST = r"(?:\w+\.)*[A-Z]\w*"


def renamed(text: str, renames: Mapping[str, str]) -> str:
    """All in one pass, so that two names can change places."""
    if not renames:
        return text
    patterns = []
    for old in sorted(renames, key=len, reverse=True):
        is_test = "Test" in old and re.fullmatch(_CLASS_OR_GO_TEST, old)
        end = r"(?![\w-])" if is_test else _END
        patterns.append(re.escape(old) + end)
    return re.sub(f"{_START}(?:{'|'.join(patterns)})", lambda found: renames[found[0]], text)
