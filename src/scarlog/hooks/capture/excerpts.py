"""The parts of an event that are worth keeping: redacted first, and then cut to size."""

from __future__ import annotations

import os

from scarlog.agents.fields import text_at
from scarlog.base.system_text import from_system
from scarlog.base.text import first_line, shorten
from scarlog.credentials.files import is_secret_file
from scarlog.credentials.scan import redact, redact_command
from scarlog.hooks.hook import Hook

TYPE_CHECKING = False  # an edit need not import this
if TYPE_CHECKING:
    from scarlog.shell.command import Command

_CHANGE_LIMIT = 160
_PATH_LIMIT = 300

# How many characters of a long output are kept, and from where.
_OUTPUT_LIMIT = 1500
_AROUND_ERROR = 1000
_BEFORE_ERROR = 375
_AT_END = _OUTPUT_LIMIT - _AROUND_ERROR


def cleaned(hook: Hook, text: str) -> str:
    """Without credentials, or the folders of this machine, which would go into a shared record."""
    text = hook.without_secrets(text.replace("\0", ""))
    return _without_folders(hook, redact(text, printed_by=hook.command))


def cleaned_command(hook: Hook) -> str:
    command = hook.without_secrets(hook.command.replace("\0", ""))
    return _without_folders(hook, redact_command(command))


def _without_folders(hook: Hook, text: str) -> str:
    if hook.site:
        text = text.replace(from_system(hook.site.root) + os.sep, "")
    home = from_system(os.path.expanduser("~"))
    if len(home) > 1:
        text = text.replace(home + os.sep, "~" + os.sep)
    return text


def excerpt(output: str, error: str) -> str:
    """The text around the error, and the end, where a test runner names what failed."""
    from scarlog.matching.error_signature import COLOUR

    output = COLOUR.sub("", output)
    if len(output) <= _OUTPUT_LIMIT:
        return output
    start = max(output.find(first_line(error)) - _BEFORE_ERROR, 0)
    stop = start + _AROUND_ERROR
    if stop >= len(output) - _AT_END:  # the two parts meet
        return output[-_OUTPUT_LIMIT:]
    return f"{output[start:stop]}\n[...]\n{output[-_AT_END:]}"


def _path_in_work_tree(hook: Hook, place: str) -> str | None:
    if not hook.site:
        return None
    path = hook.site.relative(place)
    if not path or path.startswith(".git/"):
        return None
    if "\n" in path:  # a capture stores one path on each line
        return None
    return path[:_PATH_LIMIT]


def written_files(hook: Hook) -> list[str]:
    """The files that a shell command plainly changed. A log of the run is not one of them."""
    places = []
    for command in filter(_edits_its_targets, hook.commands):
        for word in command.targets:
            if not word.startswith("-"):
                places += command.expand(word)
    paths = [_path_in_work_tree(hook, place) for place in places if os.path.isfile(place)]
    return list(dict.fromkeys(filter(None, paths)))


def _edits_its_targets(command: Command) -> bool:
    """False where it only logs to them, as in `pytest > log` or `make | tee log`."""
    from scarlog.shell.runs import FILE_TOOLS, does_work

    if command.program == "tee" and not command.printed:
        return False
    return not does_work(command) or command.program in (*FILE_TOOLS, "perl", "git")


def describe_edit(hook: Hook) -> tuple[list[str], str]:
    """The files that an editing tool changed, and the change on one line.

    Both are empty for a file outside the work tree.
    """
    if hook.patch:
        return _describe_patch(hook)
    path = _path_in_work_tree(hook, hook.file) if hook.file else None
    if not path:
        return [], ""
    if is_secret_file(path):
        return [path], f"{path}: changed"
    if hook.tool == "Edit":
        old = text_at(hook.input, "old_string")
        new = text_at(hook.input, "new_string")
    else:
        old = hook.text_before
        new = text_at(hook.input, "content") or text_at(hook.input, "new_source")
    return [path], f"{path}: {_describe_change(hook, old, new)}"


def _describe_patch(hook: Hook) -> tuple[list[str], str]:
    places = (write.place for write in hook.writes)
    paths = list(filter(None, (_path_in_work_tree(hook, place) for place in places)))
    if len(paths) < len(hook.writes) or any(map(is_secret_file, paths)):
        return paths, f"{', '.join(paths)}: changed" if paths else ""
    lines = hook.patch.split("\n")
    old, new = ("\n".join(line[1:] for line in lines if line[:1] == sign) for sign in "-+")
    return paths, f"{shorten(', '.join(paths), _PATH_LIMIT)}: {_describe_change(hook, old, new)}"


def _describe_change(hook: Hook, old: str, new: str) -> str:
    before = cleaned(hook, old).splitlines()
    after = cleaned(hook, new).splitlines()
    removed = _text_only_in(before, but_not=set(after))
    added = _text_only_in(after, but_not=set(before))
    if removed and added:
        return f"replaced `{removed}` with `{added}`"
    if added:
        return f"added `{added}`"
    if removed:
        return f"removed `{removed}`"
    return "reordered"


def _text_only_in(lines: list[str], but_not: set[str]) -> str:
    return shorten(" ".join(line for line in lines if line not in but_not), _CHANGE_LIMIT)
