"""The parts of an event that are worth keeping: redacted first, and then cut to size."""

from __future__ import annotations

import os

from scarlog.agents.claude.fields import text_at
from scarlog.base.system_text import from_system
from scarlog.base.text import shorten
from scarlog.credentials.files import is_secret_file
from scarlog.credentials.scan import redact, redact_command
from scarlog.hooks.hook import Hook

_OUTPUT_LIMIT, _CHANGE_LIMIT, _PATH_LIMIT = 1500, 160, 300


def cleaned(hook: Hook, text: str) -> str:
    """Without credentials, or the folders of this machine, which would go into a shared record."""
    return _without_folders(hook, redact(text.replace("\0", ""), printed_by=hook.command))


def cleaned_command(hook: Hook) -> str:
    return _without_folders(hook, redact_command(hook.command.replace("\0", "")))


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
    start = max(output.find(error.partition("\n")[0]) - _OUTPUT_LIMIT // 4, 0)
    middle, end = start + _OUTPUT_LIMIT * 2 // 3, len(output) - _OUTPUT_LIMIT // 3
    return (
        output[-_OUTPUT_LIMIT:]
        if middle >= end
        else f"{output[start:middle]}\n[...]\n{output[end:]}"
    )


def _own(hook: Hook, place: str) -> str | None:
    path = hook.site.relative(place) if hook.site else None
    return (
        path[:_PATH_LIMIT] if path and "\n" not in path and not path.startswith(".git/") else None
    )


def written_files(hook: Hook) -> list[str]:
    """The files that a shell command plainly changed. A log of the run is not one of them."""
    from scarlog.shell.runs import FILE_TOOLS, does_work

    editors = [
        c for c in hook.commands if not does_work(c) or c.program in (*FILE_TOOLS, "perl", "git")
    ]
    words = [
        (c, word)
        for c in editors
        if c.printed or c.program != "tee"
        for word in c.targets
        if word[:1] != "-"
    ]
    places = [
        place for command, word in words for place in command.expand(word) if os.path.isfile(place)
    ]
    return list(dict.fromkeys(filter(None, (_own(hook, place) for place in places))))


def describe_edit(hook: Hook) -> tuple[list[str], str]:
    """The file that an editing tool changed, and the change on one line. Nothing for a file outside the work tree."""
    if not hook.file or not (path := _own(hook, hook.file)):
        return [], ""
    if is_secret_file(path):
        return [path], f"{path}: changed"
    old, new = text_at(hook.input, "old_string"), text_at(hook.input, "new_string")
    if hook.tool != "Edit":
        old = text_at(hook.fields.get("tool_response"), "originalFile")
        new = text_at(hook.input, "content") or text_at(hook.input, "new_source")
    before, after = (cleaned(hook, text).splitlines() for text in (old, new))
    removed, added = (
        shorten(" ".join(line for line in ours if line not in theirs), _CHANGE_LIMIT)
        for ours, theirs in ((before, set(after)), (after, set(before)))
    )
    if removed and added:
        return [path], f"{path}: replaced `{removed}` with `{added}`"
    return [path], f"{path}: " + (
        f"added `{added}`" if added else f"removed `{removed}`" if removed else "reordered"
    )
