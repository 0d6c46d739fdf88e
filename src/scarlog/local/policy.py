"""The settings of `hooks/policy.yaml`, by dotted name. Each has the type of its default."""

from __future__ import annotations

TYPE_CHECKING = False  # `typing` is slow to import
if TYPE_CHECKING:
    from typing import Any

SWITCH = "SCARLOG_HOOKS"
LONGEST_DEADLINE = 25  # seconds; below the time-out that the agent is given
# In UTF-16 units. Past it, Claude Code passes on only a file's path and the first 2,000.
CONTEXT_LIMIT = 10_000

DEFAULTS: dict[str, Any] = {
    "deadline": 5,
    "enforce.enabled": True,
    "secrets.enabled": True,
    "secrets.allow": (),
    "gate_guard.enabled": True,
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
    "recall.history": True,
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
