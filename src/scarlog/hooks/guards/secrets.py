"""Keeping credentials out of the conversation and out of files. No message holds the value."""

from __future__ import annotations

import os

from scarlog.agents.claude.event import EDITING_TOOLS, text_at
from scarlog.credentials.files import is_secret_file
from scarlog.credentials.scan import REDACTED, find_credentials, find_in_output
from scarlog.hooks.hook import Hook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scarlog.agents.claude.writes import Write

_USE_A_NAME = "Refer to it by an environment variable, and let the user put the value in place."
_DO_WITHOUT = (
    "Its values must stay out of the conversation. Read an example file such as .env.example, or ask the user. "
    "If it holds no secret, the user can list it under `secrets.allow` in hooks/policy.yaml."
)


def check_prompt(hook: Hook) -> None:
    prompt = text_at(hook.event, "prompt")
    if not hook.policy["secrets.enabled"] or prompt.startswith("<task-notification>"):
        return
    # `@file` puts a file in the conversation without any tool call.
    mentions = [word[1:].strip("\"'").rstrip(".,:;?!") for word in prompt.split() if word[0] == "@"]
    files = [
        name
        for name in mentions
        if _is_closed(hook, place := _at(hook, name)) and os.path.isfile(place)
    ]
    if found := find_credentials(prompt):
        subject, advice = (
            found[0][2],
            "Take it out and send the prompt again. If it is real, replace it: Claude Code ",
        )
        advice += "keeps even a refused prompt in its local transcript."
        hook.refuse(
            "secrets",
            subject,
            f"scarlog: the prompt holds a credential ({subject}), and was not sent. {advice}",
        )
    elif files:
        hook.refuse(
            "secrets",
            files[0],
            f"scarlog: @{files[0]} would send a credential file. Remove the `@`.",
        )
    if hook.reply.refusals:
        hook.reply.fields["suppressOriginalPrompt"] = True


def _at(hook: Hook, name: str) -> str:
    return os.path.join(hook.cwd, os.path.expanduser(name.replace("\0", "")))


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
    elif hook.tool == "Grep" and hook.input.get("output_mode") not in (
        "count",
        "files_with_matches",
    ):
        for key in ("path", "glob"):
            _check_read(hook, _at(hook, text_at(hook.input, key).rstrip("*").replace("*", "any")))


def _check_command(hook: Hook) -> None:
    from scarlog.shell.printing import files_shown, secret_shown, shown_commands

    if kind := _first_new(hook.command, ""):
        return hook.refuse(
            "secrets", kind, f"scarlog: this command holds a credential ({kind}). {_USE_A_NAME}"
        )
    for command in shown_commands(hook.commands):
        if what := secret_shown(command):
            advice = "Use it without printing it; `test -n` tells whether a variable is set."
            return hook.refuse(
                "secrets",
                what,
                f"scarlog: this command would print a credential ({what}). {advice}",
            )
        for word in files_shown(command):
            for place in command.expand(word):
                _check_read(hook, place.rstrip("*"))
    return None


def _check_read(hook: Hook, place: str) -> None:
    if not hook.reply.refusals and _is_closed(hook, place):
        name = os.path.basename(place)
        hook.refuse("secrets", name, f"scarlog: {name} is a credential file. {_DO_WITHOUT}")


def _check_write(hook: Hook, write: Write) -> None:
    if (kind := _first_new(write.after, write.before)) and not is_allowed(hook, write.place):
        hook.refuse(
            "secrets",
            kind,
            f"scarlog: this would write a credential ({kind}) to a file. {_USE_A_NAME}",
        )
    elif write.after.count(REDACTED) > write.before.count(REDACTED):
        values = [write.before[start:end] for start, end, _ in find_in_output(write.before)]
        if any(value not in write.after for value in values):
            reason = "scarlog: this would replace a real value with the mark that hid it from you. Edit around it."
            hook.refuse("secrets", "redaction mark", reason)


def _first_new(text: str, before: str) -> str | None:
    """The kind of the first credential that is neither there already nor waived."""
    found = [
        (start, kind)
        for start, end, kind in find_credentials(text)
        if text[start:end] not in before
    ]
    if found and "scarlog:" in text:
        from scarlog.matching.waivers import waived_lines

        waived = waived_lines(text.split("\n"), ("secret",))
        found = [
            (start, kind) for start, kind in found if text.count("\n", 0, start) + 1 not in waived
        ]
    return found[0][1] if found else None


def _is_closed(hook: Hook, place: str) -> bool:
    named = is_secret_file(place) or (
        os.path.islink(place) and is_secret_file(os.path.realpath(place))
    )
    named = named or place == os.path.expanduser(
        "~/.npmrc"
    )  # a project's own .npmrc holds plain settings
    return named and not os.path.isdir(place) and not is_allowed(hook, place)


def is_allowed(hook: Hook, place: str) -> bool:
    if not hook.policy["secrets.allow"] or not hook.site or not (path := hook.site.relative(place)):
        return False
    from scarlog.matching.globs import Globs

    return Globs(hook.policy["secrets.allow"]).matches(path)
