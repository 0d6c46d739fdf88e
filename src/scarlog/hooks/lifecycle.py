"""Bookkeeping as a conversation starts and works."""

from scarlog.agents.claude.event import EDITING_TOOLS
from scarlog.agents.claude.fields import text_at
from scarlog.hooks.guards.loops import note_end
from scarlog.hooks.hints.injection import forget_context
from scarlog.hooks.hook import Hook
from scarlog.local.bundle import RULES_BUNDLE
from scarlog.local.calls import forget_calls
from scarlog.local.log import STARTED_ACTION
from scarlog.local.mark_kinds import IDLE, SAVED, STARTED


def start(hook: Hook) -> None:
    _ = hook.policy  # compile the rules now, before the first tool call needs them
    source = text_at(hook.fields, "source")
    if source in ("compact", "clear"):
        forget_context(hook)
    if source in ("startup", "clear"):
        hook.state.mark(STARTED, hook.session)
        hook.state.mark(IDLE, hook.session)
        hook.state.delete_expired()
    hook.log("", STARTED_ACTION, detail=source)


def note_work(hook: Hook) -> None:
    note_end(hook)
    is_edit = hook.tool in EDITING_TOOLS
    if is_edit or hook.tool == "Bash":
        hook.state.unmark(IDLE, hook.session)
    if "scarlog learn add" in hook.command and hook.name == "PostToolUse":
        hook.state.mark(SAVED, hook.session)
    if is_edit and hook.name == "PostToolUse" and hook.site and hook.site.relative(hook.file):
        forget_calls(hook.state, hook.site.root)  # after an edit, a repeated call is no loop


def answer_doctor(hook: Hook) -> None:
    if hook.bundle(RULES_BUNDLE):
        hook.reply.fields["answered"] = True
