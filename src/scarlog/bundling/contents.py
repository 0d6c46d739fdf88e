"""What goes into each bundle. To give hooks something new, list a function that yields rows in BUNDLES."""

import os
from collections.abc import Callable, Iterator

from scarlog.base.layout import BESIDE_ENDINGS, YAML_ENDINGS
from scarlog.base.text import shorten
from scarlog.bundling.recall_contents import digest, memory_settings, remedies
from scarlog.bundling.rows import Row, Watch
from scarlog.credentials.scan import redact
from scarlog.local.bundle import ENTRIES, RULES
from scarlog.local.site import Site
from scarlog.matching.guards import required_words
from scarlog.matching.words import phrase_of
from scarlog.model.records import ENFORCE_KINDS, RANKS
from scarlog.store.instructions.names import RULES_FOLDER
from scarlog.store.project import Project
from scarlog.store.records.facts import substitute
from scarlog.store.records.policy import hook_faults, policy_of, policy_path, read_policy

_MOST_FAULTS = 3


def _folders(site: Site, top: str) -> list[str]:
    return [
        top,
        *(os.path.relpath(base, site.root) for base, _, _ in os.walk(os.path.join(site.root, top))),
    ]


def _rule_sources(site: Site) -> list[str]:
    prefixes = [site.prefix] if site.adopted else ["", ".scarlog/"]
    own = [
        prefix + name
        for prefix in prefixes
        for name in ("rules", *(f"hooks/policy{e}" for e in YAML_ENDINGS))
    ]
    return own + _folders(site, site.prefix + "rules/library")


def _entry_sources(site: Site) -> list[str]:
    """A new entry beside the code shows in the index that `new` refreshes, or comes with a commit."""
    folders = [
        folder
        for top in ("defects", "rules/lessons")
        for folder in _folders(site, site.prefix + top)
    ]
    return [*folders, os.path.join(site.git_dir, "logs", "HEAD")]


def _policy(project: Project, watch: Watch) -> Iterator[Row]:
    path = policy_path(project)
    declared = project.read(path, read_policy) if path in project.snapshot else None
    watch(*(trigger.file for trigger in (declared.triggers if declared else ()) if trigger.file))
    watch(*(fact.file for fact in project.facts.values() if fact.file))
    faults = [redact(fault.located) for fault in hook_faults(project)]
    yield "policy", "", (dict(policy_of(project)[0].settings), faults[:_MOST_FAULTS])


def _enforce(project: Project, watch: Watch) -> Iterator[Row]:
    items: dict[str, list[tuple[object, ...]]] = {kind: [] for kind in ENFORCE_KINDS}
    for area, rule, item in project.enforced:
        if item.kind == "edit":
            items["edit"].append((rule.id, item.action, item.patterns))
        else:
            pattern = item.patterns[0]
            items[item.kind].append(
                (rule.id, item.action, pattern, required_words(pattern), area.globs)
            )
    yield from (("enforce", kind, rows) for kind, rows in items.items())


def _texts(project: Project, watch: Watch) -> Iterator[Row]:
    """Under `texts`: the text, its source, the files that it is rendered into, and a frame in which to show it."""
    tagged = []
    for area in project.areas:
        unscoped = area.unscoped
        homes = (
            ("CLAUDE.md", ".claude/CLAUDE.md") if unscoped else (f"{RULES_FOLDER}/{area.name}.md",)
        )
        scope = "" if unscoped else f", for {shorten(', '.join(area.globs))}"
        for rule in [rule for rule in area.rules if rule.tags or rule.enforce]:
            sentence = redact(substitute(rule.sentence, project.facts))
            yield (
                "texts",
                rule.id,
                (sentence, rule.path, homes, f"- {{}} (rule `{rule.id}`{scope})"),
            )
            tagged.append((rule.id, rule.tags, rule.rank))
    for trigger in policy_of(project)[0].triggers:
        name, source = f"trigger:{trigger.id}", trigger.file or policy_path(project)
        heading = redact(trigger.title or trigger.file or trigger.id).replace("{}", "{ }")
        yield "texts", name, (redact(trigger.text), source, (), f"\n## {heading}\n{{}}\n")
        tagged.append((name, trigger.tags, trigger.rank))
    by_first_word: dict[str, list[tuple[str, str, int]]] = {}
    for name, tags, rank in tagged:
        for phrase in filter(str.strip, dict.fromkeys(map(phrase_of, tags))):
            by_first_word.setdefault(phrase.split()[0], []).append(
                (phrase, name, RANKS.index(rank) + 1 if rank else 0)
            )
    yield from (("tags", word, rows) for word, rows in by_first_word.items())
    yield "every tag", "", {row[0] for rows in by_first_word.values() for row in rows}


def _defects(project: Project, watch: Watch) -> Iterator[Row]:
    watch(*(path for path in project.entry_paths if path.endswith(BESIDE_ENDINGS)))
    by_file: dict[str, list[str]] = {}
    for defect in sorted(
        project.defects, key=lambda defect: (defect.date or defect.id[:10], defect.id), reverse=True
    ):
        parts = [
            shorten(redact(text), 240).rstrip(".")
            for text in (defect.title, defect.cause, defect.fix)
        ]
        title = f"{parts[0]}. " if parts[0] else ""
        text = f"- {title}Mechanism: {defect.mechanism}. Cause: {parts[1]}. Fix: {parts[2]}. ({defect.path})"
        yield "defects", defect.id, (text, defect.path)
        for file in defect.blamed:
            by_file.setdefault(file, []).append(defect.id)
    yield from (("files", file, ids) for file, ids in by_file.items())


# For each bundle: the files and folders that it is made from, and the functions that fill it.
BUNDLES: dict[
    str, tuple[Callable[[Site], list[str]], list[Callable[[Project, Watch], Iterator[Row]]]]
] = {
    RULES: (_rule_sources, [_policy, _enforce, _texts, memory_settings]),
    ENTRIES: (_entry_sources, [_defects, remedies, digest]),
}
