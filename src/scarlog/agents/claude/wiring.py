"""Our entries in Claude Code's settings."""

from typing import Any

from scarlog.agents.hook_command import for_either_shell
from scarlog.agents.senders import CLAUDE
from scarlog.agents.wiring import TIMEOUT, Wiring

SHARED = ".claude/settings.json"
LOCAL = ".claude/settings.local.json"


def _entry(prefix: str) -> dict[str, Any]:
    """It is the same in both settings files, so that Claude Code runs it once."""
    command = for_either_shell(CLAUDE, prefix)
    return {"hooks": [{"type": "command", "command": command, "timeout": TIMEOUT}]}


WIRING = Wiring(
    name=CLAUDE,
    title="Claude Code",
    path=SHARED,
    signs=(".claude", "CLAUDE.md"),
    target="claude",
    trust="trust the folder when it asks",
    limits=("hide a secret in the output of a command that failed",),
    events=(
        "SessionStart",
        "UserPromptSubmit",
        "PreToolUse",
        "PostToolUse",
        "PostToolUseFailure",
        "PostToolBatch",
        "SubagentStart",
        "InstructionsLoaded",
        "PostCompact",
        "Stop",
    ),
    entry=_entry,
)
LOCAL_WIRING = WIRING._replace(path=LOCAL)
