"""Everything that a snapshot says. Each part is read on first use, and reading changes nothing."""

import posixpath
from collections.abc import Mapping
from functools import cached_property
from typing import TypeVar

from scarlog.base.digests import digest
from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.base.layout import (
    BESIDE_ENDINGS,
    INSTRUCTION_LIMIT,
    LIBRARY_LOCK,
    RECORD_LIMIT,
    YAML_ENDINGS,
    area_name,
    is_litter,
    stem,
)
from scarlog.matching.globs import PathIndex
from scarlog.model.defects import Defect, Mechanism
from scarlog.model.findings import Finding, errors_among
from scarlog.model.lessons import Lesson
from scarlog.model.rules import Area, Enforced, Fact, Rule, enforced_in
from scarlog.model.settings import Settings
from scarlog.store.discovery import find_layout, is_set_aside, looks_like_area
from scarlog.store.instructions.documents import Document, load_document
from scarlog.store.instructions.loading import Instructions
from scarlog.store.reading import FileReader, Loaded, Reader
from scarlog.store.records.areas import prose_of, read_area
from scarlog.store.records.baseline import Baseline, read_baseline
from scarlog.store.records.defects import read_defect, read_mechanism
from scarlog.store.records.facts import look_up, read_facts, with_facts
from scarlog.store.records.lessons import faults_between_lessons, read_lesson
from scarlog.store.records.library import read_lock, with_library
from scarlog.store.records.policy import Policy, read_policy, with_trigger_files
from scarlog.store.records.settings import read_settings
from scarlog.vcs.moves import Moves
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import Snapshot
from scarlog.vcs.work_tree import WorkTree

T = TypeVar("T")


