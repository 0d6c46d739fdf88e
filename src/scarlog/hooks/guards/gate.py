"""Refusing a call that would skip the commit gate, and naming the right way to waive."""

from __future__ import annotations

import os

from scarlog.hooks.hook import Hook
from scarlog.shell.hook_skipping import HOOK_NAMES, OTHER_SUBCOMMANDS

TYPE_CHECKING = False  # most calls have no command
if TYPE_CHECKING:
    from scarlog.shell.command import Command

WAIVER_NAME = "gate-guard"

_HOW_TO_WAIVE = (
    "Leave the hooks on, and do what the gate says. "
    "If the commit fixes no bug, end its message with the line `No-Defect: <why>`. "
    "If it has to break a rule, end it with `Rule-Exception: <rule id>: <why>`. "
    "If a hook itself is broken, ask the user: do not work around it."
)


def check_call(hook: Hook) -> None:
    if not hook.site or not hook.policy["gate_guard.enabled"] or not _deserves_a_look(hook):
        return
    from scarlog.hooks.guards.gate_skips import find_skip

    skip = find_skip(hook)
    if not skip:
        return
    from scarlog.matching.waivers import waived_lines

    if waived_lines(hook.command.split("\n"), (WAIVER_NAME,)):
        hook.log("gate", "waived", skip)
    else:
        reason = f"scarlog: {skip} would skip the commit gate. {_HOW_TO_WAIVE}"
        hook.refuse("gate", skip, reason)


def _deserves_a_look(hook: Hook) -> bool:
    """A quick test, which spares most calls the closer one."""
    if any(map(_may_skip, hook.commands)):
        return True
    return any(_may_hold_a_hook(write.place) for write in hook.writes)


def _may_skip(command: Command) -> bool:
    if command.git_subcommand:
        return command.git_subcommand not in OTHER_SUBCOMMANDS
    if command.program in ("chmod", "find") or "rimraf" in command.words:
        return True
    return "uninstall" in command.operands


def _may_hold_a_hook(place: str) -> bool:
    """Whether it is named like a hook or git's configuration, or is a folder."""
    name = os.path.basename(place)
    if name.startswith(HOOK_NAMES) or os.path.isdir(place):
        return True
    return name == "config" and os.path.basename(os.path.dirname(place)) == ".git"
