"""Suggesting `/learn`: once for each thing worth saving, and only so often in a conversation."""

from scarlog.hooks.hook import Hook
from scarlog.local.bundle import RULES
from scarlog.local.captures import Capture


def suggest_after_fix(hook: Hook, item: Capture) -> None:
    if item.steps >= hook.look_up(RULES, "memory", "min_steps", 0):
        text = (
            f"scarlog: that fix took {item.steps} steps, and is in the inbox as {item.id}. If its cause was not "
            "obvious, save it when the task allows: /learn, or /defect if it was a bug in this repository."
        )
        _suggest(hook, item.signature, item.id, text)


def suggest_on_request(hook: Hook, item: Capture) -> None:
    text = f"scarlog: the user wants this remembered. Save it with /learn; it is in the inbox as {item.id}."
    _suggest(hook, item.signature, item.id, text)


def _suggest(hook: Hook, subject: str, name: str, text: str) -> None:
    most = hook.look_up(RULES, "memory", "max_suggestions", 0)
    with hook.state as state:
        said = state.marks("suggested", hook.session)
        if subject in said or len(said) >= most:
            return
        state.mark("suggested", hook.session, subject)
    hook.reply.context.append(text)
    hook.log("capture", "suggested", name, "")