class Project:
    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.repo = snapshot.repo
        self.layout = find_layout(snapshot)
        self.files = FileReader(snapshot)
        self.cache = self.files.cache

    def require_adoption(self) -> None:
        if not self.layout.adopted:
            remedy = "run `scarlog init` first"
            raise ScarlogError("this repository has not adopted scarlog", remedy)

    # Single files

    def read(self, path: str, reader: Reader[T], limit: int = RECORD_LIMIT) -> T | None:
        """None if the file is unreadable."""
        return self.files.load(path, reader, limit).value

    def document(self, path: str) -> Document | None:
        return load_document(self.files, path).value

    def yaml_files(self, folder: str) -> list[str]:
        """The YAML files directly in a folder."""
        return [path for path in self._yaml_below(folder) if posixpath.dirname(path) == folder]

    def _yaml_below(self, folder: str) -> list[str]:
        return [path for path in self.snapshot.under(folder) if path.endswith(YAML_ENDINGS)]

    def content_stamp(self, path: str) -> str:
        """Like `Snapshot.content_id`, and empty for a file that is absent or cannot be read."""
        try:
            return self.snapshot.content_id(path)
        except Unreadable:
            return ""

    @cached_property
    def path_index(self) -> PathIndex:
        return PathIndex(self.snapshot.paths)

    @cached_property
    def moves(self) -> Moves:
        return Moves(self.snapshot, self.cache)

    # The settings and the baseline

    @cached_property
    def _settings(self) -> Loaded[Settings]:
        return self.files.load_optional(self.layout.settings, read_settings, Settings())

    @property
    def settings(self) -> Settings:
        return self._settings.value

    @property
    def settings_faults(self) -> list[Finding]:
        return self._settings.faults

    @cached_property
    def _baseline(self) -> Loaded[Baseline]:
        return self.files.load_optional(self.layout.baseline, read_baseline, {}, INSTRUCTION_LIMIT)

    @property
    def baseline(self) -> Baseline:
        return self._baseline.value

    # Entries and mechanisms

    @cached_property
    def entry_paths(self) -> list[str]:
        paths = set(self._yaml_below(self.layout.defects))
        for path in self.snapshot.paths:
            if path.endswith(BESIDE_ENDINGS) and not is_litter(path):
                paths.add(path)
        return sorted(paths.difference(self.snapshot.under(self.layout.mechanisms)))

    @cached_property
    def entry_ids(self) -> dict[str, str]:
        """The path of each entry, readable or not, by its id. Of two with one id, the first."""
        return {stem(path): path for path in reversed(self.entry_paths)}

    @cached_property
    def _defects(self) -> Loaded[list[Defect]]:
        return self.files.load_all(self.entry_paths, read_defect)

    @property
    def defects(self) -> list[Defect]:
        return self._defects.value

    @cached_property
    def _mechanisms(self) -> Loaded[list[Mechanism]]:
        return self.files.load_all(self.yaml_files(self.layout.mechanisms), read_mechanism)

    @cached_property
    def mechanisms(self) -> dict[str, Mechanism]:
        """The mechanism files, by name and by each alias. A name wins over an alias."""
        by_name = {}
        for mechanism in self._mechanisms.value:
            by_name.update(dict.fromkeys(mechanism.aliases, mechanism))
        for mechanism in self._mechanisms.value:
            by_name[mechanism.name] = mechanism
        return by_name

    @property
    def mechanism_faults(self) -> list[Finding]:
        return self._mechanisms.faults

    def shape_of(self, mechanism: str) -> str:
        """The name under which a mechanism is indexed."""
        if mechanism in self.mechanisms:
            return self.mechanisms[mechanism].name
        return mechanism

    @cached_property
    def by_mechanism(self) -> dict[str, list[Defect]]:
        groups: dict[str, list[Defect]] = {file.name: [] for file in self.mechanisms.values()}
        for defect in self.defects:
            groups.setdefault(self.shape_of(defect.mechanism), []).append(defect)
        return dict(sorted(groups.items()))

    # Rules, facts and the library

    @cached_property
    def area_paths(self) -> list[str]:
        return list(filter(self._is_area, self._yaml_below(self.layout.rules)))

    def _is_area(self, path: str) -> bool:
        if posixpath.dirname(path) == self.layout.rules:
            return stem(path) != "facts"
        if not self.layout.is_among_areas(path) or path.endswith(BESIDE_ENDINGS):
            return False

        def judge_text() -> bool:
            text = self.snapshot.searchable_text(path, RECORD_LIMIT)
            return looks_like_area(text) and not is_set_aside(text)

        try:
            content_id = self.snapshot.content_id(path, RECORD_LIMIT)
            return self.cache.get("is-area", content_id, judge_text)
        except Unreadable:  # `unused-source` reports it, if it looks like ours
            return False

    def prose_place(self, name: str) -> str:
        """Where the prose of an area stands, or would stand."""
        for path in self.area_paths:
            if area_name(path) == name:
                return f"{path.rpartition('.')[0]}.md"
        return f"{self.layout.rules}/{name}.md"

    @cached_property
    def _own_areas(self) -> Loaded[list[Area]]:
        return self.files.load_all(self.area_paths, read_area)

    @property
    def own_areas(self) -> list[Area]:
        """The areas as their files give them, without the library's rules or the facts' values."""
        return self._own_areas.value

    @cached_property
    def _library(self) -> Loaded[list[Area]]:
        return self.files.load_all(self.yaml_files(self.layout.library), read_area)

    @property
    def library(self) -> list[Area]:
        """Every pinned topic, chosen or not."""
        return self._library.value

    @cached_property
    def _lock(self) -> Loaded[dict[str, str]]:
        return self.files.load_optional(f"{self.layout.library}/{LIBRARY_LOCK}", read_lock, {})

    @property
    def pinned(self) -> dict[str, str]:
        """The digest of each file of the last `library sync`, by its name."""
        return self._lock.value

    @cached_property
    def _facts(self) -> Loaded[dict[str, Fact]]:
        paths = [path for path in self.yaml_files(self.layout.rules) if stem(path) == "facts"]
        files, faults = self.files.load_all(paths, read_facts)
        facts = {}
        for declared in files:
            for fact in declared:
                facts[fact.name] = look_up(self.snapshot, fact, faults)
        return Loaded(facts, faults)

    @property
    def facts(self) -> dict[str, Fact]:
        return self._facts.value

    @cached_property
    def _areas(self) -> Loaded[list[Area]]:
        topics = self.settings.library.topics
        areas, faults = with_library(self.own_areas, self.library, topics, self.layout.settings)
        if self.facts:
            areas = [with_facts(area, self.facts) for area in areas]
        return Loaded(areas, self._own_areas.faults + self._library.faults + faults)

    @property
    def areas(self) -> list[Area]:
        """The areas in force, the library's chosen topics included, with their facts filled in."""
        return self._areas.value

    @cached_property
    def rules(self) -> list[Rule]:
        rules: list[Rule] = []
        for area in self.areas:
            rules += area.rules
        return rules

    @cached_property
    def enforced(self) -> list[Enforced]:
        items: list[Enforced] = []
        for area in self.areas:
            items += enforced_in(area, self.layout.prefix)
        return items

    @property
    def rule_faults(self) -> list[Finding]:
        """What is wrong in any file that rules are rendered from."""
        return self.settings_faults + self._areas.faults + self._facts.faults

    @cached_property
    def rules_stamp(self) -> str:
        """Changes whenever `areas` could. It is a cache key for what is worked out from them."""
        paths = [self.layout.settings, *self.snapshot.under(self.layout.rules)]
        stamps = [f"{path} {self.content_stamp(path)}" for path in paths]
        return digest(repr(self.facts), *stamps)

    def prose_path(self, area: Area) -> str | None:
        return prose_of(self.snapshot, area)

    @cached_property
    def instructions(self) -> Instructions:
        # Only for a team that asks: a copy of CLAUDE.md there would fail a check that passed.
        with_gemini = "gemini" in self.settings.targets
        return Instructions(self.files, self.own_areas, self.areas, with_gemini=with_gemini)

    # Lessons

    @cached_property
    def lesson_paths(self) -> list[str]:
        paths = self._yaml_below(self.layout.lessons)
        return [path for path in paths if not path.endswith(BESIDE_ENDINGS)]

    @cached_property
    def _lessons(self) -> Loaded[list[Lesson]]:
        return self.files.load_all(self.lesson_paths, read_lesson)

    @property
    def lessons(self) -> list[Lesson]:
        return self._lessons.value

    @property
    def lesson_faults(self) -> list[Finding]:
        """What is wrong inside each lesson's file."""
        return self._lessons.faults

    # The hooks' policy

    @cached_property
    def policy_path(self) -> str:
        for path in self.layout.policy_names:
            if path in self.snapshot:
                return path
        return self.layout.policy_names[0]

    @cached_property
    def _declared_policy(self) -> Loaded[Policy]:
        return self.files.load_optional(self.policy_path, read_policy, Policy())

    @property
    def declared_policy(self) -> Policy:
        """As its file gives it, before the triggers' files are read."""
        return self._declared_policy.value

    @cached_property
    def _policy(self) -> Loaded[Policy]:
        policy, faults = with_trigger_files(self.snapshot, self.policy_path, self.declared_policy)
        return Loaded(policy, self._declared_policy.faults + faults)

    @property
    def policy(self) -> Policy:
        return self._policy.value

    @property
    def hook_faults(self) -> list[Finding]:
        """The errors that each leave something out of what the hooks do."""
        return errors_among(self._policy.faults + self._areas.faults)

    # Faults

    @property
    def record_faults(self) -> list[Finding]:
        """What is wrong in the entries, the mechanisms and the rules."""
        return self._defects.faults + self.mechanism_faults + self.rule_faults

    @cached_property
    def faults(self) -> list[Finding]:
        """What the readers find wrong in every record and instruction file."""
        return [
            *self.record_faults,
            *self._baseline.faults,
            *self._lock.faults,
            *self.instructions.faults,
            *self.lesson_faults,
            *faults_between_lessons(self.lessons, self.entry_ids),
            *self._policy.faults,
        ]


def working_project(repo: Repo, drafts: Mapping[str, bytes | None] | None = None) -> Project:
    """The project as it is on disk now, or as it would be with the drafts written."""
    return Project(WorkTree(repo, drafts))
