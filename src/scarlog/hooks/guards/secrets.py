"""Keeping credentials out of the conversation and out of files. No message holds the value."""

from __future__ import annotations

import os

from scarlog.agents.event import EDITING_TOOLS
from scarlog.agents.fields import text_at
from scarlog.base.system_text import from_system
from scarlog.credentials.files import is_secret_file
from scarlog.credentials.scan import REDACTED, find_credentials, find_in_output
from scarlog.hooks.hook import Hook

TYPE_CHECKING = False  # a call that writes nothing need not import this
if TYPE_CHECKING:
    from scarlog.agents.write import Write

_USE_A_VARIABLE = "Refer to it by an environment variable, and let the user put the value in place."
_DO_NOT_READ = (
    "Its values must stay out of the conversation. "
    "Read an example file such as .env.example, or ask the user. "
    "If it holds no secret, the user can list it under `secrets.allow` in hooks/policy.yaml."
)


def check_prompt(hook: Hook) -> None:
    if not hook.policy["secrets.enabled"] or hook.is_task_notice:
        return
    if found := find_credentials(hook.prompt):
        _, _, kind = found[0]
        reason = (
            f"scarlog: the prompt holds a credential ({kind}), and was not sent. "
            "Take it out and send the prompt again. If it is real, replace it: "
            "Claude Code keeps even a refused prompt in its local transcript."
        )
        hook.refuse("secrets", kind, reason)
    elif name := _mentioned_credential_file(hook):
        reason = f"scarlog: @{name} would send a credential file. Remove the `@`."
        hook.refuse("secrets", name, reason)


def _mentioned_credential_file(hook: Hook) -> str | None:
    """`@file` puts a file in the conversation without any tool call."""
    for word in hook.prompt.split():
        if word.startswith("@"):
            name = word.removeprefix("@").strip("\"'").rstrip(".,:;?!")
            place = hook.place_of(name)
            if _is_off_limits(hook, place) and os.path.isfile(place):
                return name
    return None


def check_call(hook: Hook) -> None:
    if not hook.policy["secrets.enabled"]:
        return
    if hook.command:
        _check_command(hook)
    elif hook.tool in EDITING_TOOLS:
        for write in hook.writes:
            _check_write(hook, write)
    elif hook.tool == "Read":
        _check_read(hook, hook.file)
    elif hook.tool == "Grep":
        _check_grep(hook)


def _check_grep(hook: Hook) -> None:
    if hook.input.get("output_mode") in ("count", "files_with_matches"):
        return
    for key in ("path", "glob"):
        # A name that the pattern would match: `*.pem` gives `any.pem`, and `.env*` gives `.env`.
        sample_name = text_at(hook.input, key).rstrip("*").replace("*", "any")
        _check_read(hook, hook.place_of(sample_name))


def _check_command(hook: Hook) -> None:
    from scarlog.shell.printing import files_shown, secret_shown, shown_commands

    if kind := _kind_of_new_credential(hook.command, before=""):
        reason = f"scarlog: this command holds a credential ({kind}). {_USE_A_VARIABLE}"
        hook.refuse("secrets", kind, reason)
        return
    for command in shown_commands(hook.commands):
        if what := secret_shown(command):
            reason = (
                f"scarlog: this command would print a credential ({what}). "
                "Use it without printing it; `test -n` tells whether a variable is set."
            )
            hook.refuse("secrets", what, reason)
            return
        for word in files_shown(command):
            for place in command.expand(word):
                _check_read(hook, place.rstrip("*"))


def _check_read(hook: Hook, place: str) -> None:
    if not hook.reply.refusals and _is_off_limits(hook, place):
        name = from_system(os.path.basename(place))
        hook.refuse("secrets", name, f"scarlog: {name} is a credential file. {_DO_NOT_READ}")


def _check_write(hook: Hook, write: Write) -> None:
    kind = _kind_of_new_credential(write.after, write.before)
    if kind and not is_allowed(hook, write.place):
        reason = f"scarlog: this would write a credential ({kind}) to a file. {_USE_A_VARIABLE}"
        hook.refuse("secrets", kind, reason)
    elif _replaces_a_value_with_its_mark(write):
        reason = (
            "scarlog: this would replace a real value with the mark that hid it from you. "
            "Edit around it."
        )
        hook.refuse("secrets", "redaction mark", reason)


def _replaces_a_value_with_its_mark(write: Write) -> bool:
    if write.after.count(REDACTED) <= write.before.count(REDACTED):
        return False
    values = [write.before[start:end] for start, end, _ in find_in_output(write.before)]
    return any(value not in write.after for value in values)


def _kind_of_new_credential(text: str, before: str) -> str | None:
    """Of the first one that is neither there already nor waived."""
    found = find_credentials(text)
    if not found:
        return None
    from scarlog.matching.waivers import waived_lines

    waived = waived_lines(text.split("\n"), ("secret",))
    for start, end, kind in found:
        line = text.count("\n", 0, start) + 1
        if text[start:end] not in before and line not in waived:
            return kind
    return None


def _is_off_limits(hook: Hook, place: str) -> bool:
    return _has_secret_name(place) and not os.path.isdir(place) and not is_allowed(hook, place)


def _has_secret_name(place: str) -> bool:
    if place == os.path.expanduser("~/.npmrc"):  # a project's own .npmrc holds plain settings
        return True
    if os.path.islink(place) and is_secret_file(os.path.realpath(place)):
        return True
    return is_secret_file(place)


def is_allowed(hook: Hook, place: str) -> bool:
    """Whether the policy lists the file under `secrets.allow`."""
    if not hook.policy["secrets.allow"] or not hook.site:
        return False
    from scarlog.matching.globs import Globs

    path = hook.site.relative(place)
    return path is not None and Globs(hook.policy["secrets.allow"]).matches(path)
