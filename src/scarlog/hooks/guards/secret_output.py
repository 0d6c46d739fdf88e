"""Credentials in what a tool gives back."""

from scarlog.credentials.scan import find_in_output, find_random_known, redact_data
from scarlog.hooks.hook import Hook
from scarlog.hooks.known_secrets import known_secrets, named_files


def redact_output(hook: Hook) -> None:
    response = hook.output
    if not hook.policy["secrets.enabled"]:
        return
    if not hook.can_replace_output:
        warn_of_leak(hook)
        return
    clean = redact_data(response, hook.secrets)
    if clean == response or (hook.file and hook.allowed_secrets.has_file(hook.file)):
        return
    hook.reply.output = clean
    hook.log("secrets", "redacted", why="the output held a credential")


def warn_of_leak(hook: Hook) -> None:
    """Claude Code does not let a hook replace the output of a command that failed."""
    if not hook.policy["secrets.enabled"]:
        return
    found = find_in_output(hook.printed, hook.secrets)
    if not found:
        return
    _, _, kind = found[0]
    hook.reply.context.append(
        f"scarlog: that output holds a credential ({kind}). Do not use, repeat or store it."
    )
    hook.reply.messages.append(
        f"scarlog: a failing command printed a credential ({kind}), "
        "which no hook can hide. If it is real and reaches the model, replace it."
    )
    hook.log("secrets", "leaked", kind)


def hold_back_leak(hook: Hook) -> None:
    """Ending the turn is the one way to keep a failed command's output from being sent.

    That interrupts the work, so it is done only for a random value that is known to be a secret.
    """
    for command, output in hook.failed_commands:
        if not hook.reply.refusals:
            _hold_back(hook, command, output)


def _hold_back(hook: Hook, command: str, output: str) -> None:
    if not hook.policy["secrets.enabled"]:
        return
    from scarlog.shell.parser import parse

    named = named_files("", parse(command, hook.cwd))
    secrets = known_secrets(hook.site, hook.cwd, named, hook.allowed_secrets)
    if found := find_random_known(output, secrets):
        _, _, name = found[0]
        reason = (
            f"scarlog: a failing command printed the value of {name}, so the turn was ended before "
            "the model saw it. Your next prompt would send it: use /rewind or /clear first. "
            f"If it is no secret, list {name} under `secrets.allow` in hooks/policy.yaml."
        )
        hook.refuse("secrets", name, reason)
        hook.reply.messages.append(reason)
