"""Which paths are instruction files, judged by their names."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.layout import is_litter
from scarlog.vcs.snapshot import Snapshot

RULES_FOLDER = ".claude/rules"

# Kinds of file. The first four are Claude Code's.
MEMORY = "memory"
RULES = "rules"
IMPORTED = "imported"
PROSE = "prose"
AGENTS = "agents"
CURSOR = "cursor"
COPILOT = "copilot"
GEMINI = "gemini"

# In each pattern, group 1 is the folder below which the file applies.
_KINDS = (
    (MEMORY, re.compile(r"(.*?)(?:^|/)(?:\.claude/CLAUDE|CLAUDE|CLAUDE\.local)\.md")),
    (RULES, re.compile(r"(.*?)(?:^|/)\.claude/rules/.*\.md")),
    (AGENTS, re.compile(r"(.*?)(?:^|/)AGENTS\.md")),
    (CURSOR, re.compile(r"(.*?)(?:^|/)(?:\.cursorrules|\.cursor/rules/.*\.mdc?)")),
    (COPILOT, re.compile(r"()\.github/(?:copilot-instructions|instructions/.*\.instructions)\.md")),
    (GEMINI, re.compile(r"(.*?)(?:^|/)GEMINI\.md")),
)
# Each such path holds one of these. Searching for them one by one is quicker than one regex.
_HINTS = ("CLAUDE", "AGENTS", "GEMINI", "claude/rules", "cursor", "instructions")


class Classification(NamedTuple):
    kind: str
    base: str  # the folder below which the file applies


def likely_names(snapshot: Snapshot) -> Iterator[str]:
    """The paths that may be instruction files, those behind a linked folder included."""
    for name in _paths_with_a_hint(snapshot.paths):
        if not is_litter(name):
            yield name
            yield from _behind_link(snapshot, name)
    yield from _behind_link(snapshot, ".claude")


def _paths_with_a_hint(paths: list[str]) -> list[str]:
    """For speed in a large repository, all paths are searched as one text, with NULs between."""
    text = "\0".join(["", *paths, ""])
    starts = set()
    for hint in _HINTS:
        for found in re.finditer(hint, text):
            starts.add(text.rindex("\0", 0, found.start()) + 1)
    return [text[start : text.index("\0", start)] for start in sorted(starts)]


def _behind_link(snapshot: Snapshot, name: str) -> Iterator[str]:
    """If `name` is a link to a folder: that folder's files, by their paths through the link."""
    if name not in snapshot:
        return
    try:
        real = snapshot.resolve(name)
    except Unreadable:
        return
    if real and real != name:
        for path in snapshot.under(real):
            yield name + path.removeprefix(real)


def classify(name: str) -> Classification | None:
    """None for a path that no agent reads as instructions."""
    for kind, pattern in _KINDS:
        if found := pattern.fullmatch(name):
            return Classification(kind, base=found[1])
    return None


def base_of(name: str) -> str:
    """The folder that a file is about. `.claude/rules/vendor/go.md` is about the root."""
    if classification := classify(name):
        return classification.base
    if looks_like_rules(name):
        return name.partition(RULES_FOLDER)[0].removesuffix("/")
    return name.rpartition("/")[0]


def looks_like_rules(name: str) -> bool:
    return f"{RULES_FOLDER}/" in name and name.lower().endswith((".mdc", ".md", ".markdown"))


def is_personal(path: str) -> bool:
    """Whether it holds one person's instructions, even where git does not ignore it."""
    return path.lower().endswith(".local.md")
