"""The instruction files of a repository, and when Claude Code loads each."""

import posixpath
from collections import deque
from collections.abc import Collection, Iterator
from functools import cached_property
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.layout import AREA_SLUG_LENGTH, MOVED_DOCS
from scarlog.base.text import slug
from scarlog.matching.globs import Globs
from scarlog.matching.words import words
from scarlog.model.fields import Value, texts_of
from scarlog.model.findings import Finding
from scarlog.model.rules import Area, each_pattern
from scarlog.store.instructions.documents import Document, load_document
from scarlog.store.instructions.exclusions import Exclusions
from scarlog.store.instructions.foreign import ForeignFiles
from scarlog.store.instructions.frontmatter import Frontmatter
from scarlog.store.instructions.gemini import loaded_by_gemini
from scarlog.store.instructions.imports import AFTER_TAG, Import
from scarlog.store.instructions.names import (
    AGENTS,
    COPILOT,
    CURSOR,
    GEMINI,
    IMPORTED,
    MEMORY,
    PROSE,
    RULES,
    Classification,
    base_of,
    classify,
    is_personal,
    likely_names,
    looks_like_rules,
)
from scarlog.store.instructions.pointers import pointed_to
from scarlog.store.reading import FileReader
from scarlog.store.records.areas import prose_of

MAX_HOPS = 4
ROOT_MEMORY = ("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md")

_PROSE_ENDINGS = (".md", ".mdc", ".markdown", ".mdx", ".txt", ".cursorrules")


class InstructionFile(NamedTuple):
    path: str  # the real one, which is the one to edit
    name: str  # the path by which an agent finds it
    kind: str
    document: Document
    # It applies below the folder `base`, to the files that `globs` match, or to all of them.
    base: str = ""
    globs: tuple[Value, ...] = ()
    claude: bool = False  # Claude Code loads it
    at_launch: bool = False

    @property
    def is_prose(self) -> bool:
        return self.name.lower().endswith(_PROSE_ENDINGS) or self.kind != IMPORTED


class Link(NamedTuple):
    """One `@path`, and where it leads."""

    source: InstructionFile
    mention: Import
    target: str | None  # None when it leaves the repository
    found: bool
    hops: int


