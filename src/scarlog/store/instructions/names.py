"""Which paths are instruction files, judged by their names."""

import re
from collections.abc import Iterator

from scarlog.base.errors import Unreadable
from scarlog.base.layout import is_litter
from scarlog.vcs.snapshot import Snapshot

RULES_FOLDER = ".claude/rules"

# Kinds of file. The first four are Claude Code's.
MEMORY, RULES, IMPORTED, PROSE = "memory", "rules", "imported", "prose"
AGENTS, CURSOR, COPILOT = "agents", "cursor", "copilot"
_KINDS = (
    (MEMORY, re.compile(r"(.*?)(?:^|/)(?:\.claude/CLAUDE|CLAUDE|CLAUDE\.local)\.md")),
    (RULES, re.compile(r"(.*?)(?:^|/)\.claude/rules/.*\.md")),
    (AGENTS, re.compile(r"(.*?)(?:^|/)AGENTS\.md")),
    (CURSOR, re.compile(r"(.*?)(?:^|/)(?:\.cursorrules|\.cursor/rules/.*\.mdc?)")),
    (COPILOT, re.compile(r"()\.github/(?:copilot-instructions|instructions/.*\.instructions)\.md")),
)
_HINTS = (
    "CLAUDE",
    "AGENTS",
    "claude/rules",
    "cursor",
    "instructions",
)  # quicker to search for one by one


def likely_names(snapshot: Snapshot) -> Iterator[str]:
    """The paths that may be instruction files, those behind a linked folder included."""
    text = "\0".join(["", *snapshot.paths, ""])
    starts = {
        text.rindex("\0", 0, found.start()) + 1
        for hint in _HINTS
        for found in re.finditer(hint, text)
    }
    for name in [text[start : text.index("\0", start)] for start in sorted(starts)]:
        if not is_litter(name):
            yield name
            yield from _behind_link(snapshot, name)
    yield from _behind_link(snapshot, ".claude")


def _behind_link(snapshot: Snapshot, name: str) -> Iterator[str]:
    try:
        real = snapshot.resolve(name) if name in snapshot else name
    except Unreadable:
        return
    if real and real != name:
        yield from (name + path[len(real) :] for path in snapshot.under(real))


def classify(name: str) -> tuple[str, str] | None:
    """Its kind, and the folder below which it applies."""
    return next(
        ((kind, found[1]) for kind, pattern in _KINDS if (found := pattern.fullmatch(name))), None
    )


def looks_like_rules(name: str) -> bool:
    return f"{RULES_FOLDER}/" in name and name.lower().endswith((".mdc", ".md", ".markdown"))


def is_personal(path: str) -> bool:
    """Whether it holds one person's instructions, even where git does not ignore it."""
    return path.lower().endswith(".local.md")
