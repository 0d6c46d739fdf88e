"""Bringing up the rules and triggers whose tags are in a prompt."""

import os

from scarlog.agents.claude.event import text_at
from scarlog.hooks.hints.injection import Item, loaded_files, offer
from scarlog.hooks.hook import Hook
from scarlog.local.bundle import RULES
from scarlog.local.database import DAY
from scarlog.matching.words import phrase_of

_HEADING = "scarlog: these rules and notes of the project apply to this task."
_MOST = 100  # more than any reply can hold
_BRIEF_SECONDS = 120  # from an Agent call to its subagent's start


def note_new(hook: Hook) -> None:
    """A tag starts at the best rank, on the day that this clone first sees it."""
    if tags := hook.look_up(RULES, "every tag"):
        with hook.state as state:
            for tag in tags - state.marks("tag used", "").keys():
                state.mark("tag used", "", tag)


def bring_up(hook: Hook) -> None:
    prompt = text_at(hook.event, "prompt")
    if prompt.startswith("<task-notification>") or not (matched := _matched(hook, prompt)):
        return
    due = []
    with hook.state as state:
        used = state.marks("tag used", "")
        for name, (fixed, tags) in matched.items():
            # A tag drops one rank for each period in which it has not brought anything up.
            idle = min(hook.now - used.get(tag, hook.now) for tag in tags)
            needed = fixed or min(
                3, 1 + int(max(idle, 0) / (DAY * hook.policy["context.disuse_days"]))
            )
            if state.mark("matched", hook.session, name) >= needed:
                due.append(name)
                state.mark("brought up", hook.session, name)
                for tag in tags:
                    state.mark("tag used", "", tag)
    offer(hook, _HEADING, _items(hook, due))


def brief_subagent(hook: Hook) -> None:
    """SubagentStart is not told the subagent's prompt, so its tags are matched when the parent makes the call."""
    if matched := _matched(hook, text_at(hook.input, "prompt")):
        with hook.state as state:
            for name, (fixed, _) in matched.items():
                if state.mark("matched", hook.session, name) >= fixed:
                    state.mark("briefed", hook.session, name)


def pass_on(hook: Hook) -> None:
    """A subagent gets nothing of what was injected into its parent."""
    if hook.policy["context.enabled"]:
        briefed = hook.state.marks("briefed", hook.session)
        names = [name for name, moment in briefed.items() if moment > hook.now - _BRIEF_SECONDS]
        names = list(dict.fromkeys([*names, *hook.state.marks("brought up", hook.session)]))
        offer(hook, _HEADING, _items(hook, names[:_MOST]))


def _matched(hook: Hook, prompt: str) -> dict[str, tuple[int, list[str]]]:
    """For each rule or trigger: its fixed rank, or 0, and its tags that matched. The most telling match comes first."""
    bundle = hook.bundle(RULES)
    if not bundle or not hook.policy["context.enabled"]:
        return {}
    phrase = phrase_of(prompt)
    matched: dict[str, tuple[int, list[str]]] = {}
    for candidates in bundle.many("tags", set(phrase.split())).values():
        for tag, name, fixed in candidates:
            if tag in phrase:
                matched.setdefault(name, (fixed, []))[1].append(tag)
    order = sorted(matched, key=lambda name: (-len("".join(matched[name][1]).split()), name))
    return {name: matched[name] for name in order[:_MOST]}


def _items(hook: Hook, names: list[str]) -> list[Item]:
    bundle = hook.bundle(RULES)
    if not bundle or not hook.site or not names:
        return []
    texts, loaded, items = bundle.many("texts", names), loaded_files(hook), []
    contents: dict[str, str] = {}
    for name in [name for name in names if name in texts]:
        text, source, homes, shown = texts[name]
        for home in loaded.intersection(homes) - contents.keys():
            contents[home] = phrase_of(_read(os.path.join(hook.site.root, home)))
        # A rule that has not been rendered yet is in no loaded file.
        if source not in loaded and not any(
            phrase_of(text) in contents[home] for home in loaded.intersection(homes)
        ):
            items.append((name, shown.replace("{}", text, 1), source))
    return items


def _read(place: str) -> str:
    try:
        with open(place, "rb") as stream:
            return stream.read().decode("utf-8", "replace")
    except OSError:
        return ""
