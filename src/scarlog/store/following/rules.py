"""Following a rule that an entry names under `broke`, and that has been renamed or retired."""

import os

from scarlog.base.errors import Unreadable
from scarlog.base.layout import YAML_ENDINGS
from scarlog.matching.words import normalise
from scarlog.model.fields import texts_of
from scarlog.model.rules import Rule
from scarlog.store.project import Project
from scarlog.store.records.areas import read_area
from scarlog.vcs.origins import commits_touching
from scarlog.vcs.snapshot import Snapshot


def is_same_rule(old: Rule, new: Rule) -> bool:
    """Under another id: it forbids the same, or draws the same lesson from the same entries."""
    old_never, new_never = (normalise(rule.written_clauses["never"]) for rule in (old, new))
    if old_never and old_never == new_never:
        return True
    same_cases = bool(old.defects) and set(texts_of(old.defects)) == set(texts_of(new.defects))
    return same_cases and normalise(old.always) == normalise(new.always)


class RuleIds:
    """The ids that rules have, and those that they had."""

    def __init__(self, project: Project) -> None:
        self._project = project
        self._now: dict[str, str] = {}
        self._former: dict[str, Rule | None] = {}
        self.in_use: set[str] = set()
        for area in project.areas + project.library:
            self.in_use.update(rule.id for rule in area.rules)

    def now(self, rule_id: str) -> str:
        """Today's id of the rule. That of a retired one stays."""
        if rule_id in self.in_use:
            return rule_id
        if rule_id not in self._now:
            former = self._former_rule(rule_id)
            heirs = [rule for rule in self._project.rules if former and is_same_rule(former, rule)]
            self._now[rule_id] = heirs[0].id if len(heirs) == 1 else rule_id
        return self._now[rule_id]

    def has_existed(self, rule_id: str) -> bool:
        return rule_id in self.in_use or self._former_rule(rule_id) is not None

    @property
    def history_is_whole(self) -> bool:
        return not os.path.exists(self._project.repo.shallow_file)

    def _former_rule(self, rule_id: str) -> Rule | None:
        if rule_id not in self._former:
            project = self._project
            # A rule that was found stays found, so most commits need no new search.
            for key in (project.rules_stamp, (project.moves.head, self.history_is_whole)):
                rule = project.cache.get(
                    "former rules", (key, rule_id), lambda: self._search(rule_id)
                )
                if rule:
                    break
            self._former[rule_id] = rule
        return self._former[rule_id]

    def _search(self, rule_id: str) -> Rule | None:
        moves = self._project.moves
        if not moves.head:
            return None
        if moves.pending and (rule := self._rule_in(moves.pending.before, rule_id)):
            return rule
        folder = self._project.layout.rules
        for commit in commits_touching(moves.repo, moves.head, folder, [rule_id]):
            step = moves.step(commit)
            if rule := self._rule_in(step.before, rule_id) or self._rule_in(step.after, rule_id):
                return rule
        return None

    def _rule_in(self, snapshot: Snapshot, rule_id: str) -> Rule | None:
        for path in snapshot.under(self._project.layout.rules):
            try:
                text = snapshot.text(path) if path.endswith(YAML_ENDINGS) else ""
                rules = read_area(path, text, []).rules if rule_id in text else ()
            except Unreadable:
                continue
            for rule in rules:
                if rule.id == rule_id:
                    return rule
        return None
