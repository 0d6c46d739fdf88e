"""When each defect was logged and each rule was written, and what happened on either side of a rule."""

import re
from collections import Counter
from datetime import date
from typing import NamedTuple

from scarlog.matching.mechanism_names import UNNAMED
from scarlog.model.defects import Defect
from scarlog.model.rules import Rule
from scarlog.store.project import Project
from scarlog.vcs.origins import days_added, days_written

NEW, REPEAT, DESPITE = "new", "repeat", "despite"
_SHORTEST_SPAN = 14  # days, below which a rate would be noise


class Event(NamedTuple):
    day: date
    defect: Defect
    mechanism: str  # empty where the entry names no real one


class Effect(NamedTuple):
    """The defects of the mechanisms that a rule cites, and those that say they broke it."""

    rule: Rule
    written: date
    before: list[Event]
    after: list[Event]
    days_before: int
    days_after: int

    @property
    def rates(self) -> list[float | None]:
        """Defects in 30 days, before and after."""
        sides = ((self.before, self.days_before), (self.after, self.days_after))
        return [
            30 * len(events) / days if days >= _SHORTEST_SPAN else None for events, days in sides
        ]


class History:
    def __init__(self, project: Project, today: date) -> None:
        self.today = today
        stated = {defect.path: _day(defect.day) for defect in project.defects}
        added = days_added(project.repo) if None in stated.values() else {}
        events = []
        for defect in project.defects:
            day = (
                stated[defect.path] or _day(added.get(defect.path.rpartition("/")[2], "")) or today
            )
            shape = project.shape_of(defect.mechanism)
            events.append(Event(day, defect, "" if shape in UNNAMED else shape))
        self.events = sorted(events, key=lambda event: (event.day, event.defect.id))
        self.start = min(self.events[0].day, today) if events else today
        self.by_mechanism: dict[str, list[Event]] = {}
        self.broke: dict[str, list[Event]] = {}
        for event in self.events:
            self.by_mechanism.setdefault(event.mechanism, []).append(event)
            for name in {value.text for value in event.defect.broke}:
                self.broke.setdefault(name, []).append(event)
        self.by_mechanism.pop("", None)
        self.by_id = {event.defect.id: event for event in self.events}
        undated = any(not rule.added for rule in project.rules)
        committed = days_written(project.repo, project.layout.rules) if undated else {}
        self.written = {
            rule.id: _day(rule.added or committed.get(rule.id, "")) or today
            for rule in project.rules
        }
        self.effects = [effect for rule in project.rules if (effect := self._effect(rule))]
        self.ruled = {case.mechanism for effect in self.effects for case in self.cases(effect.rule)}
        self._despite = {event.defect.path for effect in self.effects for event in effect.after}

    def cases(self, rule: Rule) -> list[Event]:
        return [self.by_id[value.text] for value in rule.defects if value.text in self.by_id]

    def _effect(self, rule: Rule) -> Effect | None:
        cases, breaches, written = (
            self.cases(rule),
            self.broke.get(rule.id, []),
            self.written[rule.id],
        )
        alike = [
            event
            for name in {case.mechanism for case in cases}
            for event in self.by_mechanism.get(name, ())
        ]
        broken = {event.defect.path for event in breaches}
        before: list[Event] = []
        after: list[Event] = []
        for path, event in {
            event.defect.path: event for event in (*cases, *alike, *breaches)
        }.items():
            (after if event.day > written or path in broken else before).append(event)
        days = (written - self.start).days + 1, (self.today - written).days
        return Effect(rule, written, before, after, *days) if before or after else None

    def kind(self, event: Event) -> str:
        if event.defect.path in self._despite:
            return DESPITE
        return (
            REPEAT
            if event.mechanism and self.by_mechanism[event.mechanism][0] is not event
            else NEW
        )

    def kinds(self, events: list[Event]) -> list[int]:
        counts = Counter(map(self.kind, events))
        return [counts[kind] for kind in (NEW, REPEAT, DESPITE)]

    def recent(self, events: list[Event], days: int) -> list[Event]:
        # An entry may be dated a day ahead, by someone in another time zone.
        return [event for event in events if -1 <= (self.today - event.day).days < days]


def _day(text: str) -> date | None:
    try:
        return date.fromisoformat(text) if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else None
    except ValueError:
        return None
