"""Keeping credentials out of prompts, commands and files. No message holds the value."""

from __future__ import annotations

from scarlog.credentials.files import is_secret_file
from scarlog.credentials.scan import REDACTED, find_credentials, find_in_output, find_random_known
from scarlog.hooks.guards.secret_reads import (
    check_commands,
    check_read,
    check_search,
    shows_secret_of_file,
)
from scarlog.hooks.hook import Hook

TYPE_CHECKING = False  # a call that writes nothing need not import this
if TYPE_CHECKING:
    from scarlog.agents.write import Write
    from scarlog.credentials.places import Found

_USE_A_VARIABLE = "Refer to it by an environment variable, and let the user put the value in place."
_CONTEXT_OPTIONS = ("-A", "-B", "-C", "context", "multiline")


def check_prompt(hook: Hook) -> None:
    if not hook.policy["secrets.enabled"] or hook.is_task_notice:
        return
    if found := find_credentials(hook.prompt) or find_random_known(hook.prompt, hook.secrets):
        _, _, kind = found[0]
        reason = (
            f"scarlog: the prompt holds a credential ({kind}), and was not sent. "
            "Take it out and send the prompt again. If it is real, replace it: "
            "the agent may keep even a refused prompt in its local transcript."
        )
        hook.refuse("secrets", kind, reason)
    elif name := _mentioned_credential_file(hook):
        reason = f"scarlog: @{name} would send a credential file. Remove the `@`."
        hook.refuse("secrets", name, reason)


def _mentioned_credential_file(hook: Hook) -> str | None:
    """`@file` puts a file in the conversation without any tool call."""
    for word in hook.prompt.split():
        if word.startswith("@"):
            name = word.removeprefix("@").partition("#")[0].strip("\"'").rstrip(".,:;?!")
            if shows_secret_of_file(hook, hook.place_of(name)):
                return name
    return None


def check_call(hook: Hook) -> None:
    if not hook.policy["secrets.enabled"]:
        return
    if hook.command:
        _check_command(hook)
    elif hook.tool == "Read":
        check_read(hook, hook.file)
    elif hook.tool == "Grep":
        _check_grep(hook)
    for write in hook.writes:
        if not hook.reply.refusals:
            _check_write(hook, write)


def _check_grep(hook: Hook) -> None:
    if hook.input.get("output_mode") not in ("count", "files_with_matches"):
        pattern, path, glob = (
            str(hook.input.get(key) or "") for key in ("pattern", "path", "glob")
        )
        with_context = any(map(hook.input.get, _CONTEXT_OPTIONS))
        check_search(hook, pattern, path, glob, with_context)


def _check_command(hook: Hook) -> None:
    if kind := _kind_of_first_new(find_credentials(hook.command), hook.command):
        reason = f"scarlog: this command holds a credential ({kind}). {_USE_A_VARIABLE}"
        hook.refuse("secrets", kind, reason)
    else:
        check_commands(hook)


def _check_write(hook: Hook, write: Write) -> None:
    found = [] if hook.command else find_credentials(write.after)  # a command is judged whole
    if not is_secret_file(write.place):
        found += find_random_known(write.after, hook.secrets)
    kind = _kind_of_first_new(found, write.after, write.before) if found else None
    if kind and not hook.allowed_secrets.has_file(write.place):
        reason = f"scarlog: this would write a credential ({kind}) to a file. {_USE_A_VARIABLE}"
        hook.refuse("secrets", kind, reason)
    elif _replaces_a_value_with_its_mark(hook, write):
        reason = (
            "scarlog: this would replace a real value with the mark that hid it from you. "
            "Edit around it."
        )
        hook.refuse("secrets", "redaction mark", reason)


def _replaces_a_value_with_its_mark(hook: Hook, write: Write) -> bool:
    marks = write.after.count(REDACTED)
    if not marks or marks <= write.before.count(REDACTED):
        return False
    found = find_in_output(write.before, hook.secrets)
    return any(write.before[start:end] not in write.after for start, end, _ in found)


def _kind_of_first_new(found: list[Found], text: str, before: str = "") -> str | None:
    """Of the first credential that is neither there already nor waived."""
    if not found:
        return None
    from scarlog.matching.waivers import waived_lines

    waived = waived_lines(text.split("\n"), ("secret",))
    for start, end, kind in found:
        line = text.count("\n", 0, start) + 1
        if text[start:end] not in before and line not in waived:
            return kind
    return None
