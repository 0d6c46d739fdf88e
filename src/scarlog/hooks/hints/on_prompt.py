"""Bringing up the rules, triggers and lessons whose tags are in a prompt."""

from functools import cache

from scarlog.agents.claude.fields import text_at
from scarlog.hooks.hints.injection import loaded_files, offer
from scarlog.hooks.hints.matcher import (
    Match,
    find_matches,
    hints_named,
    matches_needed,
    note_match_used,
)
from scarlog.hooks.hook import Hook
from scarlog.local.bundle import ALL_TAGS, LESSONS_BUNDLE, PERSONAL_BUNDLE, RULES_BUNDLE
from scarlog.local.mark_kinds import BRIEFED, BROUGHT_UP, MATCHED, TAG_USED
from scarlog.matching.hints import PROMPT, Hint, prompt_observation
from scarlog.matching.tags import phrase_of

_HEADING = "scarlog: these rules and notes of the project apply to this task."
_LESSON_BUNDLES = (LESSONS_BUNDLE, PERSONAL_BUNDLE)
_MOST_HINTS = 100  # more than any reply can hold
_BRIEF_SECONDS = 120  # from an Agent call to its subagent's start


def note_new_tags(hook: Hook) -> None:
    """A tag starts to age on the day that this clone first sees it."""
    if tags := hook.look_up(RULES_BUNDLE, ALL_TAGS):
        with hook.state as state:
            for tag in tags - state.marks(TAG_USED, "").keys():
                state.mark(TAG_USED, "", tag)


def bring_up_tagged(hook: Hook) -> None:
    if hook.is_task_notice:
        return
    rules, lessons = _matches(hook, hook.prompt)
    if rules:
        _bring_up_rules(hook, rules)
    if lessons:
        from scarlog.hooks.hints.lessons import MOST_LESSONS, offer_lessons

        offer_lessons(hook, "this task", lessons)
        for match in lessons[:MOST_LESSONS]:
            hook.state.mark(BROUGHT_UP, hook.session, match.hint.name)


def _bring_up_rules(hook: Hook, matches: list[Match]) -> None:
    due = []
    with hook.state as state:
        for match in matches:
            times_matched = state.mark(MATCHED, hook.session, match.hint.name)
            if times_matched >= matches_needed(hook, match):
                due.append(match.hint)
                state.mark(BROUGHT_UP, hook.session, match.hint.name)
                note_match_used(hook, match)
    _offer_unless_loaded(hook, due)


def brief_subagent(hook: Hook) -> None:
    """SubagentStart is not told the subagent's prompt, so it is matched at the parent's call."""
    from scarlog.hooks.hints.lessons import MOST_LESSONS

    rules, lessons = _matches(hook, text_at(hook.input, "prompt"))
    for match in rules + lessons[:MOST_LESSONS]:
        times_matched = hook.state.mark(MATCHED, hook.session, match.hint.name)
        # A subagent gets one prompt, so only a rank that someone has fixed holds a hint back.
        if times_matched >= match.hint.fixed_rank:
            hook.state.mark(BRIEFED, hook.session, match.hint.name)


def pass_on_to_subagent(hook: Hook) -> None:
    """A subagent gets nothing of what was injected into its parent."""
    if not hook.policy["context.enabled"]:
        return
    briefed = hook.state.marks(BRIEFED, hook.session)
    names = [name for name, time in briefed.items() if time > hook.now - _BRIEF_SECONDS]
    names += hook.state.marks(BROUGHT_UP, hook.session)
    names = list(dict.fromkeys(names))[:_MOST_HINTS]
    hints = []
    for bundle_name in (RULES_BUNDLE, *_LESSON_BUNDLES):
        hints += hints_named(hook, bundle_name, PROMPT, names)
    for hint in hints:
        hint.why = "its tag is in the prompt of this subagent or of its parent"
    _offer_unless_loaded(hook, [hint for hint in hints if not hint.is_lesson])
    if lessons := [hint for hint in hints if hint.is_lesson]:
        from scarlog.hooks.hints.lessons import heading_about

        offer(hook, heading_about("this task"), lessons)


def _matches(hook: Hook, prompt: str) -> tuple[list[Match], list[Match]]:
    """The rules and triggers, and the lessons."""
    if not hook.policy["context.enabled"]:
        return [], []
    observation = prompt_observation(prompt)
    rules = find_matches(hook, observation, RULES_BUNDLE)[:_MOST_HINTS]
    return rules, find_matches(hook, observation, *_LESSON_BUNDLES)


def _offer_unless_loaded(hook: Hook, hints: list[Hint]) -> None:
    if not hook.site or not hints:
        return
    site = hook.site
    loaded = loaded_files(hook)

    @cache
    def text_of_file(path: str) -> str:
        return phrase_of(_read(site.on_disk(path)))

    def is_loaded(hint: Hint) -> bool:
        if hint.source in loaded:
            return True
        # The file is read, since a rule that has not been rendered yet is not in it.
        files = loaded.intersection(hint.rendered_in)
        return any(phrase_of(hint.sentence) in text_of_file(path) for path in files)

    offer(hook, _HEADING, [hint for hint in hints if not is_loaded(hint)])


def _read(place: str) -> str:
    try:
        with open(place, "rb") as stream:
            return stream.read().decode("utf-8", "replace")
    except OSError:
        return ""
