"""Our entries in a Claude Code settings file, among whatever else it holds."""

import json
import re
from typing import Any

from scarlog.agents.claude.event import EVENTS
from scarlog.base.encoding import Decoded
from scarlog.base.errors import Unreadable
from scarlog.base.layout import NESTED, Layout
from scarlog.base.text import shorten
from scarlog.local.policy import LONGEST_DEADLINE

SHARED, LOCAL = ".claude/settings.json", ".claude/settings.local.json"
ClientSettings = dict[str, Any]
_MARK = "# scarlog"
_TIMEOUT = LONGEST_DEADLINE + 5


def command(prefix: str) -> str:
    """The same in both files, so that it runs once. It climbs to the root, since a launch may be from a sub-folder.

    A branch or a worktree may lack the launcher. Claude Code reads exit 2 as "block", which is also how a shell
    ends when a script is damaged.
    """
    return (
        'd=${CLAUDE_PROJECT_DIR:-$PWD}; while [ ! -e "$d/.git" ] && [ "$d" != "${d%/*}" ]; do d=${d%/*}; done; '
        f'f=$d/{Layout(prefix).launcher}; if [ -f "$f" ]; then sh "$f"; else scarlog-hook; fi || exit 1 {_MARK}'
    )


def read_client_settings(file: Decoded | None) -> ClientSettings:
    try:
        settings = (
            json.loads(file.text, object_pairs_hook=_no_repeats)
            if file and file.text.strip()
            else {}
        )
    except (ValueError, RecursionError) as error:
        remedy = "repair it: Claude Code ignores the whole file, and JSON allows no comment or trailing comma"
        raise Unreadable(
            f"not valid JSON: {getattr(error, 'msg', error)}", remedy, getattr(error, "lineno", 1)
        ) from None
    hooks = settings.get("hooks", {}) if isinstance(settings, dict) else None
    if not isinstance(hooks, dict) or not all(
        isinstance(groups, list) for groups in hooks.values()
    ):
        raise Unreadable(
            "these are not Claude Code settings",
            "make it an object, with a list for each hook event",
        )
    return dict(settings)


def _no_repeats(pairs: list[tuple[str, Any]]) -> ClientSettings:
    names = [name for name, _ in pairs]
    if len(set(names)) < len(names):
        repeated = next(name for name in names if names.count(name) > 1)
        raise Unreadable(
            f"the key `{repeated}` is repeated, so one of its values is lost", "merge the two"
        )
    return dict(pairs)


def as_bytes(settings: ClientSettings, file: Decoded | None) -> bytes:
    """With the file's own indent and line ends."""
    file = file or Decoded()
    indent = re.search(r'\n([ \t]+)"', file.plain)
    text = json.dumps(settings, indent=indent[1] if indent else 2, ensure_ascii=False) + "\n"
    return file.encode(
        text.encode("utf-8", "backslashreplace").decode().replace("\n", file.newline)
    )


def _handlers(group: object) -> list[Any]:
    handlers = group.get("hooks") if isinstance(group, dict) else None
    return handlers if isinstance(handlers, list) else []


def _is_ours(handler: object) -> bool:
    return isinstance(handler, dict) and str(handler.get("command")).endswith(_MARK)


def _handler(prefix: str) -> ClientSettings:
    return {"type": "command", "command": command(prefix), "timeout": _TIMEOUT}


def edited_entries(settings: ClientSettings) -> list[str]:
    """Each entry of ours that we would not write, on one line."""
    usual = [{"hooks": [_handler(prefix)]} for prefix in ("", NESTED)]
    found = []
    for event in our_events(settings):
        for group in settings["hooks"][event]:
            ours = list(filter(_is_ours, _handlers(group)))
            if ours and {**group, "hooks": ours} not in usual:
                shown = [
                    {**handler, "command": shorten(handler["command"], 40)} for handler in ours
                ]
                found.append(
                    f"{event}: {json.dumps({**group, 'hooks': shown}, ensure_ascii=False)}"
                )
    return found


def our_events(settings: ClientSettings) -> list[str]:
    hooks = settings.get("hooks", {})
    return [
        event
        for event in hooks
        if any(_is_ours(handler) for g in hooks[event] for handler in _handlers(g))
    ]


def events_not_served(settings: ClientSettings) -> list[str]:
    """Those with no entry of ours that runs on every call. Ours are known by their mark alone."""
    served = set()
    for event, groups in settings.get("hooks", {}).items():
        for group in groups:
            if any(map(_starts_our_hook, _handlers(group))) and not _has_matcher(group):
                served.add(event)
    return [event for event in EVENTS if event not in served]


def _starts_our_hook(handler: Any) -> bool:
    if not _is_ours(handler):
        return False
    return "hooks/run" in handler["command"] or "scarlog-hook" in handler["command"]


def _has_matcher(group: Any) -> bool:
    return group.get("matcher", "") not in ("", "*")


def without_ours(settings: ClientSettings) -> ClientSettings:
    hooks = dict(settings.get("hooks", {}))
    for event in (events := our_events(settings)):
        groups = []
        for group in hooks[event]:
            others = [handler for handler in _handlers(group) if not _is_ours(handler)]
            groups += (
                [group]
                if others == _handlers(group)
                else [{**group, "hooks": others}]
                if others
                else []
            )
        hooks[event] = groups
    hooks = {event: groups for event, groups in hooks.items() if groups or event not in events}
    return {
        key: hooks if key == "hooks" else value
        for key, value in settings.items()
        if key != "hooks" or hooks
    }


def with_ours(settings: ClientSettings, prefix: str) -> ClientSettings:
    """The settings as they are, if they are up to date."""
    group = {"hooks": [_handler(prefix)]}
    if set(our_events(settings)) == set(EVENTS) and all(
        group in settings["hooks"][event] for event in EVENTS
    ):
        return settings
    hooks = without_ours(settings).get("hooks", {})
    return {
        **settings,
        "hooks": {**hooks, **{event: [*hooks.get(event, []), group] for event in EVENTS}},
    }


def bad_entries(settings: ClientSettings) -> list[str]:
    """What makes Claude Code drop the whole file."""
    faults = []
    for event, group in (
        (event, group) for event, groups in settings.get("hooks", {}).items() for group in groups
    ):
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
