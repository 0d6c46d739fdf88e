"""What the functions that fill a bundle take and give."""

from collections.abc import Callable
from typing import Any

Row = tuple[str, str, Any]  # a section, a key, and a value made of built-in types alone
Watch = Callable[..., None]  # told of each file that is read beyond the bundle's own sources
