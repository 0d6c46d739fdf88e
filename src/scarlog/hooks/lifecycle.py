"""Bookkeeping as a conversation starts and works."""

from scarlog.agents.claude.event import EDITING_TOOLS, text_at
from scarlog.hooks.hints.injection import forget
from scarlog.hooks.hook import Hook
from scarlog.local.bundle import RULES


def start(hook: Hook) -> None:
    _ = (
        hook.policy
    )  # compile the rules now, and report their faults, before the first tool call needs them
    source = text_at(hook.event, "source")
    if source in ("compact", "clear"):
        forget(hook)
    if source in ("startup", "clear"):
        hook.state.mark("started", hook.session)
        hook.state.mark("idle", hook.session)
        hook.state.tidy()
    hook.log("", "started", detail=source)


def note_work(hook: Hook) -> None:
    if hook.tool == "Bash" or hook.tool in EDITING_TOOLS:
        hook.state.unmark("idle", hook.session)
    if (
        hook.name == "PostToolUse"
        and hook.tool in EDITING_TOOLS
        and hook.site
        and hook.site.relative(hook.file)
    ):
        hook.state.run(
            "DELETE FROM calls WHERE tree = ?", hook.site.root
        )  # the loop guard starts again


def answer_doctor(hook: Hook) -> None:
    if hook.bundle(RULES):
        hook.reply.fields["answered"] = True
