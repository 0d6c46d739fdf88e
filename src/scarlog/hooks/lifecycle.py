"""Bookkeeping as a conversation starts and works."""

from scarlog.agents.event import EDITING_TOOLS
from scarlog.hooks.guards.loops import note_end
from scarlog.hooks.hints.injection import forget_context
from scarlog.hooks.hook import Hook
from scarlog.local.bundle import RULES_BUNDLE
from scarlog.local.calls import forget_calls
from scarlog.local.log import STARTED_ACTION
from scarlog.local.mark_kinds import CLIENT_RAN, IDLE, SAVED, STARTED

TRIAL_ANSWER = "scarlog: the trial event was answered"


def start(hook: Hook) -> None:
    _ = hook.policy  # compile the rules now, before the first tool call needs them
    if hook.source in ("compact", "clear"):
        forget_context(hook)
    if hook.source in ("startup", "clear"):
        hook.state.mark(STARTED, hook.session)
        hook.state.mark(IDLE, hook.session)
        hook.state.delete_expired()
    hook.state.mark(CLIENT_RAN, "", hook.client)
    hook.log("", STARTED_ACTION, detail=hook.source)


def note_work(hook: Hook) -> None:
    note_end(hook)
    is_edit = hook.tool in EDITING_TOOLS
    if is_edit or _may_change_files(hook):
        hook.state.unmark(IDLE, hook.session)
    if "scarlog learn add" in hook.command and hook.name == "PostToolUse":
        hook.state.mark(SAVED, hook.session)
    if is_edit and hook.name == "PostToolUse" and hook.site and hook.site.relative(hook.file):
        forget_calls(hook.state, hook.site.root)  # after an edit, a repeated call is no loop


def _may_change_files(hook: Hook) -> bool:
    if not hook.command:
        return hook.tool.startswith("mcp__")
    from scarlog.shell.runs import does_work

    return any(does_work(one) or one.targets or one.program == "scarlog" for one in hook.commands)


def answer_doctor(hook: Hook) -> None:
    if hook.bundle(RULES_BUNDLE):
        hook.reply.messages.append(TRIAL_ANSWER)