class Instructions:
    def __init__(
        self,
        reader: FileReader,
        own_areas: list[Area],
        areas: list[Area],
        visited: Collection[str] = (),
        with_gemini: bool = False,
    ) -> None:
        """`own_areas` are as their files give them, and `areas` are those in force.

        Vendored files and fixtures are left out, unless a file of the team imports them or they
        are about one of the `visited` folders. GEMINI.md is left out too, unless `with_gemini`.
        """
        self._reader = reader
        self._snapshot = reader.snapshot
        self._own_areas = own_areas
        self._areas = areas
        self._faults: dict[str, list[Finding]] = {}
        self._files: dict[str, InstructionFile] = {}
        self._excluded = Exclusions(self._snapshot)
        self.links: list[Link] = []

        # Files in `.claude/rules` that Claude Code passes over for their ending.
        self.wrong_endings: list[str] = []
        self.has_memory = any(self._has_text(path) for path in ROOT_MEMORY)
        candidates = []
        foreign = ForeignFiles(self._snapshot)
        for name in dict.fromkeys(likely_names(self._snapshot)):
            classification = classify(name)
            if classification is None and not looks_like_rules(name):
                continue
            if name in foreign and base_of(name) not in visited:
                continue
            if classification is None:
                self.wrong_endings.append(name)
            elif classification.kind == GEMINI and not with_gemini:
                continue
            elif file := self._open(name, classification):
                candidates.append(file)
        self._add_files(candidates)

        self.files = sorted(self._files.values(), key=lambda file: file.path)
        # Why each file that an agent would load is unreadable.
        self.faults: list[Finding] = []
        for faults in self._faults.values():
            self.faults += faults

    @property
    def at_launch(self) -> list[InstructionFile]:
        """The largest first."""
        files = [file for file in self.files if file.at_launch]
        return sorted(files, key=lambda file: file.document.bytes, reverse=True)

    @property
    def launch_bytes(self) -> int:
        return sum(file.document.bytes for file in self.at_launch)

    @cached_property
    def pointed_to(self) -> dict[str, Document]:
        """The docs and skills that hold what `split` has moved, by path."""
        known = {file.path for file in self.files}
        documents = {}
        for file in self.files:
            for passage in file.document.passages:
                path = self._snapshot.find(name) if (name := pointed_to(passage.text)) else None
                is_moved = path and path.startswith((f"{MOVED_DOCS}/", ".claude/skills/"))
                if path and is_moved and path not in known and (document := self._document(path)):
                    documents[path] = document
        return documents

    def is_personal(self, file: InstructionFile) -> bool:
        """Whether it is one person's file, or loads only because such a file imports it."""
        if is_personal(file.path) or is_personal(file.name):
            return True
        return file.kind == IMPORTED and file.path not in self._shared_paths()

    def _shared_paths(self) -> set[str]:
        """The files that are not personal, and all that they import."""
        shared = set()
        for file in self.files:
            if file.kind != IMPORTED and not self.is_personal(file):
                shared.add(file.path)
        for _ in range(MAX_HOPS):
            links = [link for link in self.links if link.source.path in shared]
            shared.update(link.target for link in links if link.target)
        return shared

    def targets_reading(self, file: InstructionFile) -> list[str]:
        """The targets whose agents read this file, under any of its names."""
        kinds = set()
        for name in likely_names(self._snapshot):
            if self._snapshot.find(name) == file.path and (classification := classify(name)):
                kinds.add(classification.kind)
        targets = []
        if file.claude and file.kind != PROSE:
            targets.append("claude")
        if AGENTS in kinds:
            targets.append("agents-md")
        if COPILOT in kinds:
            targets.append("copilot")
        if GEMINI in kinds or (file.kind != PROSE and file.path in self.loaded_by_gemini):
            targets.append("gemini")
        return targets

    @cached_property
    def loaded_by_gemini(self) -> set[str]:
        return loaded_by_gemini(self._snapshot)

    def _document(self, path: str) -> Document | None:
        document, faults = load_document(self._reader, path)
        self._faults[path] = faults
        return document

    def _has_text(self, name: str) -> bool:
        """Whether the file exists, and more than line ends loads from it."""
        real = self._snapshot.find(name)
        if not real:
            return False
        document = self._document(real)
        return document is not None and document.bytes > document.lines

    def _open(self, name: str, classification: Classification) -> InstructionFile | None:
        path = self._snapshot.find(name) or name
        document = self._document(path)
        if document is None:
            return None
        kind, base = classification
        globs = _globs(kind, document)
        claude = kind in (MEMORY, RULES) or (kind == AGENTS and not self.has_memory)
        if name in self._excluded or path in self._excluded:
            claude = False
        at_launch = claude and not base and not globs
        return InstructionFile(path, name, kind, document, base, globs, claude, at_launch)

    def _add_files(self, candidates: list[InstructionFile]) -> None:
        """A file that has several names, or is imported too, counts once: as it loads earliest."""
        roots = [file for file in candidates if file.claude]
        roots.sort(key=lambda file: file.at_launch, reverse=True)
        # What a path-scoped rule at the top level imports loads at launch, with no scope.
        self._follow_imports([file for file in roots if not file.base], at_launch=True)
        self._follow_imports([file for file in roots if file.base], at_launch=False)
        for file in [*self._prose(), *candidates]:
            if file.kind == CURSOR and self._is_covered_by_an_area(file):
                continue
            self._files.setdefault(file.path, file)

    def _follow_imports(self, roots: list[InstructionFile], at_launch: bool) -> None:
        """Add these files and all that they import, breadth first."""
        queue = deque((file, 0) for file in roots)
        while queue:
            file, hops = queue.popleft()
            if known := self._files.get(file.path):
                if at_launch and hops:
                    self._files[file.path] = known._replace(at_launch=True, globs=())
                continue
            self._files[file.path] = file
            if not file.is_prose:
                continue
            for mention in file.document.imports:
                link = self._link(file, mention, hops + 1)
                self.links.append(link)
                if imported := self._imported_file(link, at_launch):
                    queue.append((imported, link.hops))

    def _link(self, file: InstructionFile, mention: Import, hops: int) -> Link:
        targets = self._possible_targets(file, mention.target)
        for target in targets:
            if target in self._snapshot:
                return Link(file, mention, target, found=True, hops=hops)
        missing = targets[0] if targets else None
        return Link(file, mention, missing, found=False, hops=hops)

    def _possible_targets(self, file: InstructionFile, written: str) -> list[str]:
        """Where an import leads in the repository: from the real file, and from the link to it."""
        if written.startswith(("~", "/")):
            return []
        targets = []
        for folder in dict.fromkeys([posixpath.dirname(file.path), posixpath.dirname(file.name)]):
            try:
                targets.append(self._snapshot.resolve(posixpath.join(folder, written)))
            except Unreadable:
                continue
        return targets

    def _imported_file(self, link: Link, at_launch: bool) -> InstructionFile | None:
        """None if Claude Code loads nothing for this link."""
        path = link.target
        if not path or not link.found or link.hops > MAX_HOPS or path in self._snapshot.submodules:
            return None
        if link.mention.place == AFTER_TAG or path in self._excluded:
            return None
        document = self._document(path)
        if document is None:
            return None
        return InstructionFile(
            path, path, IMPORTED, document, link.source.base, claude=True, at_launch=at_launch
        )

    def _is_covered_by_an_area(self, cursor_rule: InstructionFile) -> bool:
        """Whether one area says all that a Cursor rule says, as it does after `scarlog import`.

        The Cursor rule is checked again once either of them changes.
        """
        wanted = {_word_set(passage.text) for passage in cursor_rule.document.passages}
        if not wanted:
            return False
        name_start = _area_name_for(cursor_rule.name)
        for area in self._own_areas:
            if area.name.startswith(name_start) and wanted <= self._word_sets_of(area):
                return True
        return False

    def _word_sets_of(self, area: Area) -> set[frozenset[str]]:
        texts = [rule.sentence for rule in area.rules]
        if prose := self._prose_file(area):
            texts += [passage.text for passage in prose.document.passages]
        return set(map(_word_set, texts))

    def _prose(self) -> Iterator[InstructionFile]:
        for area in self._areas:
            if file := self._prose_file(area):
                yield file

    def _prose_file(self, area: Area) -> InstructionFile | None:
        """The area's prose. Its generated copy is what loads; this is what people edit."""
        path = prose_of(self._snapshot, area)
        if not path:
            return None
        document = self._document(path)
        if document is None:
            return None
        return InstructionFile(path, path, PROSE, document, globs=area.paths, claude=True)


def _area_name_for(cursor_rule: str) -> str:
    """How the name of the area starts that `scarlog import` makes from a Cursor rule."""
    file_name = posixpath.basename(cursor_rule.removesuffix("/RULE.md"))
    return slug(file_name.partition(".")[0], AREA_SLUG_LENGTH) or "cursor"


def _word_set(text: str) -> frozenset[str]:
    """The same for a bullet and the rule made from it, whose clauses may be in another order."""
    return frozenset(words(text)) - {"and", "but"}


def _globs(kind: str, document: Document) -> tuple[Value, ...]:
    """The file's scope. Empty if it applies to every file."""
    globs = each_pattern(_scope_values(kind, document.frontmatter))
    return () if Globs(texts_of(globs)).unscoped else globs


def _scope_values(kind: str, frontmatter: Frontmatter) -> tuple[Value, ...]:
    keys = frontmatter.keys or {}
    if kind == RULES:
        return frontmatter.paths
    if kind == COPILOT:
        return keys.get("applyTo", ())
    if kind == CURSOR:
        always_apply = [value.text.lower() for value in keys.get("alwaysApply", ())]
        if always_apply != ["true"]:
            return keys.get("globs", ())
    return ()
