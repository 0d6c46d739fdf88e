"""Our hook file for Copilot. Its cloud agent reads no other."""

from typing import Any

from scarlog.agents.hook_command import for_powershell, for_sh
from scarlog.agents.senders import COPILOT_FILE
from scarlog.agents.wiring import TIMEOUT, Wiring


def _entry(prefix: str) -> dict[str, Any]:
    return {
        "type": "command",
        "bash": for_sh("copilot", prefix),
        "powershell": for_powershell("copilot"),
        "timeoutSec": TIMEOUT,
    }


WIRING = Wiring(
    name="copilot",
    title="Copilot",
    path=COPILOT_FILE,
    signs=(
        ".github/copilot-instructions.md",
        ".github/instructions",
        ".github/hooks",
        ".github/prompts",
        ".github/agents",
    ),
    target="",  # it reads CLAUDE.md and `.claude/rules/` as well as its own files
    trust="trust the folder when it asks; under `-p`, no hook runs in an untrusted one",
    limits=("stop a prompt that holds a secret", "show you a message, except through the agent"),
    events=(
        "sessionStart",
        "userPromptSubmitted",
        "preToolUse",
        "postToolUse",
        "postToolUseFailure",
        "agentStop",
    ),
    entry=_entry,
    header=(("version", 1),),
)
