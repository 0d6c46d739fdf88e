"""The hints that an observation brings up, the best first. Every kind is found and aged here."""

from scarlog.hooks.hook import Hook
from scarlog.local.ageing import idle_days, rank_by_age, weight
from scarlog.local.bundle import MEMORY_SETTINGS, RULES_BUNDLE, cue_section, hint_section
from scarlog.local.mark_kinds import TAG_USED, USED
from scarlog.matching.hints import FAILURE, PROMPT, Cue, Hint, Observation, cues_by_hint


class Match:
    """A hint, with those of its cues that showed, and when it was last used."""

    def __init__(self, observation_kind: str, hint: Hint, cues: list[Cue]) -> None:
        self.hint = hint
        self.cues = cues
        self.use_marks = _use_marks(observation_kind, hint, cues)
        self.last_used = 0.0

    @property
    def words_matched(self) -> int:
        return sum(len("".join(cue.phrases).split()) for cue in self.cues)


def _use_marks(observation_kind: str, hint: Hint, cues: list[Cue]) -> list[tuple[str, str]]:
    """The kind and key of each mark that records a use. Opening a file is no use of its entries."""
    if observation_kind == PROMPT:  # a tag ages as one, whichever rules have it
        return [(TAG_USED, cue.phrases[0]) for cue in cues]
    if observation_kind == FAILURE:
        return [(USED, hint.name)]
    return []


def find_matches(hook: Hook, bundle_name: str, observation: Observation) -> list[Match]:
    """The one that matches the most words comes first. Among equals, the youngest does."""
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
        matches.append(Match(observation.kind, hint, shown[hint.name]))
    _read_last_uses(hook, matches)
    decay = hook.look_up(RULES_BUNDLE, MEMORY_SETTINGS, "decay")

    def order(match: Match) -> tuple[int, float, float, str]:
        hint = match.hint
        recency = weight(decay, hint.written, match.last_used, hook.now) if decay else 1
        return -match.words_matched, -recency, -hint.written, hint.name

    return sorted(matches, key=order)


def hints_named(
    hook: Hook, bundle_name: str, observation_kind: str, names: list[str]
) -> list[Hint]:
    """In the order of the names. A name that is not in the bundle is left out."""
    bundle = hook.bundle(bundle_name)
    if bundle is None:
        return []
    stored = bundle.many(hint_section(observation_kind), names)
    return [Hint(**stored[name]) for name in names if name in stored]


def _read_last_uses(hook: Hook, matches: list[Match]) -> None:
    times: dict[str, dict[str, float]] = {}
    for match in matches:
        for kind, key in match.use_marks:
            if kind not in times:
                times[kind] = hook.state.marks(kind, "")
            match.last_used = max(match.last_used, times[kind].get(key, 0))


def matches_needed(hook: Hook, match: Match) -> int:
    """How many prompts of a conversation have to match before the hint is sent."""
    if match.hint.fixed_rank:
        return match.hint.fixed_rank
    idle = idle_days(match.hint.written, match.last_used, hook.now)
    return rank_by_age(idle, hook.policy["context.disuse_days"])


def note_match_used(hook: Hook, match: Match) -> None:
    for kind, key in match.use_marks:
        hook.state.mark(kind, "", key)
