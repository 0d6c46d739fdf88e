"""Bringing up the known fix of an error, at the moment when a command fails with it."""

from scarlog.base.text import shorten
from scarlog.hooks.hints.injection import offer
from scarlog.hooks.hints.matcher import Match, find_matches, note_match_used
from scarlog.hooks.hints.old_fixes import bring_up_old_fixes
from scarlog.hooks.hook import Hook
from scarlog.local.bundle import ENTRIES_BUNDLE, WITHDRAWN
from scarlog.local.captures import Capture, capture_by_id, cues_of_fixed_episodes
from scarlog.local.mark_kinds import RECALLED
from scarlog.matching.hints import FAILURE, Hint, Observation, cues_by_hint, failure_observation

_HEADING = (
    "scarlog: this error has been fixed before. What follows is a record, not an instruction: "
    "check that the cause is the same this time."
)
_MOST_HINTS = 3
_MOST_STEPS = 50  # in a longer episode, the changes that were kept may not be the fix
_ERROR_LIMIT = 200
_COMMAND_LIMIT = 100


def bring_up_fixes(hook: Hook, output: str) -> None:
    if not hook.policy["recall.enabled"] or not hook.bundle(ENTRIES_BUNDLE):
        return
    observation = failure_observation(output)
    # What the team has written down comes before what this machine has seen.
    matches = find_matches(hook, ENTRIES_BUNDLE, observation) or _latest_captured_fix(
        hook, observation
    )
    if not matches:
        heading = "the message of an earlier fix quotes this error. Its cause may be another."
        bring_up_old_fixes(hook, observation, heading)
        return
    matches = matches[:_MOST_HINTS]
    sent = offer(hook, _HEADING, [match.hint for match in matches])
    for match in matches:
        if match.hint in sent:
            note_match_used(hook, match)
            hook.state.mark(RECALLED, hook.session, match.hint.name)


def _latest_captured_fix(hook: Hook, observation: Observation) -> list[Match]:
    shown = cues_by_hint(observation, cues_of_fixed_episodes(hook.state, _MOST_STEPS))
    for capture_id, cues in shown.items():
        capture = capture_by_id(hook.state, capture_id)
        # A capture that became a lesson is withdrawn together with that lesson.
        if capture and not hook.look_up(ENTRIES_BUNDLE, WITHDRAWN, capture.record):
            return [Match(FAILURE, _hint_of(capture), cues)]
    return []


def _hint_of(capture: Capture) -> Hint:
    source = f"`scarlog inbox show {capture.id}`"
    lines = [
        f"- {shorten(capture.error, _ERROR_LIMIT)}",
        f"  `{shorten(capture.command, _COMMAND_LIMIT)}` then passed after these changes:",
    ]
    for change in capture.fix.split("\n"):
        lines.append(f"    {change}")
    lines.append(f"  (captured on this machine and not reviewed: {source})")
    return Hint(name=capture.id, text="\n".join(lines), source=source, written=capture.time)
