"""Refusing a call that would plainly show a secret. What gets past this is masked in the output."""

from __future__ import annotations

import os

from scarlog.base.system_text import from_system
from scarlog.credentials.known import Secret, secrets_in_environment
from scarlog.credentials.names import PASSWORD, TOKEN, kind_of_name
from scarlog.credentials.scan import find_credentials
from scarlog.credentials.secret_files import read_secret_file
from scarlog.hooks.hook import Hook

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

    from scarlog.shell.command import Command

    View = Callable[[list[str]], list[str]]  # what a call shows of some lines

_MOST_FILES = 200  # that one wildcard is followed to
_FALSE_ALARM = (
    "If it is no secret, the user can list it under `secrets.allow` in hooks/policy.yaml."
)
_SAME_CLASS_SHIFT = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789",
    "bcdefghijklmnopqrstuvwxyzaBCDEFGHIJKLMNOPQRSTUVWXYZA1234567890",
)


def check_read(hook: Hook, place: str, view: View = list) -> None:
    if not hook.reply.refusals and shows_secret_of_file(hook, place, view):
        name = from_system(os.path.basename(place))
        reason = (
            f"scarlog: {name} is a credential file, and this would show a secret in it. "
            "Show only its names (`cut -d= -f1`) or one harmless line (`grep '^PORT='`), "
            f"read an example file, or ask the user. {_FALSE_ALARM}"
        )
        hook.refuse("secrets", name, reason)


def shows_secret_of_file(hook: Hook, place: str, view: View = list) -> bool:
    file = read_secret_file(place)
    if not file or not file.is_meant_for_secrets or hook.allowed_secrets.has_file(place):
        return False
    if file.is_opaque:
        return True
    secrets = hook.allowed_secrets.without(file.secrets)
    allowed_values = {secret.value for secret in file.secrets if secret not in secrets}
    for start, end, kind in find_credentials(file.text):
        if file.text[start:end] not in allowed_values:
            secrets.append(Secret(kind, file.text[start:end]))
    return _first_shown(secrets, file.text, view) is not None


def _first_shown(secrets: list[Secret], text: str, view: View) -> Secret | None:
    """A view shows a secret if it would look different with another value in its place."""
    if not secrets:
        return None
    shown = view(text.splitlines())
    for secret in secrets:
        altered = text
        for line in secret.value.splitlines():
            altered = _with_another_value(altered, line)
        # A value that the file spells with escapes cannot be followed through the view.
        if shown and (altered == text or view(altered.splitlines()) != shown):
            return secret
    return None


def _with_another_value(text: str, value: str) -> str:
    return text.replace(value, value.translate(_SAME_CLASS_SHIFT)) if value else text


def check_search(hook: Hook, pattern: str, path: str, glob: str, with_context: bool) -> None:
    """For a tool that prints the lines that match, in one file or in those of a folder."""

    def view(lines: list[str]) -> list[str]:
        from scarlog.shell.filters import matching_lines

        found = matching_lines(pattern, lines)
        return lines if found and with_context else found

    place = hook.place_of(path)
    check_read(hook, place, view)
    if glob and os.path.isdir(place):
        from glob import glob as expand

        for name in expand(glob.removeprefix("**/"), root_dir=place)[:_MOST_FILES]:
            check_read(hook, os.path.join(place, name), view)


def check_commands(hook: Hook) -> None:
    from scarlog.shell.printing import files_shown, shown_pipelines

    for pipeline in shown_pipelines(hook.commands):
        command = pipeline[0]
        view = _view_through(pipeline)
        if what := _credential_printed(hook, command, view):
            reason = (
                f"scarlog: this command would print a credential ({what}). "
                "Use it without printing it; `test -n` tells whether a variable is set."
            )
            hook.refuse("secrets", what, reason)
        for word in files_shown(command):
            for place in command.expand(word)[:_MOST_FILES]:
                check_read(hook, place, view)
        if hook.reply.refusals:
            return


def _view_through(pipeline: list[Command]) -> View:
    def view(lines: list[str]) -> list[str]:
        from scarlog.shell.filters import filtered  # few calls touch a secret

        return filtered(pipeline, lines)

    return view


def _credential_printed(hook: Hook, command: Command, view: View) -> str | None:
    """The variable or the command that gives it away."""
    from scarlog.shell.printing import shows_environment, token_command, variables_shown

    if shows_environment(command):
        secrets = hook.allowed_secrets.without(secrets_in_environment(os.environ))
        text = "\n".join(f"{name}={value}" for name, value in os.environ.items())
        secret = _first_shown(secrets, text, view)
        return f"${secret.name}" if secret else None
    for name in variables_shown(command):
        secrets = hook.allowed_secrets.without(_secrets_of_variable(name))
        if secrets and _first_shown(secrets, os.environ.get(name, secrets[0].value), view):
            return f"${name}"
    return token_command(command)


def _secrets_of_variable(name: str) -> list[Secret]:
    if name in os.environ:
        return secrets_in_environment({name: os.environ[name]})
    # The agent's shell may have a variable that the hook lacks, from a profile or a sourced file.
    if name.isupper() and kind_of_name(name) in (PASSWORD, TOKEN):
        return [Secret(name, "unknown")]
    return []
