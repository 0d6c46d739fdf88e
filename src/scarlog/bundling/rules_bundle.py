"""The bundle of the rules: the policy, the guards, and the hints that prompts bring up."""

from collections.abc import Iterator

from scarlog.base.text import shorten
from scarlog.bundling.hint_rows import CuedHint, hint_rows
from scarlog.credentials.scan import redact
from scarlog.local.bundle import ALL_TAGS, CASES, GUARDS, MEMORY_SETTINGS, POLICY, Row
from scarlog.matching.guards import GUARD_KINDS, Guard
from scarlog.matching.hints import PROMPT, Hint, tag_cues
from scarlog.model.rules import RANKS
from scarlog.store.cases import case_of
from scarlog.store.instructions.names import RULES_FOLDER
from scarlog.store.project import Project

_MOST_FAULTS = 3
_READ_AT_LAUNCH = ("CLAUDE.md", ".claude/CLAUDE.md", "AGENTS.md", "GEMINI.md")  # by some agent


def rule_rows(project: Project) -> Iterator[Row]:
    faults = [redact(fault.located) for fault in project.hook_faults]
    yield POLICY, "faults", faults[:_MOST_FAULTS]
    yield POLICY, "settings", dict(project.policy.settings)

    yield MEMORY_SETTINGS, "decay", project.settings.decay._asdict()
    yield MEMORY_SETTINGS, "min_steps", project.settings.lessons.min_steps
    yield MEMORY_SETTINGS, "max_suggestions", project.settings.lessons.max_suggestions

    for kind in GUARD_KINDS:
        of_kind = [enforced for enforced in project.enforced if enforced.guard.kind == kind]
        yield GUARDS, kind, [_guard_fields(enforced.guard) for enforced in of_kind]

    hints = [*_rule_hints(project), *_trigger_hints(project)]
    yield from hint_rows(PROMPT, hints)
    yield ALL_TAGS, "", _tags_of(hints)


def case_rows(project: Project) -> Iterator[Row]:
    for rule, _, guard in project.enforced:
        yield CASES, guard.rule_id, case_of(project, rule)


def _guard_fields(guard: Guard) -> dict[str, object]:
    return {**vars(guard), "sentence": redact(guard.sentence)}


def _tags_of(hints: list[CuedHint]) -> set[str]:
    tags: set[str] = set()
    for _, cues in hints:
        for cue in cues:
            tags.update(cue.phrases)
    return tags


def _rule_hints(project: Project) -> Iterator[CuedHint]:
    for area in project.areas:
        rendered_in: tuple[str, ...] = _READ_AT_LAUNCH
        scope = ""
        if not area.unscoped:
            rendered_in = (f"{RULES_FOLDER}/{area.name}.md",)
            scope = f", for {shorten(', '.join(area.globs))}"
        for rule in area.rules:
            if not rule.tags:
                continue
            sentence = redact(rule.sentence)
            hint = Hint(
                name=rule.id,
                text=f"- {sentence} (rule `{rule.id}`{scope})",
                source=rule.path,
                fixed_rank=_rank_number(rule.rank),
                sentence=sentence,
                rendered_in=rendered_in,
            )
            yield hint, tag_cues(hint.name, rule.tags)


def _trigger_hints(project: Project) -> Iterator[CuedHint]:
    for trigger in project.policy.triggers:
        heading = redact(trigger.title or trigger.file or trigger.id)
        hint = Hint(
            name=f"trigger:{trigger.id}",
            text=f"\n## {heading}\n{redact(trigger.text)}\n",
            source=trigger.file or project.policy_path,
            fixed_rank=_rank_number(trigger.rank),
        )
        yield hint, tag_cues(hint.name, trigger.tags)


def _rank_number(rank: str) -> int:
    return RANKS.index(rank) + 1 if rank else 0
