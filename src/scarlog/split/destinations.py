"""Giving each proposed move its area, doc or skill."""

import re
from collections import Counter

from scarlog.authoring.area_names import AreaNames
from scarlog.authoring.drafts import UNIGNORE
from scarlog.base.layout import AREA_SLUG_LENGTH, MOVED_DOCS
from scarlog.base.text import plural, slug
from scarlog.matching.words import words
from scarlog.model.settings import SKILLS
from scarlog.render.generators import Generators
from scarlog.render.ownership import text_at
from scarlog.render.skills import CLAUDE_SKILLS
from scarlog.split.choices import DOC, RULE, SKILL, UNSURE, Choice
from scarlog.split.parts import Part
from scarlog.split.rewriting import own_title
from scarlog.split.topics import short_title
from scarlog.store.instructions.names import RULES_FOLDER
from scarlog.store.instructions.passages import Heading
from scarlog.store.instructions.pointers import MOVED_HEADER
from scarlog.store.project import Project

# Sizes, in bytes.
_WORTH_A_POINTER = 400
_WORTH_ITS_OWN_DOC = 4000

_FILLED_IN_BY_CLIENT = re.compile(r"\$(?:ARGUMENTS|\d|\{CLAUDE_)|!`|```!")  # in a skill


def path_of(choice: Choice, project: Project) -> str:
    if choice.to == RULE:
        return project.prose_place(choice.name)
    if choice.to == SKILL:
        return f"{CLAUDE_SKILLS}/{choice.name}/SKILL.md"
    return f"{MOVED_DOCS}/{choice.name}.md"


def why_no_skill(project: Project, choice: Choice) -> str:
    if _FILLED_IN_BY_CLIENT.search(choice.part.text):
        return "Claude Code would run or replace some of its text in a skill"
    if Generators(project).owner_of_skills:
        return f"another tool replaces {CLAUDE_SKILLS}"
    return ""


def is_taken(project: Project, choice: Choice) -> bool:
    """A doc that `split` began can grow. So can a skill, if a run stopped after writing it."""
    text = text_at(project, path_of(choice, project))
    if choice.to == DOC:
        return text is not None and MOVED_HEADER not in text
    has_command = text_at(project, f".claude/commands/{choice.name}.md") is not None
    is_others = text is not None and choice.part.text.strip() not in text
    return is_others or has_command or choice.name in SKILLS


def with_destinations(project: Project, choices: list[Choice]) -> list[Choice]:
    """What is too small for a doc stays."""
    choices = [_skill_or_doc(project, choice) for choice in choices]
    sizes: Counter[Heading] = Counter()
    for choice in choices:
        if choice.to == DOC:
            sizes.update(dict.fromkeys(choice.part.headings, choice.part.size))
    titles = {choice: _title_of(choice, sizes) for choice in choices if choice.to in (DOC, SKILL)}
    totals: Counter[Heading] = Counter()
    for choice, title in titles.items():
        totals[title] += choice.part.size

    areas = AreaNames(project)
    scopes: dict[str, tuple[str, ...]] = {}  # the first one for each folder's name
    names: dict[Heading, str] = {}
    named = []
    for choice in choices:
        if choice.to == RULE:
            hint = choice.name
            if scopes.setdefault(hint, choice.paths) != choice.paths:
                hint = own_title(choice.part)
            choice = choice._replace(name=areas.for_paths(hint, choice.paths))
        elif choice in titles:
            title = titles[choice]
            if totals[title] < _WORTH_A_POINTER:
                continue
            if title not in names:
                names[title] = _free_name(project, choice, title, set(names.values()))
            choice = choice._replace(name=names[title])
        named.append(choice)
    return named


def without_ignored(project: Project, choices: list[Choice]) -> tuple[list[Choice], list[str]]:
    """What git would not share stays. If that is every move, they are kept, to be refused."""
    written = {}
    for choice in choices:
        if choice.to != UNSURE:
            written[choice] = [path_of(choice, project)]
        if choice.to == RULE and not Generators(project).rulesync_writes("claude"):
            written[choice].append(f"{RULES_FOLDER}/{choice.name}.md")
    ignored = project.repo.ignored([path for paths in written.values() for path in paths])
    held = {choice for choice, paths in written.items() if not ignored.isdisjoint(paths)}
    if not held or held == written.keys():
        return choices, []
    why = "git ignores the file that it would go to"
    kept = [Choice(choice.part, UNSURE, why) if choice in held else choice for choice in choices]
    note = f"git ignores {min(ignored)}, so {plural(len(held), 'part')} cannot move; {UNIGNORE}"
    return kept, [note]


def _skill_or_doc(project: Project, choice: Choice) -> Choice:
    if choice.to != SKILL:
        return choice
    is_ignored = project.repo.ignored([path_of(choice._replace(name="steps"), project)])
    if is_ignored or why_no_skill(project, choice) or "claude" not in project.settings.targets:
        return choice._replace(to=DOC)
    return choice


def _title_of(choice: Choice, sizes: Counter[Heading]) -> Heading:
    """One doc for each main section, and another for each large subsection."""
    if choice.to == SKILL:
        return choice.part.headings[-1]
    main, *below = _from_main_section(choice.part)
    return below[0] if below and sizes[below[0]] >= _WORTH_ITS_OWN_DOC else main


def _from_main_section(part: Part) -> list[Heading]:
    return [heading for heading in part.headings if heading.level > 1] or list(part.headings)


def _free_name(project: Project, choice: Choice, title: Heading, used: set[str]) -> str:
    text = short_title(title.text)
    base = slug(text, AREA_SLUG_LENGTH)
    if choice.to == DOC and not base:  # a skill's name has to be ASCII
        base = "-".join(filter(str.isalnum, words(text)))[:AREA_SLUG_LENGTH]
    if base in ("", "claude", "agents", "readme"):
        base = f"{base}-notes".lstrip("-")
    name = base
    number = 1
    while name in used or is_taken(project, choice._replace(name=name)):
        number += 1
        name = f"{base}-{number}"
    return name
