"""Makes imports come from the temporary tree.

This file is copied into the temporary Python environment, where it runs at start-up. That is under
the project's Python, which may be older than ours, so it keeps to plain syntax and the standard
library.
"""

from __future__ import annotations

import os
import site
import sys
from importlib.machinery import ModuleSpec
from importlib.util import spec_from_file_location
from typing import Any


class Redirect:
    """Asks the other finders, and moves what they find in a checkout to the temporary tree.

    That covers each kind of editable install.
    """

    def __init__(self, checkouts: list[str], tree: str, installed: list[str]) -> None:
        self._checkouts = checkouts
        self._tree = tree
        self._installed = tuple(os.path.join(os.path.realpath(folder), "") for folder in installed)

    def moved(self, place: str) -> str:
        real = os.path.join(os.path.realpath(place), "")
        if real.startswith((*self._installed, self._tree + os.sep)):
            return place
        for root in self._checkouts:
            if real.startswith(os.path.join(root, "")):
                return os.path.normpath(os.path.join(self._tree, real[len(root) + 1 :]))
        return place

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        spec = self._ask_later_finders(name, path, target)
        if spec is None or not spec.has_location or not spec.origin:
            return spec
        origin = self.moved(spec.origin)
        if origin == spec.origin:
            return spec
        if not os.path.exists(origin):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)
        return spec_from_file_location(name, origin)

    def _ask_later_finders(self, name: str, path: Any, target: Any) -> ModuleSpec | None:
        own_position = sys.meta_path.index(self)
        for finder in sys.meta_path[own_position + 1 :]:
            if hasattr(finder, "find_spec"):
                spec = finder.find_spec(name, path, target)
                if spec:
                    return spec
        return None


def start(
    checkouts: list[str], tree: str, sources: list[str], sites: list[str], homes: list[str]
) -> None:
    """`sites` hold the project's installed packages. `sources` must come before any copy there.

    Nothing in `sites` or `homes` is moved, though they may lie in a checkout.
    """
    if any(isinstance(finder, Redirect) for finder in sys.meta_path):
        return
    redirect = Redirect(checkouts, tree, [*homes, *sites])
    sys.path += sources
    for folder in sites:
        site.addsitedir(folder)
    for position, entry in enumerate(sys.path):
        if not entry:  # the current folder
            continue
        moved = redirect.moved(entry)
        if os.path.exists(moved):
            sys.path[position] = moved
    sys.meta_path.insert(0, redirect)
