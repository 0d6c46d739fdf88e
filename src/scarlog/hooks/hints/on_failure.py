"""Bringing up the known fix of an error, at the moment when a command fails with it."""

from scarlog.base.text import shorten
from scarlog.hooks.hints.lessons import offer_records
from scarlog.hooks.hints.matcher import Match, find_matches
from scarlog.hooks.hints.old_fixes import bring_up_old_fixes
from scarlog.hooks.hook import Hook
from scarlog.local.bundle import ENTRIES_BUNDLE, PERSONAL_BUNDLE, WITHDRAWN
from scarlog.local.captures import Capture, capture_by_id, cues_of_fixed_episodes
from scarlog.matching.hints import Hint, Observation, cues_by_hint, failure_observation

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
    # What someone has written down comes before what this machine has seen.
    matches = find_matches(hook, observation, ENTRIES_BUNDLE, PERSONAL_BUNDLE)
    matches = matches or _latest_captured_fix(hook, observation)
    if not matches:
        heading = "the message of an earlier fix quotes this error. Its cause may be another."
        bring_up_old_fixes(hook, observation, heading)
        return
    offer_records(hook, _HEADING, matches[:_MOST_HINTS])


def _latest_captured_fix(hook: Hook, observation: Observation) -> list[Match]:
    shown = cues_by_hint(observation, cues_of_fixed_episodes(hook.state, _MOST_STEPS))
    for capture_id, cues in shown.items():
        capture = capture_by_id(hook.state, capture_id)
        if capture and not _is_withdrawn(hook, capture):
            return [Match(ENTRIES_BUNDLE, observation, _hint_of(capture), cues)]
    return []


def _is_withdrawn(hook: Hook, capture: Capture) -> bool:
    """A capture that became a lesson is withdrawn together with that lesson."""
    bundle_names = (ENTRIES_BUNDLE, PERSONAL_BUNDLE)
    return any(hook.look_up(name, WITHDRAWN, capture.record) for name in bundle_names)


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
