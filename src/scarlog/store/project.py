"""Everything that a snapshot says, read on first use and cached by content."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from scarlog.base.cache import Cache, digest
from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.base.layout import (
    BESIDE_ENDINGS,
    INSTRUCTION_LIMIT,
    LIBRARY_LOCK,
    RECORD_LIMIT,
    YAML_ENDINGS,
    is_litter,
    stem,
)
from scarlog.credentials.scan import mask_certain
from scarlog.matching.globs import PathIndex
from scarlog.model.findings import ERROR, Finding, unreadable
from scarlog.model.records import Area, Defect, Enforce, Mechanism, Rule
from scarlog.model.settings import Settings
from scarlog.store.discovery import find_layout
from scarlog.store.instructions.documents import Document, read_document
from scarlog.store.records.areas import read_area
from scarlog.store.records.baseline import Baseline, read_baseline
from scarlog.store.records.defects import read_defect, read_mechanism
from scarlog.store.records.facts import Fact, look_up, read_facts
from scarlog.store.records.library import read_lock, with_library
from scarlog.store.records.settings import read_settings
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import Snapshot
from scarlog.vcs.work_tree import WorkTree

if TYPE_CHECKING:
    from scarlog.store.instructions.loading import Instructions

T = TypeVar("T")
Reader = Callable[[str, str, list[Finding]], T]


class Project:
    def __init__(self, snapshot: Snapshot, cache: Cache | None = None) -> None:
        self.snapshot = snapshot
        self.repo = snapshot.repo
        self.cache = cache or Cache(self.repo.private("cache"))
        self.layout = find_layout(snapshot)
        # What the readers found wrong, by file, for the files read so far.
        self.faults: dict[str, list[Finding]] = {}

    def read(self, path: str, reader: Reader[T], limit: int = RECORD_LIMIT) -> T | None:
        """Read one file with a pure reader. If it is unreadable, the result is None and `faults` says why."""

        def compute() -> tuple[T | None, list[Finding]]:
            faults: list[Finding] = []
            text = self.snapshot.text(
                path, limit
            )  # a failure to get at the bytes is not a result to keep
            try:
                return reader(path, mask_certain(text), faults), faults
            except Unreadable as error:
                return None, [unreadable(path, error)]

        try:
            value, faults = self.cache.get(
                reader.__name__, (path, self.snapshot.content_id(path, limit)), compute
            )
        except Unreadable as error:
            value, faults = None, [unreadable(path, error)]
        if faults:
            self.faults.setdefault(path, faults)
        return value

    def read_all(self, paths: list[str], reader: Reader[T]) -> list[T]:
        return [record for path in paths if (record := self.read(path, reader)) is not None]

    def yaml_files(self, folder: str) -> list[str]:
        """The YAML files directly in a folder."""
        paths = self.snapshot.under(folder)
        return [
            path
            for path in paths
            if path.endswith(YAML_ENDINGS) and "/" not in path[len(folder) + 1 :]
        ]

    @cached_property
    def settings(self) -> Settings:
        path = self.layout.settings_file
        return (self.read(path, read_settings) if path else None) or Settings()

    @cached_property
    def baseline(self) -> Baseline:
        if self.layout.baseline not in self.snapshot:
            return {}
        return self.read(self.layout.baseline, read_baseline, INSTRUCTION_LIMIT) or {}

    @cached_property
    def entry_paths(self) -> list[str]:
        beside = [
            path
            for path in self.snapshot.paths
            if path.endswith(BESIDE_ENDINGS) and not is_litter(path)
        ]
        logged = [
            path for path in self.snapshot.under(self.layout.defects) if path.endswith(YAML_ENDINGS)
        ]
        return sorted({*beside, *logged}.difference(self.snapshot.under(self.layout.mechanisms)))

    @cached_property
    def entry_ids(self) -> dict[str, str]:
        """The path of each entry, readable or not, by its id."""
        return {stem(path): path for path in reversed(self.entry_paths)}

    @cached_property
    def defects(self) -> list[Defect]:
        return self.read_all(self.entry_paths, read_defect)

    @cached_property
    def mechanisms(self) -> dict[str, Mechanism]:
        """The mechanism files, by name and by each alias."""
        files = self.read_all(self.yaml_files(self.layout.mechanisms), read_mechanism)
        return {alias: file for file in files for alias in file.aliases} | {
            file.name: file for file in files
        }

    def shape_of(self, mechanism: str) -> str:
        """The name under which a mechanism is indexed."""
        return self.mechanisms[mechanism].name if mechanism in self.mechanisms else mechanism

    @cached_property
    def by_mechanism(self) -> dict[str, list[Defect]]:
        groups: dict[str, list[Defect]] = {file.name: [] for file in self.mechanisms.values()}
        for defect in self.defects:
            groups.setdefault(self.shape_of(defect.mechanism), []).append(defect)
        return dict(sorted(groups.items()))

    @cached_property
    def area_paths(self) -> list[str]:
        return [path for path in self.yaml_files(self.layout.rules) if stem(path) != "facts"]

    @cached_property
    def own_areas(self) -> list[Area]:
        """The areas as their files give them, before the library fills them in."""
        return self.read_all(self.area_paths, read_area)

    @cached_property
    def library(self) -> list[Area]:
        """Every pinned topic, chosen or not."""
        return self.read_all(self.yaml_files(self.layout.library), read_area)

    @cached_property
    def pinned(self) -> dict[str, str]:
        path = f"{self.layout.library}/{LIBRARY_LOCK}"
        return (self.read(path, read_lock) if path in self.snapshot else None) or {}

    @cached_property
    def areas(self) -> list[Area]:
        """The areas in force: the project's own, and the topics that it takes from the library."""
        areas, faults = with_library(
            self.own_areas, self.library, self.settings.library.topics, self.layout.settings
        )
        for fault in faults:
            self.faults[fault.path] = [*self.faults.get(fault.path, ()), fault]
        return areas

    @cached_property
    def rules(self) -> list[Rule]:
        return [rule for area in self.areas for rule in area.rules]

    @cached_property
    def enforced(self) -> list[tuple[Area, Rule, Enforce]]:
        return [
            (area, rule, item)
            for area in self.areas
            for rule in area.rules
            for item in rule.enforce
        ]

    @cached_property
    def facts(self) -> dict[str, Fact]:
        facts = {}
        for path in [path for path in self.yaml_files(self.layout.rules) if stem(path) == "facts"]:
            declared = self.read(path, read_facts) or []
            faults = self.faults[path] = list(self.faults.get(path, []))
            facts.update({fact.name: look_up(self.snapshot, fact, faults) for fact in declared})
        return facts

    @cached_property
    def rules_stamp(self) -> str:
        """Changes whenever `areas` or `facts` could: a cache key for whatever is worked out from them alone."""
        paths = [self.layout.settings, *self.snapshot.under(self.layout.rules)]
        return digest(repr(self.facts), *(f"{path} {self.content_stamp(path)}" for path in paths))

    def content_stamp(self, path: str) -> str:
        """Like `content_id`, and empty for a file that is absent or cannot be read."""
        try:
            return self.snapshot.content_id(path)
        except Unreadable:
            return ""

    def prose_path(self, area: Area) -> str | None:
        path = f"{area.path.rpartition('.')[0]}.md"
        return path if path in self.snapshot else None

    def document(self, path: str) -> Document | None:
        return self.read(path, _read_document, INSTRUCTION_LIMIT)

    @cached_property
    def instructions(self) -> "Instructions":
        from scarlog.store.instructions.loading import Instructions

        return Instructions(self)

    @cached_property
    def path_index(self) -> PathIndex:
        return PathIndex(self.snapshot.paths)

    def require_adoption(self) -> None:
        if not self.layout.adopted:
            raise ScarlogError(
                "this repository has not adopted scarlog", "run `scarlog init` first"
            )

    def errors_in(self, *paths: str) -> list[Finding]:
        """Among the faults of those of these files that have been read."""
        return [
            fault
            for path in paths
            for fault in self.faults.get(path, ())
            if fault.severity == ERROR
        ]

    def require_sound(self, *paths: str) -> None:
        if errors := self.errors_in(*paths):
            raise errors[0].as_error()

    @property
    def unreadable_paths(self) -> list[str]:
        return sorted(
            path
            for path, faults in self.faults.items()
            if any(f.check == "unreadable" for f in faults)
        )

    def all_faults(self) -> list[Finding]:
        """Read every record and instruction file, and return what the readers found wrong."""
        _ = (
            self.settings,
            self.baseline,
            self.defects,
            self.mechanisms,
            self.areas,
            self.facts,
            self.instructions,
        )
        _ = self.pinned
        return [fault for faults in self.faults.values() for fault in faults]


def _read_document(path: str, text: str, faults: list[Finding]) -> Document:
    return read_document(text)


def working_project(repo: Repo, drafts: Mapping[str, bytes | None] | None = None) -> Project:
    """The project as it is on disk now, or as it would be with the drafts written."""
    return Project(WorkTree(repo, drafts))
