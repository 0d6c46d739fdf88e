"""The settings of `hooks/policy.yaml`, by dotted name. The reader takes each one's type from its default."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

EVENTS = (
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
)
SWITCH = "SCARLOG_HOOKS"
LONGEST_DEADLINE = 25  # seconds; below the time-out that Claude Code is given
DEFAULTS: dict[str, Any] = {
    "deadline": 5,
    "enforce.enabled": True,
    "secrets.enabled": True,
    "secrets.allow": (),
    "loop.enabled": True,
    "loop.limit": 5,
    "loop.minutes": 30,
    "loop.ignore": (),
    "context.enabled": True,
    "context.max_chars": 6000,
    "context.repeat_minutes": 30,
    "context.disuse_days": 30,
    "context.defects": 3,
    "capture.enabled": True,
    "recall.enabled": True,
    "recall.digest": True,
    "stop.enabled": True,
    "stop.unpushed": True,
    "stop.uncommitted": True,
    "stop.missing_defect": True,
    "routing.enabled": False,
    "routing.model": "sonnet",
    "routing.effort_hint": True,
}


def switched_off(value: str | None) -> bool:
    """Whether this value of the variable SWITCH turns every hook off."""
    return value in ("off", "OFF", "0", "false")
