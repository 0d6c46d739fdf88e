"""The instruction files of a repository, and when Claude Code loads each."""

import posixpath
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.text import slug
from scarlog.matching.globs import Globs
from scarlog.matching.words import words
from scarlog.model.fields import Value
from scarlog.model.findings import Finding
from scarlog.model.rules import Area, each_pattern
from scarlog.store.instructions.documents import Document, Import
from scarlog.store.instructions.names import (
    AGENTS,
    COPILOT,
    CURSOR,
    IMPORTED,
    MEMORY,
    PROSE,
    RULES,
    classify,
    is_personal,
    likely_names,
    looks_like_rules,
)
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
    def __init__(self, reader: FileReader, own_areas: list[Area], areas: list[Area]) -> None:
        """`own_areas` are as their files give them, and `areas` are those in force."""
        self._reader = reader
        self._snapshot = reader.snapshot
        self._own_areas = own_areas
        self._areas = areas
        self._faults: dict[str, list[Finding]] = {}
        self._files: dict[str, InstructionFile] = {}
        self.links: list[Link] = []
        kinds = {name: classify(name) for name in likely_names(self._snapshot)}
        # Files in `.claude/rules` that Claude Code passes over for their ending.
        self.passed_over = [
            name for name, kind in kinds.items() if not kind and looks_like_rules(name)
        ]
        self.has_memory = any(self._has_text(path) for path in ROOT_MEMORY)
        candidates = [
            file for name, kind in kinds.items() if kind and (file := self._open(name, *kind))
        ]
        # A file that has several names, or is imported as well, counts once: as it loads earliest.
        self._follow_imports(
            sorted(
                (file for file in candidates if file.claude), key=lambda file: not file.at_launch
            )
        )
        for file in [*self._prose(), *candidates]:
            if not (file.kind == CURSOR and self._was_imported(file)):
                self._files.setdefault(file.path, file)
        self.files = sorted(self._files.values(), key=lambda file: file.path)
        # Why each file that an agent would load is unreadable.
        self.faults = [fault for faults in self._faults.values() for fault in faults]

    def _document(self, path: str) -> Document | None:
        document, self._faults[path] = self._reader.load_document(path)
        return document

    @property
    def at_launch(self) -> list[InstructionFile]:
        """The largest first."""
        return sorted(
            (file for file in self.files if file.at_launch), key=lambda file: -file.document.bytes
        )

    @property
    def launch_bytes(self) -> int:
        return sum(file.document.bytes for file in self.at_launch)

    def is_personal(self, file: InstructionFile) -> bool:
        """Whether it is one person's file, or loads only because such a file imports it."""
        if is_personal(file.path) or is_personal(file.name):
            return True
        if file.kind != IMPORTED:
            return False
        shared = {f.path for f in self.files if f.kind != IMPORTED and not self.is_personal(f)}
        for _ in range(MAX_HOPS):
            shared |= {
                link.target for link in self.links if link.target and link.source.path in shared
            }
        return file.path not in shared

    def targets_reading(self, file: InstructionFile) -> list[str]:
        """The targets whose agents read this file, under any of its names."""
        names = [
            name for name in likely_names(self._snapshot) if self._snapshot.find(name) == file.path
        ]
        kinds = {kind[0] for name in names if (kind := classify(name))}
        others = [
            target
            for kind, target in ((AGENTS, "agents-md"), (COPILOT, "copilot"))
            if kind in kinds
        ]
        return ["claude", *others] if file.claude and file.kind != PROSE else others

    def _has_text(self, name: str) -> bool:
        real = self._snapshot.find(name)
        document = self._document(real) if real else None
        return bool(document and document.bytes > document.lines)

    def _open(self, name: str, kind: str, base: str) -> InstructionFile | None:
        path = self._snapshot.find(name) or name
        document = self._document(path)
        if document is None:
            return None
        globs = _globs(kind, document)
        claude = kind in (MEMORY, RULES) or (kind == AGENTS and not self.has_memory)
        return InstructionFile(
            path, name, kind, document, base, globs, claude, claude and not base and not globs
        )

    def _follow_imports(self, roots: list[InstructionFile]) -> None:
        seen: set[str] = set()
        for launch in (True, False):
            # What a path-scoped rule imports loads at launch, with no scope.
            queue = deque((file, 0) for file in roots if (not file.base) == launch)
            while queue:
                file, hops = queue.popleft()
                if file.path in seen:
                    if launch and hops:
                        self._files[file.path] = self._files[file.path]._replace(
                            at_launch=True, globs=()
                        )
                    continue
                seen.add(file.path)
                self._files[file.path] = file
                for mention in file.document.imports if file.is_prose else ():
                    link = self._link(file, mention, hops + 1)
                    self.links.append(link)
                    if (
                        link.found
                        and link.target
                        and link.hops <= MAX_HOPS
                        and (child := self._import(link, launch))
                    ):
                        queue.append((child, link.hops))

    def _link(self, file: InstructionFile, mention: Import, hops: int) -> Link:
        if mention.target.startswith(("~", "/")):
            return Link(file, mention, None, False, hops)
        targets = []
        for folder in dict.fromkeys(map(posixpath.dirname, (file.path, file.name))):
            try:
                targets.append(self._snapshot.resolve(posixpath.join(folder, mention.target)))
            except Unreadable:
                continue
        target = next(
            (path for path in targets if path in self._snapshot), targets[0] if targets else None
        )
        return Link(file, mention, target, target is not None and target in self._snapshot, hops)

    def _import(self, link: Link, launch: bool) -> InstructionFile | None:
        assert link.target
        document = None if link.target in self._snapshot.submodules else self._document(link.target)
        if document is None:
            return None
        return InstructionFile(
            link.target, link.target, IMPORTED, document, link.source.base, (), True, launch
        )

    def _was_imported(self, file: InstructionFile) -> bool:
        """Whether one area says all that a Cursor rule says. It is checked again once either of them changes."""
        said = {_gist(passage.text) for passage in file.document.passages}
        hint = (
            slug(posixpath.basename(file.name.removesuffix("/RULE.md")).partition(".")[0], 30)
            or "cursor"
        )
        for area in [area for area in self._own_areas if said and area.name.startswith(hint)]:
            prose = self._document(path) if (path := prose_of(self._snapshot, area)) else None
            texts = [rule.sentence for rule in area.rules] + [
                p.text for p in (prose.passages if prose else ())
            ]
            if said <= set(map(_gist, texts)):
                return True
        return False

    def _prose(self) -> Iterator[InstructionFile]:
        """Each area's prose. Its generated copy is what loads; this is what people edit."""
        for area in self._areas:
            path = prose_of(self._snapshot, area)
            if path and (document := self._document(path)):
                yield InstructionFile(path, path, PROSE, document, "", area.paths, claude=True)


def _gist(text: str) -> frozenset[str]:
    """The same for a bullet and for the rule made from it, whose clauses may stand in another order."""
    return frozenset(words(text)) - {"and", "but"}


def _globs(kind: str, document: Document) -> tuple[Value, ...]:
    keys = document.frontmatter.keys or {}
    values = {
        RULES: document.frontmatter.paths,
        CURSOR: keys.get("globs", ()),
        COPILOT: keys.get("applyTo", ()),
    }
    globs = each_pattern(values.get(kind, ()))
    always = kind == CURSOR and [value.text.lower() for value in keys.get("alwaysApply", ())] == [
        "true"
    ]
    return () if always or Globs([value.text for value in globs]).unscoped else globs
