"""Suggesting `/learn`: once for each thing worth saving, and only so often in a conversation."""

from scarlog.hooks.hook import Hook
from scarlog.local.bundle import MEMORY_SETTINGS, RULES_BUNDLE
from scarlog.local.captures import Capture
from scarlog.local.mark_kinds import SUGGESTED


def suggest_after_fix(hook: Hook, capture: Capture) -> None:
    if capture.steps < hook.look_up(RULES_BUNDLE, MEMORY_SETTINGS, "min_steps", 0):
        return
    text = (
        f"scarlog: that fix took {capture.steps} steps, and is in the inbox as {capture.id}. "
        "If its cause was not obvious, save it when the task allows: "
        "/learn, or /defect if it was a bug in this repository."
    )
    _suggest(hook, capture, text)


def suggest_on_request(hook: Hook, capture: Capture) -> None:
    text = (
        "scarlog: the user wants this remembered. "
        f"Save it with /learn; it is in the inbox as {capture.id}."
    )
    _suggest(hook, capture, text)


def _suggest(hook: Hook, capture: Capture, text: str) -> None:
    most = hook.look_up(RULES_BUNDLE, MEMORY_SETTINGS, "max_suggestions", 0)
    with hook.state as state:
        suggested = state.marks(SUGGESTED, hook.session)
        if capture.signature in suggested or len(suggested) >= most:
            return
        state.mark(SUGGESTED, hook.session, capture.signature)
    hook.reply.context.append(text)
    hook.log("capture", "suggested", capture.id, "")
