"""Our entries in an agent's JSON file of hooks, among whatever else it holds.

Under `hooks`, each event has a list of entries. An entry is a handler, or a group with a list of
them, also named `hooks`. It may have a `matcher` that limits it to some tools.
"""

import json
from collections.abc import Iterator
from typing import Any

from scarlog.agents.senders import MARK
from scarlog.agents.settings_text import ClientSettings
from scarlog.agents.wiring import Wiring
from scarlog.base.layout import NESTED
from scarlog.base.text import shorten

_COMMAND_KEYS = ("command", "bash", "powershell")
_SHOWN_COMMAND_LENGTH = 40


def _entries(settings: ClientSettings) -> Iterator[tuple[str, Any]]:
    """Each entry, after the name of its event. Gemini keeps some switches beside the events."""
    for event, entries in settings.get("hooks", {}).items():
        for entry in entries if isinstance(entries, list) else ():
            yield event, entry


def _is_group(entry: object) -> bool:
    return isinstance(entry, dict) and isinstance(entry.get("hooks"), list)


def _handlers(entry: Any) -> list[Any]:
    return list(entry["hooks"]) if _is_group(entry) else [entry]


def _commands(handler: object) -> list[str]:
    if not isinstance(handler, dict):
        return []
    return [str(handler[key]) for key in _COMMAND_KEYS if key in handler]


def _is_ours(handler: object) -> bool:
    return any(command.endswith(MARK) for command in _commands(handler))


def _our_handlers(entry: object) -> list[Any]:
    return list(filter(_is_ours, _handlers(entry)))


def our_events(settings: ClientSettings) -> list[str]:
    events = [event for event, entry in _entries(settings) if _our_handlers(entry)]
    return list(dict.fromkeys(events))


def edited_entries(wiring: Wiring, settings: ClientSettings) -> list[str]:
    """Each entry of ours that we would not write, on one line."""
    assert wiring.entry
    unedited = [wiring.entry(""), wiring.entry(NESTED)]
    lines = []
    for event, entry in _entries(settings):
        ours = _our_handlers(entry)
        own_part = {**entry, "hooks": ours} if ours and _is_group(entry) else entry
        if ours and own_part not in unedited:
            lines.append(f"{event}: {json.dumps(_shortened(own_part), ensure_ascii=False)}")
    return lines


def _shortened(entry: dict[str, Any]) -> dict[str, Any]:
    if _is_group(entry):
        return {**entry, "hooks": list(map(_shortened, entry["hooks"]))}
    keys = entry.keys() & _COMMAND_KEYS
    return entry | {key: shorten(str(entry[key]), _SHOWN_COMMAND_LENGTH) for key in keys}


def events_not_served(wiring: Wiring, settings: ClientSettings) -> list[str]:
    """Those with no entry of ours that runs on every call. Ours are known by their mark alone."""
    served = set()
    for event, entry in _entries(settings):
        if any(map(_starts_our_hook, _our_handlers(entry))) and not _has_matcher(entry):
            served.add(event)
    return [event for event in wiring.events if event not in served]


def _starts_our_hook(handler: dict[str, Any]) -> bool:
    return any("hooks/run" in line or "scarlog-hook" in line for line in _commands(handler))


def _has_matcher(entry: dict[str, Any]) -> bool:
    return entry.get("matcher", "") not in ("", "*")


def without_ours(settings: ClientSettings) -> ClientSettings:
    """A group or an event that held only our handlers goes too, and so does an empty `hooks`."""
    hooks = dict(settings.get("hooks", {}))
    for event in our_events(settings):
        hooks[event] = _entries_without_ours(hooks[event])
        if not hooks[event]:
            del hooks[event]
    remaining = {**settings, "hooks": hooks}
    if not hooks:
        del remaining["hooks"]
    return remaining


def _entries_without_ours(entries: list[Any]) -> list[Any]:
    kept = []
    for entry in entries:
        others = [handler for handler in _handlers(entry) if not _is_ours(handler)]
        if not _our_handlers(entry):
            kept.append(entry)
        elif others:
            kept.append({**entry, "hooks": others})
    return kept


def with_ours(wiring: Wiring, settings: ClientSettings, prefix: str) -> ClientSettings:
    """The settings as they are, if they are up to date."""
    assert wiring.entry
    entry = wiring.entry(prefix)
    has_our_events = set(our_events(settings)) == set(wiring.events)
    if has_our_events and all(entry in settings["hooks"][event] for event in wiring.events):
        return settings
    hooks = without_ours(settings).get("hooks", {})
    for event in wiring.events:
        hooks[event] = [*hooks.get(event, []), entry]
    return {**dict(wiring.header), **settings, "hooks": hooks}


def bad_entries(settings: ClientSettings) -> list[str]:
    """What makes Claude Code drop the whole file."""
    faults = []
    for event, group in _entries(settings):
        if not _is_group(group):
            faults.append(f"a {event} entry has no `hooks` list")
            continue
        if not isinstance(group.get("matcher", ""), str):
            faults.append(f"a {event} entry has a `matcher` that is not text")
        for handler in _handlers(group):
            if not isinstance(handler, dict) or "type" not in handler:
                faults.append(f"a {event} hook has no `type`")
            elif not isinstance(handler.get("timeout", 1), int | float):
                faults.append(f"a {event} hook has a `timeout` that is not a number")
            elif handler["type"] == "command" and not isinstance(handler.get("command"), str):
                faults.append(f"a {event} hook has no `command`")
    return faults
