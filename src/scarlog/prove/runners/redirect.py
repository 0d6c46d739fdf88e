"""Copied into the temporary Python environment, where it runs at start-up: imports come from the temporary tree.

It runs under the project's Python, which may be older than ours, so it keeps to plain syntax and the standard library.
"""

from __future__ import annotations

import os
import site
import sys
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from typing import Any


class Redirect:
    """Asks the other finders, and moves what they find in a checkout. That covers each kind of editable install."""

    def __init__(self, checkouts: list[str], tree: str, installed: list[str]) -> None:
        self._checkouts, self._tree = checkouts, tree
        self._installed = tuple(os.path.join(os.path.realpath(folder), "") for folder in installed)

    def moved(self, place: str) -> str:
        real = os.path.join(os.path.realpath(place), "")
        for root in (
            () if real.startswith((*self._installed, self._tree + os.sep)) else self._checkouts
        ):
            if real.startswith(os.path.join(root, "")):
                return os.path.normpath(os.path.join(self._tree, real[len(root) + 1 :]))
        return place

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        later = sys.meta_path[sys.meta_path.index(self) + 1 :]
        answers = (
            finder.find_spec(name, path, target) for finder in later if hasattr(finder, "find_spec")
        )
        spec = next(filter(None, answers), None)
        if spec is None or not spec.has_location or not spec.origin:
            return spec
        origin = self.moved(spec.origin)
        if origin == spec.origin:
            return spec
        if not os.path.exists(origin):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        return spec_from_file_location(name, origin)


def start(
    checkouts: list[str], tree: str, sources: list[str], sites: list[str], homes: list[str]
) -> None:
    """`sites` hold the project's installed packages, and `sources` must come before any copy there.

    Nothing in `sites` or `homes` is moved, though they may lie in a checkout.
    """
    if any(isinstance(finder, Redirect) for finder in sys.meta_path):
        return
    redirect = Redirect(checkouts, tree, [*homes, *sites])
    sys.path += sources
    for folder in sites:
        site.addsitedir(folder)
    sys.path[:] = [
        moved if entry and os.path.exists(moved := redirect.moved(entry)) else entry
        for entry in sys.path
    ]
    sys.meta_path.insert(0, redirect)
