"""Which agents a repository shows signs of."""

import os

from scarlog.agents.claude.wiring import WIRING as CLAUDE_WIRING
from scarlog.agents.wiring import Wiring, all_wirings, wiring_of
from scarlog.store.project import Project

_READERS_OF_AGENTS_MD = ("codex", "copilot", "cursor", "opencode")


def agents_in_use(project: Project) -> list[Wiring]:
    """A file that git ignores is a sign too. With no sign at all, it is Claude Code."""

    def exists(path: str) -> bool:
        return os.path.lexists(project.repo.on_disk(path))

    found = [wiring for wiring in all_wirings() if any(map(exists, wiring.signs))]
    has_reader = any(wiring.name in _READERS_OF_AGENTS_MD for wiring in found)
    if exists("AGENTS.md") and not has_reader:  # Codex needs no other file
        found.append(wiring_of("codex"))
    return found or [CLAUDE_WIRING]
