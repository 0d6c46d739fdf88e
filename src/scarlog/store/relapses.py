"""Repeats despite a rule: the entries that a rule should have prevented."""

from collections.abc import Iterator
from functools import cached_property

from scarlog.matching.globs import Globs
from scarlog.matching.mechanism_names import UNNAMED
from scarlog.model.defects import Defect, oldest_first
from scarlog.model.fields import texts_of
from scarlog.model.rules import Area, Rule
from scarlog.store.following.places import followed
from scarlog.store.following.rules import RuleIds
from scarlog.store.project import Project
from scarlog.vcs.origins import days_added, days_written

_UNCOMMITTED = "9999"  # later than any day, and needs no clock


class Relapses:
    """An entry is one if it names the rule under `broke`.

    So is one that the rule does not cite, that has the mechanism of an entry that it does cite,
    that lies in its paths, and that is not older than the rule.
    """

    def __init__(self, project: Project) -> None:
        self._project = project
        self._by_broken_rule: dict[str, list[Defect]] = {}
        self._in_scope: dict[tuple[tuple[str, ...], str], bool] = {}
        self._since: dict[tuple[str, str], list[Defect]] = {}
        rule_ids = RuleIds(project)
        for defect in project.defects:
            for name in texts_of(defect.broke):
                self._by_broken_rule.setdefault(rule_ids.now(name), []).append(defect)

    def by_rule(self) -> Iterator[tuple[Rule, list[Defect]]]:
        """Each rule that has some, with the oldest first."""
        for area in self._project.areas:
            for rule in area.rules:
                if found := self.of(area, rule):
                    yield rule, found

    def of(self, area: Area, rule: Rule) -> list[Defect]:
        found = {defect.path: defect for defect in self._by_broken_rule.get(rule.id, ())}
        cited = set(texts_of(rule.defects))
        for mechanism in {self._mechanisms[name] for name in cited if name in self._mechanisms}:
            if all(defect.id in cited for defect in self._project.by_mechanism[mechanism]):
                continue  # git need not be asked for dates
            for defect in self._logged_since(mechanism, self._day_written(rule)):
                if defect.id in cited:
                    continue
                key = (area.globs, defect.path)
                if key not in self._in_scope:
                    self._in_scope[key] = self._lies_in(area, defect)
                if self._in_scope[key]:
                    found[defect.path] = defect
        return oldest_first(found.values())

    @cached_property
    def _mechanisms(self) -> dict[str, str]:
        """By the entry's id. One such as `unknown` says nothing, and is left out."""
        shapes = {one.id: self._project.shape_of(one.mechanism) for one in self._project.defects}
        return {name: shape for name, shape in shapes.items() if shape not in UNNAMED}

    def _logged_since(self, mechanism: str, day: str) -> list[Defect]:
        if (mechanism, day) not in self._since:
            defects = self._project.by_mechanism[mechanism]
            self._since[mechanism, day] = [one for one in defects if self._day_logged(one) >= day]
        return self._since[mechanism, day]

    def _day_logged(self, defect: Defect) -> str:
        return defect.day or self._days_added.get(defect.path.rpartition("/")[2], _UNCOMMITTED)

    def _day_written(self, rule: Rule) -> str:
        return rule.added or self._days_written.get(rule.id, _UNCOMMITTED)

    @cached_property
    def _days_added(self) -> dict[str, str]:
        project = self._project
        head = project.moves.head
        return project.cache.get("days added", head, lambda: days_added(project.repo))

    @cached_property
    def _days_written(self) -> dict[str, str]:
        project = self._project
        key = (project.moves.head, project.layout.rules)
        return project.cache.get(
            "days written", key, lambda: days_written(project.repo, project.layout.rules)
        )

    def _lies_in(self, area: Area, defect: Defect) -> bool:
        scope = Globs(area.globs)
        if scope.unscoped or any(map(scope.matches, defect.files)):
            return True
        snapshot = self._project.snapshot
        for path in followed(self._project, defect).files:
            if any(map(scope.matches, [snapshot.find(path) or path, *snapshot.under(path)])):
                return True
        return False
