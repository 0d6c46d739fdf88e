"""Moving hand-written bullets of the form "never X, always Y, because Z" into YAML.

No missing clause is ever made up.
"""

import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from scarlog.authoring.area_names import AreaNames
from scarlog.authoring.drafts import Drafts
from scarlog.authoring.rule_ids import new_rule_id
from scarlog.authoring.scopes import scope_of
from scarlog.base.digests import digest
from scarlog.base.layout import area_name, stem
from scarlog.base.text import lines_of, listing, plural
from scarlog.importing.input_files import InputFile
from scarlog.importing.outcome import ImportOutcome
from scarlog.lint.orders import is_order, missing_clauses
from scarlog.matching.words import normalise
from scarlog.model.rule_sentence import read_sentence
from scarlog.model.rules import CLAUSES
from scarlog.store.instructions.documents import read_document
from scarlog.store.instructions.enclosures import Enclosure, enclosures
from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.instructions.names import COPILOT, PROSE, is_personal
from scarlog.store.instructions.passages import Passage, headings
from scarlog.store.project import Project

# Skills, commands and the like, as in `.claude/skills/`.
_LOADS_ON_REQUEST = re.compile(r"(?:^|/)\.\w+/(?:skills|commands|agents|prompts)/")
_BULLET_MARKS = ("-", "*", "+")
_NAME_START_LENGTH = 24  # leaves room in an area's name for a suffix


class RuleBullet(NamedTuple):
    passage: Passage
    clauses: dict[str, str]
    section: str  # the headings above it, without the file's title

    @property
    def lines(self) -> range:
        return range(self.passage.line - 1, self.passage.end)


def movable_bullets(
    source: InputFile, outcome: ImportOutcome, from_sections: bool
) -> Iterator[RuleBullet]:
    """The bullets that can move. Other rules go into `outcome.left`, with the reason."""
    lines = lines_of(source.text)
    titles = [heading.text for heading in headings(source.text) if heading.level == 1]
    tags = enclosures(source.text)
    for passage in sorted(read_document(source.text).passages, key=lambda passage: passage.line):
        if not is_order(passage.text):
            continue
        if passage.kind != "item":
            outcome.leave_out(source, passage.line, "it is not a list item", passage.text)
            continue
        clauses = read_sentence(passage.text)
        as_written = "".join(lines[passage.line - 1 : passage.end])
        section = _section_of(passage, titles)
        if missing := missing_clauses(passage.text):
            reason = f"it lacks {listing([f'`{name}`' for name in missing])}"
        elif clauses is None or "<!--" in as_written:
            reason = "it says more than `never X, always Y, because Z`"
        elif tag := _tag_around(passage, tags):
            reason = f"it depends on the {tag.shown} around it"
        elif not _stands_alone(passage, lines):
            reason = "it depends on the text around it"
        elif section and not from_sections:
            reason = "it depends on its heading"
        else:
            yield RuleBullet(passage, clauses, section)
            continue
        outcome.leave_out(source, passage.line, reason, passage.text)


def _section_of(passage: Passage, titles: list[str]) -> str:
    """A top-level heading counts as the file's title only if it is the only one."""
    above = passage.headings
    if above and titles == [above[0]]:
        above = above[1:]
    return " / ".join(above)


def _stands_alone(passage: Passage, lines: list[str]) -> bool:
    """Whether it is an outermost bullet, with no lead-in and nothing indented below it."""
    if not lines[passage.line - 1].startswith(_BULLET_MARKS) or passage.lead_in:
        return False
    below = "".join(lines[passage.end : passage.end + 2])
    return not below.lstrip("\n").startswith((" ", "\t"))


def _tag_around(passage: Passage, tags: list[Enclosure]) -> Enclosure | None:
    for tag in tags:
        if tag.holds(passage.line - 1):
            return tag
    return None


