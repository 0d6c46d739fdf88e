"""Our entries in Codex's hook file."""

from typing import Any

from scarlog.agents.hook_command import for_either_shell
from scarlog.agents.wiring import TIMEOUT, Wiring


def _entry(prefix: str) -> dict[str, Any]:
    command = for_either_shell("codex", prefix)
    return {"hooks": [{"type": "command", "command": command, "timeout": TIMEOUT}]}


WIRING = Wiring(
    name="codex",
    title="Codex",
    path=".codex/hooks.json",
    signs=(".codex",),
    target="agents-md",
    trust=(
        "trust the project, and then each hook under `/hooks`, again whenever its entry changes; "
        "`codex exec` skips an untrusted hook without a word"
    ),
    limits=("see an exit code, so only a command's output tells whether it failed",),
    events=(
        "SessionStart",
        "UserPromptSubmit",
        "PreToolUse",
        "PostToolUse",
        "SubagentStart",
        "PostCompact",
        "Stop",
    ),
    entry=_entry,
)
