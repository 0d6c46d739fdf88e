"""Our entries in a Claude Code settings file, among whatever else it holds.

Under `hooks`, each event has a list of groups. A group has a list of handlers, also named `hooks`,
and may have a `matcher` that limits it to some tools.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from scarlog.agents.claude.event import EVENTS
from scarlog.base.encoding import Decoded
from scarlog.base.errors import Unreadable
from scarlog.base.layout import NESTED, Layout
from scarlog.base.text import shorten
from scarlog.local.policy import LONGEST_DEADLINE

SHARED = ".claude/settings.json"
LOCAL = ".claude/settings.local.json"
ClientSettings = dict[str, Any]

_MARK = "# scarlog"  # ends the command of each handler of ours
_TIMEOUT = LONGEST_DEADLINE + 5
_SHOWN_COMMAND_LENGTH = 40


def command(prefix: str) -> str:
    """The shell command that starts our hook.

    It is the same in both settings files, so that Claude Code runs it once.
    """
    steps = (
        "d=${CLAUDE_PROJECT_DIR:-$PWD}",
        # Climb to the root, since Claude Code may have been launched in a sub-folder.
        'while [ ! -e "$d/.git" ] && [ "$d" != "${d%/*}" ]; do d=${d%/*}; done',
        f"f=$d/{Layout(prefix).launcher}",
        # A branch or a worktree may lack the launcher. A shell exits 2 on a damaged script, and
        # Claude Code reads that as "block", so every failure becomes exit 1.
        'if [ -f "$f" ]; then sh "$f"; else scarlog-hook; fi || exit 1',
    )
    return f"{'; '.join(steps)} {_MARK}"


def read_client_settings(file: Decoded | None) -> ClientSettings:
    if not file or not file.text.strip():
        return {}
    try:
        settings = json.loads(file.text, object_pairs_hook=_refuse_repeated_keys)
    except (ValueError, RecursionError) as error:
        reason = getattr(error, "msg", error)
        line = getattr(error, "lineno", 1)
        remedy = (
            "repair it: Claude Code ignores the whole file, "
            "and JSON allows no comment or trailing comma"
        )
        raise Unreadable(f"not valid JSON: {reason}", remedy, line) from None
    if not _has_shape_of_settings(settings):
        remedy = "make it an object, with a list for each hook event"
        raise Unreadable("these are not Claude Code settings", remedy)
    return dict(settings)


def _refuse_repeated_keys(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    data = dict(pairs)
    if len(data) < len(pairs):
        names = [name for name, _ in pairs]
        repeated = [name for name in data if names.count(name) > 1]
        message = f"the key `{repeated[0]}` is repeated, so one of its values is lost"
        raise Unreadable(message, "merge the two")
    return data


def _has_shape_of_settings(data: object) -> bool:
    if not isinstance(data, dict):
        return False
    hooks = data.get("hooks", {})
    return isinstance(hooks, dict) and all(isinstance(groups, list) for groups in hooks.values())


def as_bytes(settings: ClientSettings, file: Decoded | None) -> bytes:
    """With the file's own indent and line ends."""
    file = file or Decoded()
    first_indent = re.search(r'\n([ \t]+)"', file.plain)
    indent = first_indent[1] if first_indent else 2
    text = json.dumps(settings, indent=indent, ensure_ascii=False) + "\n"
    # UTF-8 cannot hold a lone surrogate, so that goes back to being a JSON escape.
    text = text.encode("utf-8", "backslashreplace").decode()
    return file.encode(text.replace("\n", file.newline))


def _groups(settings: ClientSettings) -> Iterator[tuple[str, Any]]:
    """Each group, after the name of its event."""
    for event, groups in settings.get("hooks", {}).items():
        for group in groups:
            yield event, group


def _handlers(group: object) -> list[Any]:
    if isinstance(group, dict) and isinstance(group.get("hooks"), list):
        return list(group["hooks"])
    return []


