"""Which files took over the lines of a file that one change removed or emptied.

Git's rename detection gives one new name, counts licence headers and imports, and misses a file
that was split up, merged into another or indented anew. A record that follows it would often lead
to the wrong file.
"""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import takewhile
from operator import eq

from scarlog.base.lazy_regex import LazyRegex

Heirs = dict[str, float]  # the share of the old file that each path has, the largest first

_BOILERPLATE = LazyRegex(
    r"//|/\*|\*|#(?:\s|$|include)|<!--|--\s"  # a comment
    r"|(?:import|from|package|use|using|require)\b"
    r"|\W*(?:(?:else|end|try|finally|return|pass|break|continue)\W*)?$"
)
_SURE_SHARE = 0.5
_SURE_SHARE_OF_NAMESAKE = 0.2  # as when `lexer.js` becomes `lexer.ts`
_SMALL_FILE = 200  # characters, which may turn up in a large file by chance
_LEAST_PART = 100  # characters that make a file one part of a split


def telling_lines(text: str) -> set[str]:
    """The lines that tell one file from another, without their indent."""
    lines = {line.strip() for line in text.split("\n")} - {""}
    return {line for line in lines if not _BOILERPLATE.match(line)} or lines


def is_boilerplate(line: str) -> bool:
    """A comment, an import or a bare keyword. The line comes without its indent."""
    return _BOILERPLATE.match(line) is not None


def _size(lines: Iterable[str]) -> int:
    return sum(map(len, lines))


class Exchange:
    """The lines that each file of one change lost and gained."""

    def __init__(self, before: Mapping[str, set[str]], after: Mapping[str, set[str]]) -> None:
        """Both hold the `telling_lines` of the changed files."""
        self._before = before
        self._after = after
        self._times_lost: Counter[str] = Counter()
        for path, lines in before.items():
            self._times_lost.update(lines - after.get(path, set()))
        self._gained = {path: lines - before.get(path, set()) for path, lines in after.items()}
        self._gainers: dict[str, list[str]] = {}
        for path, lines in self._gained.items():
            for line in lines & self._times_lost.keys():
                self._gainers.setdefault(line, []).append(path)

    def heirs_of(self, path: str) -> Heirs:
        """A file that is still there is its own heir, for the lines that it has kept."""
        lines = self._before.get(path, set())
        kept = lines & self._after.get(path, set())
        # A line that a look-alike lost too does not say where this file went.
        own = {line for line in lines - kept if self._times_lost[line] == 1}
        lost = own if _size(own) >= min(_LEAST_PART, _size(lines - kept) / 4) else lines - kept
        sizes = self._parts(path, lost)
        total = _size(lost) + _size(kept)
        if not sizes or not self._is_sure(path, sizes, _size(lost)):
            return {path: 1.0} if path in self._after else {}
        if kept:
            sizes[path] = _size(kept)
        return {heir: size / total for heir, size in sizes.most_common()}

    def lines_given_by(self, path: str) -> dict[str, frozenset[str]]:
        """By the file that took them, where they are too many to be there by chance."""
        taken = self._taken(self._before.get(path, set()) - self._after.get(path, set()))
        enough = [gainer for gainer, lines in taken.items() if _size(lines) >= _LEAST_PART]
        return {gainer: frozenset(taken[gainer]) for gainer in sorted(enough)}

    def _taken(self, lost: set[str]) -> dict[str, set[str]]:
        taken: dict[str, set[str]] = {}
        for line in lost:
            for gainer in self._gainers.get(line, ()):
                taken.setdefault(gainer, set()).add(line)
        return taken

    def _parts(self, path: str, lost: set[str]) -> Counter[str]:
        """How much each file took. A line counts once, for the file that took the most."""
        taken = self._taken(lost)
        sizes: Counter[str] = Counter()
        remaining = set(lost)
        while taken:
            size_of = {gainer: _size(lines & remaining) for gainer, lines in taken.items()}
            most = max(size_of.values())
            if not most or (sizes and most < min(_LEAST_PART, _size(lost) / 5)):
                break
            # Copies take the same lines, and the one with the nearest name is the file itself.
            copies = [gainer for gainer, size in size_of.items() if size == most]
            heirs = nearest_names(path, copies)
            for heir in heirs:
                sizes[heir] = most // len(heirs)
                remaining -= taken.pop(heir)
        return sizes

    def _is_sure(self, path: str, sizes: Counter[str], lost: int) -> bool:
        [(main, _)] = sizes.most_common(1)
        share = sizes.total() / lost
        if main not in self._before and _stem(main) == _stem(path):
            return share >= _SURE_SHARE_OF_NAMESAKE
        if sizes.total() < min(_SMALL_FILE, _size(self._gained[main]) / 4):
            return False
        return share >= _SURE_SHARE


def _stem(path: str) -> str:
    return re.sub(r"[-_]", "", posixpath.basename(path).rsplit(".", 1)[0].lower())


def nearest_names(path: str, candidates: list[str]) -> list[str]:
    """Those that share most of the path's end, and then most of its letters. Ties are all kept."""

    def shared_end(candidate: str) -> int:
        is_same = map(eq, reversed(path.split("/")), reversed(candidate.split("/")))
        return sum(takewhile(bool, is_same))

    longest = max(map(shared_end, candidates))
    nearest = sorted(name for name in candidates if shared_end(name) == longest)
    if len(nearest) == 1:
        return nearest
    from difflib import SequenceMatcher  # few runs get here

    likeness = {name: round(SequenceMatcher(None, path, name).ratio(), 1) for name in nearest}
    return [name for name in nearest if likeness[name] == max(likeness.values())]
