"""When each defect was logged and each rule written, and what came before and after a rule."""

import re
from collections import Counter
from datetime import date
from typing import NamedTuple

from scarlog.matching.mechanism_names import UNNAMED
from scarlog.model.defects import Defect
from scarlog.model.rules import Rule
from scarlog.store.following.places import followed_defects
from scarlog.store.project import Project
from scarlog.store.relapses import Relapses
from scarlog.vcs.origins import days_added, days_written

# The kinds of defect. They are also classes in page.css.
NEW = "new"  # the first of its mechanism
REPEAT = "repeat"
DESPITE = "despite"  # it came despite a rule

WEEK = 7  # days
MONTH = 30  # days
_SHORTEST_SPAN = 14  # days, below which a rate would be noise


class DatedDefect(NamedTuple):
    day: date
    defect: Defect
    mechanism: str  # empty where the entry names no real one


class Effect(NamedTuple):
    """The defects of the mechanisms that a rule cites, and the repeats despite it."""

    rule: Rule
    written: date
    before: list[DatedDefect]
    after: list[DatedDefect]
    days_before: int
    days_after: int

    @property
    def rates(self) -> tuple[float | None, float | None]:
        """Defects in a month, before and after."""
        before = _monthly_rate(len(self.before), self.days_before)
        after = _monthly_rate(len(self.after), self.days_after)
        return before, after


class Timeline:
    def __init__(self, project: Project, today: date) -> None:
        self.today = today
        self.events = _dated_defects(project, today)  # the oldest first
        self.start = min(self.events[0].day, today) if self.events else today
        self.written = _days_of_rules(project, today)  # by the rule's id

        self._by_id: dict[str, DatedDefect] = {}
        self.by_mechanism: dict[str, list[DatedDefect]] = {}
        for event in self.events:
            self._by_id[event.defect.id] = event
            if event.mechanism:
                self.by_mechanism.setdefault(event.mechanism, []).append(event)

        self.by_broken_rule: dict[str, list[DatedDefect]] = {}
        self._paths_despite_rule: set[str] = set()
        by_path = {event.defect.path: event for event in self.events}
        for rule, defects in Relapses(project).by_rule():
            self.by_broken_rule[rule.id] = [by_path[defect.path] for defect in defects]
            self._paths_despite_rule.update(defect.path for defect in defects)

        self.effects: list[Effect] = []
        self.mechanisms_with_rule: set[str] = set()
        for rule in project.rules:
            effect = self._effect_of(rule)
            if effect.before or effect.after:
                self.effects.append(effect)
                self.mechanisms_with_rule.update(case.mechanism for case in self.cases(rule))

    def cases(self, rule: Rule) -> list[DatedDefect]:
        return [self._by_id[value.text] for value in rule.defects if value.text in self._by_id]

    def _effect_of(self, rule: Rule) -> Effect:
        """A later defect that the rule has come to cite is after it too."""
        written = self.written[rule.id]
        cases = self.cases(rule)
        later_cases = [case for case in cases if case.day > written]
        later = self.by_broken_rule.get(rule.id, []) + later_cases
        after = {event.defect.path: event for event in later}

        related = list(cases)
        for mechanism in {case.mechanism for case in cases}:
            related += self.by_mechanism.get(mechanism, [])
        before = {
            event.defect.path: event
            for event in related
            if event.day <= written and event.defect.path not in after
        }
        days_before = (written - self.start).days + 1
        days_after = (self.today - written).days
        return Effect(rule, written, [*before.values()], [*after.values()], days_before, days_after)

    def kind(self, event: DatedDefect) -> str:
        if event.defect.path in self._paths_despite_rule:
            return DESPITE
        if event.mechanism and self.by_mechanism[event.mechanism][0] is not event:
            return REPEAT
        return NEW

    def counts_by_kind(self, events: list[DatedDefect]) -> list[int]:
        counts = Counter(map(self.kind, events))
        return [counts[NEW], counts[REPEAT], counts[DESPITE]]

    def recent(self, events: list[DatedDefect], days: int) -> list[DatedDefect]:
        # An entry may be dated a day ahead, by someone in another time zone.
        return [event for event in events if -1 <= (self.today - event.day).days < days]


def _dated_defects(project: Project, today: date) -> list[DatedDefect]:
    """An entry that states no date takes that of its first commit, or else today's."""
    stated = {defect.path: _parse_day(defect.day) for defect in project.defects}
    committed = days_added(project.repo) if None in stated.values() else {}
    events = []
    for defect in followed_defects(project):
        file_name = defect.path.rpartition("/")[2]
        day = stated[defect.path] or _parse_day(committed.get(file_name, "")) or today
        mechanism = project.shape_of(defect.mechanism)
        if mechanism in UNNAMED:
            mechanism = ""
        events.append(DatedDefect(day, defect, mechanism))
    return sorted(events, key=lambda event: (event.day, event.defect.id))


def _days_of_rules(project: Project, today: date) -> dict[str, date]:
    committed = {}
    if any(not rule.added for rule in project.rules):
        committed = days_written(project.repo, project.layout.rules)
    days = {}
    for rule in project.rules:
        text = rule.added or committed.get(rule.id, "")
        days[rule.id] = _parse_day(text) or today
    return days


def _parse_day(text: str) -> date | None:
    if not re.fullmatch(r"\d{4}-\d\d-\d\d", text):  # `fromisoformat` takes other forms too
        return None
    try:
        return date.fromisoformat(text)
    except ValueError:
        return None


def _monthly_rate(defects: int, days: int) -> float | None:
    if days < _SHORTEST_SPAN:
        return None
    return MONTH * defects / days
