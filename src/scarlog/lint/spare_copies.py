"""Whether the copy of a rule can be removed without any agent or person losing a word."""

import re

from scarlog.base.text import one_line
from scarlog.lint.compare.statements import Statement
from scarlog.lint.run import Run
from scarlog.matching.code_spans import CODE_SPAN
from scarlog.model.fields import texts_of
from scarlog.model.rules import Rule
from scarlog.store.instructions.loading import InstructionFile
from scarlog.store.instructions.names import CURSOR, IMPORTED, PROSE
from scarlog.store.project import Project

_BULLET = r"( *)[-*+] "
_NEW_BLOCK = r" *(?:[-*+] |\d+\. |```|$)"
_EMPHASIS_OR_PAUSE = r"\*\*|__|[.,;:!]+(?=[\s*]|$)"


def is_spare(run: Run, kept: Statement, copy: Statement) -> bool:
    project = run.project
    if kept.banned != copy.banned or _exact(project, kept) != _exact(project, copy):
        return False
    if not run.scopes.covers(kept.scope, copy.scope) or not _reaches_all(project, kept, copy):
        return False
    lines = project.snapshot.text(copy.path).split("\n")
    if copy.in_yaml:
        return _adds_no_field(project, kept, copy) and _is_bare_item(lines, copy, r"(?:^|\s)#")
    if _has_own_subject(kept, copy):
        return False
    return _is_bare_item(lines, copy, "<!--")


def _rule_of(project: Project, statement: Statement) -> Rule:
    place = (statement.path, statement.span, statement.rule_id)
    return next(rule for rule in project.rules if (rule.path, rule.span, rule.id) == place)


def _exact(project: Project, statement: Statement) -> tuple[str, list[str]]:
    """All that it says, with its reason and with its code as typed."""
    text = _rule_of(project, statement).sentence if statement.in_yaml else statement.text
    words = re.sub(_EMPHASIS_OR_PAUSE, "", CODE_SPAN.sub("`", text))
    return one_line(words).casefold(), [code for _, code in CODE_SPAN.findall(text)]


def _reaches_all(project: Project, kept: Statement, copy: Statement) -> bool:
    """Whether every agent and person who gets the copy also gets the one that is kept."""
    if kept.path == copy.path:
        return True
    instructions = project.instructions
    files = {file.path: file for file in instructions.files}
    if kept.path in files and instructions.is_personal(files[kept.path]):
        return False
    if copy.path in files and files[copy.path].kind == IMPORTED:  # people read it too
        return False
    return _readers(project, files.get(kept.path)) >= _readers(project, files.get(copy.path))


def _readers(project: Project, file: InstructionFile | None) -> set[str]:
    """None stands for an area."""
    if file is None or file.kind == PROSE:
        return set(project.settings.targets)
    if file.kind == CURSOR:
        return {"cursor"}
    return set(project.instructions.targets_reading(file))


def _adds_no_field(project: Project, kept: Statement, copy: Statement) -> bool:
    one = _rule_of(project, kept)
    spare = _rule_of(project, copy)
    if spare.use or spare.enforce or project.layout.in_library(spare.path):
        return False
    if not set(spare.lines) <= set(one.lines):
        return False
    is_cited = any(spare.id in texts_of(defect.broke) for defect in project.defects)
    is_cited = is_cited or any(lesson.rule == spare.id for lesson in project.lessons)
    return (
        (spare.id == one.id or not is_cited)
        and spare.case in ("", one.case)
        and spare.rank in ("", one.rank)
        and set(spare.tags) <= set(one.tags)
        and set(texts_of(spare.defects)) <= set(texts_of(one.defects))
    )


def _has_own_subject(kept: Statement, copy: Statement) -> bool:
    """Under "Backend" and under "Frontend", the same words are two orders."""
    from scarlog.lint.compare.headings import exclusive_cases, has_own_condition  # slow to import

    if kept.in_yaml:
        return False
    is_nested_apart = bool(kept.lead_in) and kept.lead_in != copy.lead_in and not kept.banned
    return is_nested_apart or exclusive_cases(kept, copy) or has_own_condition(kept, copy)


def _is_bare_item(lines: list[str], item: Statement, comment: str) -> bool:
    """An item of a plain list, with no comment on it and nothing nested in it."""
    first, last = item.span
    bullet = re.match(_BULLET, lines[first - 1])
    if not bullet:
        return False
    above = lines[first - 2] if first > 1 else ""
    if any(re.search(comment, line) for line in lines[first - 1 : last]):
        return False
    if re.match(rf"\s*(?:{comment})", above) or above.rstrip().endswith("-->"):
        return False
    if not item.in_yaml and any(re.match(_NEW_BLOCK, line) for line in lines[first:last]):
        return False
    following = next((line for line in lines[last:] if line.strip()), "")
    return len(following) - len(following.lstrip()) <= len(bullet[1])
