"""Credentials in what a tool gives back."""

from scarlog.agents.claude.fields import text_at
from scarlog.credentials.scan import find_in_output, redact_data
from scarlog.hooks.hook import Hook


def redact_output(hook: Hook) -> None:
    response = hook.fields.get("tool_response")
    if not hook.policy["secrets.enabled"] or text_at(response, "type") in ("image", "pdf"):
        return
    clean = redact_data(response)
    if clean == response:
        return
    from scarlog.hooks.guards.secrets import is_allowed

    if hook.file and is_allowed(hook, hook.file):
        return
    hook.reply.fields["updatedToolOutput"] = clean
    hook.log("secrets", "redacted", why="the output held a credential")


def warn_of_leak(hook: Hook) -> None:
    """Claude Code does not let a hook replace the output of a command that failed."""
    if not hook.policy["secrets.enabled"]:
        return
    found = find_in_output(text_at(hook.fields, "error"))
    if not found:
        return
    _, _, kind = found[0]
    hook.reply.context.append(
        f"scarlog: that output holds a credential ({kind}). Do not use, repeat or store it."
    )
    hook.reply.messages.append(
        f"scarlog: a failing command printed a credential ({kind}), "
        "which no hook can hide from the model. If it is real, replace it."
    )
    hook.log("secrets", "leaked", kind)
