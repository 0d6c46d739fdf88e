"""Moving hand-written bullets that already have the form into YAML. No missing clause is ever made up."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.authoring.area_names import AreaNames
from scarlog.authoring.drafts import Drafts
from scarlog.base.digests import digest
from scarlog.base.layout import stem
from scarlog.base.text import lines_of, listing, slug
from scarlog.importing.outcome import InputFile, Left, Outcome
from scarlog.importing.scope import scope_of
from scarlog.lint.orders import is_order, missing_clauses
from scarlog.matching.words import normalise
from scarlog.model.rule_sentence import read_sentence
from scarlog.model.rules import CLAUSES
from scarlog.store.instructions.documents import read_document
from scarlog.store.instructions.enclosures import enclosures
from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.instructions.names import COPILOT, PROSE, is_personal
from scarlog.store.instructions.passages import Passage, headings

_ON_REQUEST = re.compile(r"(?:^|/)\.\w+/(?:skills|commands|agents|prompts)/")


class Formed(NamedTuple):
    passage: Passage
    clauses: dict[str, str]
    section: str  # the headings above it, without the file's title

    @property
    def lines(self) -> range:
        return range(self.passage.line - 1, self.passage.end)


def formed_bullets(
    source: InputFile, outcome: Outcome, from_sections: bool = True
) -> Iterator[Formed]:
    """The bullets that can move. Other rules go into `outcome.left`, with the reason."""
    lines, titles = (
        lines_of(source.text),
        [heading.text for heading in headings(source.text) if heading.level == 1],
    )
    tags = enclosures(source.text)
    for passage in sorted(read_document(source.text).passages, key=lambda passage: passage.line):
        if passage.kind != "item" or not is_order(passage.text):
            continue
        own, below = (
            "".join(lines[passage.line - 1 : passage.end]),
            "".join(lines[passage.end : passage.end + 2]),
        )
        clauses = read_sentence(passage.text)
        section = " / ".join(passage.headings[list(passage.headings[:1]) == titles :])
        if missing := missing_clauses(passage.text):
            reason = f"it lacks {listing([f'`{name}`' for name in missing])}"
        elif clauses is None or "<!--" in own:
            reason = "it says more than `never X, always Y, because Z`"
        elif own[0] not in "-*+" or passage.lead_in or below.lstrip("\n").startswith((" ", "\t")):
            reason = "it depends on the text around it"
        elif tag := next((tag for tag in tags if tag.holds(passage.line - 1)), None):
            reason = f"it depends on the `<{tag.name}>` around it"
        elif section and not from_sections:
            reason = "it depends on its heading"
        else:
            yield Formed(passage, clauses, section)
            continue
        outcome.left.append(Left(source.shown, passage.line, reason, passage.text))


class RuleWriter:
    """Adds rules to drafts, each once and under an id of its own."""

    def __init__(self, drafts: Drafts, outcome: Outcome) -> None:
        self._drafts, self._outcome = drafts, outcome
        self._ids = {rule.id.casefold() for rule in drafts.project.rules}
        self._present = {
            (rule.path, normalise(" ".join(getattr(rule, n) for n in CLAUSES)))
            for rule in drafts.project.rules
        }

    def add(self, path: str, formed: Formed, source: InputFile) -> None:
        said = normalise(" ".join(formed.clauses.values()))
        if (path, said) in self._present:
            return
        rule_id = slug(formed.clauses["always"])
        if not rule_id or rule_id in self._ids:
            rule_id = f"{rule_id or 'rule'}-{digest(path, said)[:4]}"
        self._ids.add(rule_id)
        self._present.add((path, said))
        origin = source.path or source.shown.rpartition("/")[2]
        self._drafts.add_rule(
            path, {"id": rule_id, **formed.clauses, "case": f"imported from {origin}"}
        )
        self._outcome.imported.append(f"the rule `{rule_id}` in {path}")


def import_bullets(
    source: InputFile, drafts: Drafts, names: AreaNames, writer: RuleWriter, outcome: Outcome
) -> None:
    """Each bullet keeps its scope, and its headings as its area's title. It is cut only from an instruction file."""
    file = next(
        (file for file in drafts.project.instructions.files if file.path == source.path), None
    )
    bullets = list(formed_bullets(source, outcome, from_sections=not file or file.kind != PROSE))
    if bullets and (reason := _why_rules_stay(source, file, drafts)):
        outcome.left.append(Left(source.shown, bullets[0].passage.line, reason))
        return
    paths, moved = scope_of(file, drafts.project.snapshot) if file else (), set[int]()
    titles: dict[str, str] = {}
    for formed in bullets:
        title = formed.section
        if file and file.kind == PROSE:
            name = stem(file.path)
        else:
            hint = title or (
                file.base.rpartition("/")[2] or stem(file.path) if file and paths else "general"
            )
            name = names.for_paths(hint, paths, share=not title)
            if titles.setdefault(name, title) != title:  # two long titles that start alike
                name = names.for_paths(f"{name[:24]} {digest(title)[:4]}", paths, share=False)
        writer.add(drafts.area_file(name, paths, title), formed, source)
        moved.update(formed.lines)
    if file and moved:
        drafts.cut(file.path, moved)
        for target in drafts.missing_targets(file):
            drafts.add_target(target)
            outcome.notes.append(
                f"added `{target}` to `targets`, so that the readers of {file.path} keep its rules"
            )


def _why_rules_stay(source: InputFile, file: InstructionFile | None, drafts: Drafts) -> str:
    """Why the file's rules, as an area, would reach other agents or tasks than they do now. Empty if they would not."""
    project = drafts.project
    if not source.named and (
        project.instructions.is_personal(file) if file else is_personal(source.shown)
    ):
        return "it is a personal file; to share its rules with the team, import it by its name"
    if not source.named and not file and _ON_REQUEST.search(source.shown):
        return "it loads only on request, and an area would load always"
    if file is None:
        return ""
    if file.kind == COPILOT and file.name.endswith(".instructions.md"):
        keys = file.document.frontmatter.keys or {}
        if not keys.get("applyTo"):
            return (
                "Copilot loads it only on request, and an area would load always; give it `applyTo`"
            )
        if keys.get("excludeAgent"):
            return "its `excludeAgent` would be lost"
    if drafts.missing_targets(file) and not project.layout.adopted:
        return "other agents read it, and only the settings can keep their rules; run `scarlog init` first"
    return ""