def _is_ours(handler: object) -> bool:
    return isinstance(handler, dict) and str(handler.get("command")).endswith(_MARK)


def _our_handlers(group: object) -> list[Any]:
    return list(filter(_is_ours, _handlers(group)))


def _our_group(prefix: str) -> dict[str, Any]:
    return {"hooks": [{"type": "command", "command": command(prefix), "timeout": _TIMEOUT}]}


def our_events(settings: ClientSettings) -> list[str]:
    events = [event for event, group in _groups(settings) if _our_handlers(group)]
    return list(dict.fromkeys(events))


def edited_entries(settings: ClientSettings) -> list[str]:
    """Each entry of ours that we would not write, on one line."""
    unedited = [_our_group(""), _our_group(NESTED)]
    lines = []
    for event, group in _groups(settings):
        ours = _our_handlers(group)
        if ours and {**group, "hooks": ours} not in unedited:
            shown = {**group, "hooks": list(map(_with_short_command, ours))}
            lines.append(f"{event}: {json.dumps(shown, ensure_ascii=False)}")
    return lines


def _with_short_command(handler: dict[str, Any]) -> dict[str, Any]:
    return {**handler, "command": shorten(handler["command"], _SHOWN_COMMAND_LENGTH)}


def events_not_served(settings: ClientSettings) -> list[str]:
    """Those with no entry of ours that runs on every call. Ours are known by their mark alone."""
    served = set()
    for event, group in _groups(settings):
        if any(map(_starts_our_hook, _our_handlers(group))) and not _has_matcher(group):
            served.add(event)
    return [event for event in EVENTS if event not in served]


def _starts_our_hook(handler: dict[str, Any]) -> bool:
    return "hooks/run" in handler["command"] or "scarlog-hook" in handler["command"]


def _has_matcher(group: dict[str, Any]) -> bool:
    return group.get("matcher", "") not in ("", "*")


def without_ours(settings: ClientSettings) -> ClientSettings:
    """A group or an event that held only our handlers goes too, and so does an empty `hooks`."""
    hooks = dict(settings.get("hooks", {}))
    for event in our_events(settings):
        hooks[event] = _groups_without_ours(hooks[event])
        if not hooks[event]:
            del hooks[event]
    remaining = {**settings, "hooks": hooks}
    if not hooks:
        del remaining["hooks"]
    return remaining


def _groups_without_ours(groups: list[Any]) -> list[Any]:
    kept = []
    for group in groups:
        others = [handler for handler in _handlers(group) if not _is_ours(handler)]
        if not _our_handlers(group):
            kept.append(group)
        elif others:
            kept.append({**group, "hooks": others})
    return kept


def with_ours(settings: ClientSettings, prefix: str) -> ClientSettings:
    """The settings as they are, if they are up to date."""
    group = _our_group(prefix)
    has_our_events = set(our_events(settings)) == set(EVENTS)
    if has_our_events and all(group in settings["hooks"][event] for event in EVENTS):
        return settings
    hooks = without_ours(settings).get("hooks", {})
    for event in EVENTS:
        hooks[event] = [*hooks.get(event, []), group]
    return {**settings, "hooks": hooks}


def bad_entries(settings: ClientSettings) -> list[str]:
    """What makes Claude Code drop the whole file."""
    faults = []
    for event, group in _groups(settings):
        if not isinstance(group, dict) or not isinstance(group.get("hooks"), list):
            faults.append(f"a {event} entry has no `hooks` list")
        elif not isinstance(group.get("matcher", ""), str):
            faults.append(f"a {event} entry has a `matcher` that is not text")
        for handler in _handlers(group):
            if not isinstance(handler, dict) or "type" not in handler:
                faults.append(f"a {event} hook has no `type`")
            elif not isinstance(handler.get("timeout", 1), int | float):
                faults.append(f"a {event} hook has a `timeout` that is not a number")
            elif handler["type"] == "command" and not isinstance(handler.get("command"), str):
                faults.append(f"a {event} hook has no `command`")
    return faults