class RuleWriter:
    """Adds rules to drafts, each once and under an id of its own.

    They wait for `flush`, since each change to an area reads all of it.
    """

    def __init__(self, drafts: Drafts, outcome: ImportOutcome) -> None:
        self._drafts = drafts
        self._outcome = outcome
        self._ids = {rule.id.casefold() for rule in drafts.project.rules}
        self._waiting: dict[str, list[Mapping[str, str]]] = {}  # by the area's path
        self._homes: dict[str, str] = {}  # the path of each rule's area, by the rule's wording
        for rule in drafts.project.rules:
            wording = normalise(" ".join(getattr(rule, name) for name in CLAUSES))
            self._homes[wording] = rule.path

    def home_of(self, bullet: RuleBullet) -> str | None:
        return self._homes.get(normalise(" ".join(bullet.clauses.values())))

    def add(self, path: str, bullet: RuleBullet, source: InputFile) -> None:
        if self.home_of(bullet) == path:
            return
        rule_id = new_rule_id(bullet.clauses["never"], bullet.clauses["always"], self._ids)
        self._ids.add(rule_id)
        self._homes[normalise(" ".join(bullet.clauses.values()))] = path
        origin = source.path or posixpath.basename(source.shown)
        fields = {"id": rule_id, **bullet.clauses, "case": f"imported from {origin}"}
        self._waiting.setdefault(path, []).append(fields)
        self._outcome.imported.append(f"the rule `{rule_id}` in {path}")

    def flush(self) -> None:
        for path, rules in self._waiting.items():
            self._drafts.add_rules(path, rules)
        self._waiting.clear()


def import_bullets(
    source: InputFile, drafts: Drafts, names: AreaNames, writer: RuleWriter, outcome: ImportOutcome
) -> None:
    """Each bullet keeps its scope, and its headings become its area's title.

    Bullets are cut from the source only if that is an instruction file.
    """
    file = _instruction_file(drafts.project, source)
    is_area_prose = file is not None and file.kind == PROSE
    bullets = list(movable_bullets(source, outcome, from_sections=not is_area_prose))
    others = [one for one in read_document(source.text).passages if not is_order(one.text)]
    if others:
        count = plural(len(others), "paragraph, item or row", "paragraphs, items and rows")
        outcome.notes.append(f"{source.shown} keeps {count} with no never, always or must")
    if bullets and (reason := _why_rules_stay(source, file, drafts)):
        outcome.leave_out(source, bullets[0].passage.line, reason)
        return

    paths = scope_of(file, drafts.project.snapshot) if file else ()
    default_hint = "general"
    if file and paths:
        default_hint = posixpath.basename(file.base) or stem(file.path)
    moved: set[int] = set()
    titles: dict[str, str] = {}  # by area
    for bullet in bullets:
        title = bullet.section
        if file and is_area_prose:
            name = area_name(file.path)
        else:
            name = names.for_paths(title or default_hint, paths, share=not title)
            if titles.setdefault(name, title) != title:  # two long titles that start alike
                hint = f"{name[:_NAME_START_LENGTH]} {digest(title)[:4]}"
                name = names.for_paths(hint, paths, share=False)
        home = writer.home_of(bullet)
        if home and area_name(home) != name:
            reason = (
                f"{home} has this rule; see that its `paths` cover these files, and remove this"
            )
            outcome.leave_out(source, bullet.passage.line, reason, bullet.passage.text)
            continue
        writer.add(drafts.area_file(name, paths, title), bullet, source)
        moved.update(bullet.lines)

    if file and moved:
        drafts.cut(file.path, moved)
        outcome.notes += drafts.keep_readers_of(file)


def _instruction_file(project: Project, source: InputFile) -> InstructionFile | None:
    for file in project.instructions.files:
        if file.path == source.path:
            return file
    return None


def _why_rules_stay(source: InputFile, file: InstructionFile | None, drafts: Drafts) -> str:
    """Why the rules would reach other agents or tasks as an area. Empty if they would not."""
    project = drafts.project
    if not source.named:
        personal = project.instructions.is_personal(file) if file else is_personal(source.shown)
        if personal:
            return "it is a personal file; to share its rules with the team, import it by its name"
        if not file and _LOADS_ON_REQUEST.search(source.shown):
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
        return (
            "other agents read it, and only the settings can keep their rules; "
            "run `scarlog init` first"
        )
    return ""
