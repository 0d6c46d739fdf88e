"""Trying guards for one rule against all that the repository shows."""

import re
from functools import cached_property
from typing import NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.credentials.scan import redact
from scarlog.enforcing.evidence import Evidence, evidence_of
from scarlog.enforcing.examples import Examples, examples_from
from scarlog.enforcing.from_words import command_examples, command_fault, edit_examples, edit_fault
from scarlog.enforcing.proof import firings_in, try_on_fixes
from scarlog.enforcing.replay import Replay
from scarlog.enforcing.siblings import TodaysCode
from scarlog.matching.guards import AST, CODE_KINDS, COMMAND, EDIT, Guard
from scarlog.model.defects import Defect
from scarlog.model.fields import Value
from scarlog.model.rules import Area, Enforce, Rule, guard_of
from scarlog.store.cases import cited_defects
from scarlog.store.project import Project
from scarlog.store.records.enforce import matches_anything
from scarlog.store.relapses import Relapses
from scarlog.syntax.patterns import HOW_TO_WRITE, is_pattern_in, language_of


class Pattern(NamedTuple):
    kind: str
    text: str
    excepted: tuple[str, ...] = ()


class Ruling(NamedTuple):
    accepted: bool
    reason: str
    remedy: str = ""
    examples: Examples = Examples()


class Trial:
    def __init__(self, project: Project, area: Area, rule: Rule) -> None:
        self.project = project
        self.area = area
        self.rule = rule
        self.todays_code = TodaysCode(project)

    @cached_property
    def cited(self) -> Evidence:
        return evidence_of(self.project, list(cited_defects(self.project, self.rule)))

    @cached_property
    def repeats(self) -> Evidence:
        """The fixes of the repeats despite the rule. Only a cited fix proves a guard."""
        cited = {file.defect.path for file in self.cited.files}
        defects = Relapses(self.project).of(self.area, self.rule)
        return evidence_of(self.project, [one for one in defects if one.path not in cited])

    def guard(self, pattern: Pattern) -> Guard:
        item = Enforce(self.rule.path, self.rule.line, excepted=_values(*pattern.excepted))
        if pattern.kind == EDIT:
            item = item._replace(edit=_values(pattern.text))
        else:
            item = item._replace(**{pattern.kind: pattern.text})  # type: ignore[arg-type]
        return guard_of(self.area, self.rule, item, self.project.layout.prefix)

    def refuse_malformed(self, pattern: Pattern) -> None:
        kind, text, excepted = pattern
        if redact(text) != text:
            raise ScarlogError("the pattern holds a credential", "match its form, not its value")
        if excepted and kind == COMMAND:
            raise ScarlogError("a `command` has no files to leave out", "drop `--except`")
        if excepted and matches_anything("except", _values(*excepted)):
            raise ScarlogError("`--except` leaves out every file", "name the files that may do it")
        if kind == AST:
            self._refuse_bad_syntax(text)
        elif kind != EDIT:
            try:
                re.compile(text)
            except (re.error, RecursionError, OverflowError) as error:
                problem = f"`{text}` is not a valid regex: {error}"
                raise ScarlogError(problem, "use Python's syntax, in single quotes") from None

    def _refuse_bad_syntax(self, text: str) -> None:
        languages = {language_of(file.path) for file in self.cited.files if file.may_hold_bug}
        if languages == {""}:
            remedy = "use `--content`"
            raise ScarlogError("ast-grep reads none of the files that the fix changed", remedy)
        if languages and not any(is_pattern_in(text, language) for language in languages):
            raise ScarlogError(f"`{text}` is no pattern in the language of the fix", HOW_TO_WRITE)

    def ruling(self, pattern: Pattern) -> Ruling:
        """Raises TooSlow and NoAstGrep."""
        guard = self.guard(pattern)
        written = _values(pattern.text) if pattern.kind == EDIT else pattern.text
        if matches_anything(pattern.kind, written):
            reason = "it matches anything, so it is not silent on right work"
            return Ruling(False, reason, "give a pattern for what the rule forbids")
        if pattern.kind in CODE_KINDS:
            return self._ruling_on_code(guard)
        if pattern.kind == COMMAND:
            fault = command_fault(guard, self.rule)
            examples = command_examples(guard, self.rule)
        else:
            fault = edit_fault(self.project, guard, self.rule)
            examples = edit_examples(self.project, guard, self.rule)
        if fault:
            return Ruling(False, fault, "correct the pattern, or the rule's words")
        if not examples.blocks:
            reason = "the rule quotes no command that it blocks, so only its breadth was tried"
            return Ruling(True, reason, examples=examples)
        return Ruling(True, f"it fires on `{examples.blocks[0]}`", examples=examples)

    def _ruling_on_code(self, guard: Guard) -> Ruling:
        proof = try_on_fixes(guard, self.cited)
        if proof.fault:
            remedy = proof.remedy
            if not proof.firings and (stopped := self.stopped(guard)):
                remedy = f"it fires before the fix of {stopped[0].id}: cite that under `defects`"
            return Ruling(False, proof.fault, remedy)
        first = proof.firings[0]
        reason = (
            f"it fires on {first.file.path}:{first.line} before the fix of {first.file.defect.id}, "
            "and is silent on what the fix wrote"
        )
        return Ruling(True, reason, examples=examples_from(guard, proof.firings))

    def stopped(self, guard: Guard) -> list[Defect]:
        """The repeats despite the rule that a guard on code would have prevented."""
        firings = firings_in(guard, self.repeats.files)
        return list({firing.file.defect.path: firing.file.defect for firing in firings}.values())

    def missed(self, guard: Guard) -> list[Defect]:
        """The rule's bugs, cited or repeated, whose return a guard on code would not stop."""
        files = self.cited.files + self.repeats.files
        caught = {firing.file.defect.path for firing in firings_in(guard, files)}
        defects = {file.defect.path: file.defect for file in files}
        return [defect for path, defect in defects.items() if path not in caught]

    def bringing_bugs(self, guard: Guard, past: Replay) -> frozenset[str]:
        """Of the commits that a guard on code blocks, those that wrote a line that a fix undid."""
        firings = firings_in(guard, self.cited.files + self.repeats.files)
        faulty = {firing.text.strip() for firing in firings}
        return frozenset(
            one.commit
            for one in past.blocked
            if any(text.strip() in faulty for _, text in one.lines)
        )


def _values(*texts: str) -> tuple[Value, ...]:
    return tuple(Value(text, 0) for text in texts)
