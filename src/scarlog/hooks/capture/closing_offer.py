"""Telling the person, once in a conversation, what in it is worth keeping.

This is a message to the person and never a word to the agent. Anything that a Stop hook tells the
agent starts another turn, and under `claude -p` the reply to it is printed in place of the answer.
"""

from scarlog.base.text import first_line, shorten
from scarlog.hooks.hook import Hook
from scarlog.local.bundle import ENTRIES_BUNDLE, MEMORY_SETTINGS, PERSONAL_BUNDLE, RULES_BUNDLE
from scarlog.local.captures import USER_CORRECTION, WAITING, Capture, captures_of_session
from scarlog.local.mark_kinds import OFFERED, SAVED

_MOST_NAMED = 2
_QUOTE_LENGTH = 60


def offer_what_is_worth_keeping(hook: Hook) -> None:
    if not hook.site or hook.fields.get("background_tasks"):
        return
    if not hook.policy["stop.enabled"] or not hook.policy["capture.enabled"]:
        return
    if not hook.look_up(RULES_BUNDLE, MEMORY_SETTINGS, "max_suggestions"):
        return
    if hook.state.marks(OFFERED, hook.session):
        return
    captures = captures_of_session(hook.state, hook.session)
    worth = [capture for capture in captures if _is_worth_keeping(hook, capture)]
    if not worth or not hook.state.once(OFFERED, hook.session):
        return
    names = [_described(capture) for capture in worth[:_MOST_NAMED]]
    if len(worth) > _MOST_NAMED:
        names.append(f"{len(worth) - _MOST_NAMED} more")
    hook.reply.messages.append(
        f"scarlog: worth keeping: {'; '.join(names)}. To save, use /reflect or `scarlog inbox`."
    )
    ids = " ".join(capture.id for capture in worth)
    hook.log("capture", "offered", ids, "", why="the conversation stopped with these unsaved")


def _is_worth_keeping(hook: Hook, capture: Capture) -> bool:
    if capture.status != WAITING:
        return False
    if capture.kind == USER_CORRECTION:
        from scarlog.matching.correction_text import says_what_to_do

        # `learn add` names no capture, so a lesson that was saved later is taken to cover it.
        last_saved = hook.state.marks(SAVED, hook.session).get("", 0)
        return capture.time > last_saved and says_what_to_do(capture.error)
    least_steps = hook.look_up(RULES_BUNDLE, MEMORY_SETTINGS, "min_steps", 0)
    if not capture.resolved or not capture.fix or capture.steps < least_steps:
        return False
    return not _has_record(hook, capture)


def _has_record(hook: Hook, episode: Capture) -> bool:
    from scarlog.hooks.hints.matcher import find_matches
    from scarlog.matching.hints import failure_observation

    observation = failure_observation(episode.output)
    return bool(find_matches(hook, observation, ENTRIES_BUNDLE, PERSONAL_BUNDLE))


def _described(capture: Capture) -> str:
    quote = shorten(first_line(capture.error), _QUOTE_LENGTH)
    if capture.kind == USER_CORRECTION:
        return f'you said "{quote}" ({capture.id})'
    return f'the fix of "{quote}" ({capture.id})'
