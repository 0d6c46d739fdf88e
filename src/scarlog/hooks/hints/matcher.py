"""The hints that an observation brings up, the best first. Every kind is found and aged here."""

from scarlog.base.layout import stem
from scarlog.hooks.hook import Hook
from scarlog.local.ageing import idle_days, rank_by_age, weight
from scarlog.local.bundle import MEMORY_SETTINGS, RULES_BUNDLE, cue_section, hint_section
from scarlog.local.database import State
from scarlog.local.mark_kinds import TAG_USED, USED
from scarlog.matching.hints import FAILURE, FILE, PROMPT, Cue, Hint, Observation, cues_by_hint


class Match:
    """A hint, with those of its cues that showed, and when it was last used."""

    def __init__(
        self, bundle_name: str, observation: Observation, hint: Hint, cues: list[Cue]
    ) -> None:
        hint.why = observation.reason_for(cues[0])
        self.bundle_name = bundle_name
        self.hint = hint
        self.cues = cues
        self.use_marks = _use_marks(observation.kind, hint, cues)
        self.last_used = 0.0
        self.closeness = _closeness(observation.kind, cues)


def _closeness(observation_kind: str, cues: list[Cue]) -> int:
    """The words that matched. For a path, its depth: a file is closer than a folder above it."""
    if observation_kind == FILE:
        return max(len(cue.word.rstrip("/").split("/")) for cue in cues)
    return sum(len("".join(cue.phrases).split()) for cue in cues)


def _use_marks(observation_kind: str, hint: Hint, cues: list[Cue]) -> list[tuple[str, str]]:
    """The kind and key of each mark that records a use. Opening a file is no use of its entries."""
    if hint.is_lesson:
        return [(USED, stem(hint.source))]
    if observation_kind == PROMPT:  # a tag ages as one, whichever rules have it
        return [(TAG_USED, cue.phrases[0]) for cue in cues]
    if observation_kind == FAILURE:
        return [(USED, hint.name)]
    return []


def find_matches(hook: Hook, observation: Observation, *bundle_names: str) -> list[Match]:
    """The closest comes first. Among equals, the youngest does."""
    matches = []
    for bundle_name in bundle_names:
        matches += _matches_in(hook, observation, bundle_name)
    if not matches:
        return []
    decay = hook.look_up(RULES_BUNDLE, MEMORY_SETTINGS, "decay")

    def order(match: Match) -> tuple[int, float, float, str]:
        hint = match.hint
        recency = weight(decay, hint.written, match.last_used, hook.now) if decay else 1
        return -match.closeness, -recency, -hint.written, hint.name

    return sorted(matches, key=order)


def _matches_in(hook: Hook, observation: Observation, bundle_name: str) -> list[Match]:
    bundle = hook.bundle(bundle_name)
    if bundle is None:
        return []
    cues = []
    for filed in bundle.many(cue_section(observation.kind), observation.words).values():
        cues += [Cue(**fields) for fields in filed]
    shown = cues_by_hint(observation, cues)
    if not shown:
        return []
    matches = []
    for hint in hints_named(hook, bundle_name, observation.kind, list(shown)):
        matches.append(Match(bundle_name, observation, hint, shown[hint.name]))
    _read_last_uses(hook.state_for_uses(bundle_name), matches)
    return matches


def hints_named(
    hook: Hook, bundle_name: str, observation_kind: str, names: list[str]
) -> list[Hint]:
    """In the order of the names. A name that is not in the bundle is left out."""
    bundle = hook.bundle(bundle_name)
    if bundle is None:
        return []
    stored = bundle.many(hint_section(observation_kind), names)
    return [Hint(**stored[name]) for name in names if name in stored]


def _read_last_uses(state: State, matches: list[Match]) -> None:
    times: dict[str, dict[str, float]] = {}
    for match in matches:
        for kind, key in match.use_marks:
            if kind not in times:
                times[kind] = state.marks(kind, "")
            match.last_used = max(match.last_used, times[kind].get(key, 0))


def matches_needed(hook: Hook, match: Match) -> int:
    """How many prompts of a conversation have to match before the hint is sent."""
    if match.hint.fixed_rank:
        return match.hint.fixed_rank
    idle = idle_days(match.hint.written, match.last_used, hook.now)
    return rank_by_age(idle, hook.policy["context.disuse_days"])


def note_match_used(hook: Hook, match: Match) -> None:
    for kind, key in match.use_marks:
        hook.state_for_uses(match.bundle_name).mark(kind, "", key)
