"""Credentials in what a tool gives back."""

from scarlog.credentials.scan import find_in_output, redact_data
from scarlog.hooks.hook import Hook


def redact_output(hook: Hook) -> None:
    response = hook.output
    if not hook.policy["secrets.enabled"]:
        return
    if not hook.can_replace_output:
        warn_of_leak(hook)
        return
    clean = redact_data(response)
    if clean == response:
        return
    from scarlog.hooks.guards.secrets import is_allowed

    if hook.file and is_allowed(hook, hook.file):
        return
    hook.reply.output = clean
    hook.log("secrets", "redacted", why="the output held a credential")


def warn_of_leak(hook: Hook) -> None:
    """Claude Code does not let a hook replace the output of a command that failed."""
    if not hook.policy["secrets.enabled"]:
        return
    found = find_in_output(hook.printed)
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
