"""A database in memory that starts as a copy of a read-only file."""

import contextlib
import sqlite3
from pathlib import Path


def copy_in_memory(path: str) -> sqlite3.Connection:
    """Empty if the file is absent, damaged or being written."""
    copy = sqlite3.connect(":memory:")
    uri = f"{Path(path).absolute().as_uri()}?mode=ro"
    try:
        with contextlib.closing(sqlite3.connect(uri, uri=True)) as original:
            # `backup` would wait for a writer without end, so a read lock is taken first.
            original.execute("BEGIN")
            if original.execute("PRAGMA quick_check").fetchall() == [("ok",)]:
                original.backup(copy)
    except sqlite3.Error:
        return sqlite3.connect(":memory:")
    return copy
