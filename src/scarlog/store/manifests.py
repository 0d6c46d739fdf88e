"""What the repository's manifests declare: scripts, targets and versions."""

import posixpath
import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any, NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.lazy_regex import LazyRegex
from scarlog.store.foreign_json import read_json
from scarlog.store.instructions.foreign import ForeignFiles
from scarlog.vcs.snapshot import Snapshot

_MAX_FILES = 500  # of one kind; with more, nothing is known

_MAKEFILE = r"(?i)(?:^|/)(?:gnu)?makefile(?:\.\w+)?$|\.mk$"
_MAKE_RULE = LazyRegex(r"(?m)^([^\s#=:][^#=:\n]*)::?(?![=:])")
_MAKE_INCLUDE = LazyRegex(r"(?m)^-?s?include\s+(.+)")
_JUSTFILE = r"(?i)(?:^|/)\.?justfile$|\.just$"
_JUST_NAME = LazyRegex(r"(?m)^@?(?:alias |mod\?? )?([\w-]+)")
_GENERATES_MAKEFILE = LazyRegex(
    r"(?:^|/)(?:CMakeLists\.txt|configure(?:\.ac)?|Makefile\.(?:am|in|PL))$"
)

_NPM_GROUPS = ("dependencies", "devDependencies", "peerDependencies", "engines")
_LOWER_BOUND = LazyRegex(r"\s*(?:[~^v]|>=?|[=~]=?)?\s*v?(\d+(?:\.\d+)*)")
_REQUIREMENT = LazyRegex(r"([\w.-]+)(?:\[[^\]]*\])?\s*(.*)")


class Version(NamedTuple):
    """The lowest version that a manifest allows."""

    numbers: tuple[int, ...]
    path: str

    @property
    def shown(self) -> str:
        return ".".join(map(str, self.numbers))


def version_numbers(text: str) -> tuple[int, ...]:
    return tuple(int(part[:9]) for part in text.split("."))


class Manifests:
    """A file that cannot be read declares nothing."""

    def __init__(self, snapshot: Snapshot) -> None:
        self._snapshot = snapshot
        self._foreign = ForeignFiles(snapshot)

    def _texts(self, pattern: str) -> dict[str, str]:
        paths = list(filter(re.compile(pattern).search, self._snapshot.paths))
        texts = {}
        for path in paths if len(paths) <= _MAX_FILES else ():
            try:
                if path not in self._foreign:
                    texts[path] = self._snapshot.searchable_text(path)
            except Unreadable:
                continue
        return texts

    def _parsed(self, name: str) -> dict[str, Any]:
        import tomllib

        parse = read_json if name.endswith(".json") else tomllib.loads
        parsed = {}
        for path, text in self._texts(rf"(?:^|/){re.escape(name)}$").items():
            try:
                parsed[path] = parse(text)
            except (Unreadable, ValueError, RecursionError):
                continue
        return parsed

    @cached_property
    def _packages(self) -> dict[str, Any]:
        return self._parsed("package.json")

    @cached_property
    def scripts(self) -> set[str]:
        """Those of every package.json."""
        return {name for data in self._packages.values() for name in _table(data, "scripts")}

    @cached_property
    def make_targets(self) -> set[str]:
        """Those of every Makefile. Empty if some cannot be known without running make."""
        if any(map(_GENERATES_MAKEFILE.search, self._snapshot.paths)):
            return set()
        texts = self._texts(_MAKEFILE)
        names = {posixpath.basename(path) for path in texts}
        targets = set()
        for text in texts.values():
            included = " ".join(_MAKE_INCLUDE.findall(text)).split()
            if any(not _is_known_include(name, names) for name in included):
                return set()
            targets.update(" ".join(_MAKE_RULE.findall(text.replace("\\\n", " "))).split())
        return targets

    @cached_property
    def just_recipes(self) -> set[str]:
        return set(_JUST_NAME.findall("\n".join(self._texts(_JUSTFILE).values())))

    @cached_property
    def versions(self) -> dict[str, list[Version]]:
        """By the lower-case name of a language or a dependency. Under "", the project's own."""
        versions: dict[str, list[Version]] = {}
        for path, name, allowed in self._requirements():
            if isinstance(allowed, str) and (bound := _LOWER_BOUND.match(allowed)):
                version = Version(version_numbers(bound[1]), path)
                versions.setdefault(name.lower(), []).append(version)
        return versions

    def _requirements(self) -> Iterator[tuple[str, str, Any]]:
        for path, data in self._packages.items():
            yield from _own_version(path, _table(data))
            for group in _NPM_GROUPS:
                yield from ((path, *item) for item in _table(data, group).items())
        for path, data in self._parsed("composer.json").items():
            for group in ("require", "require-dev"):
                yield from ((path, *item) for item in _table(data, group).items())
        for path, data in self._parsed("pyproject.toml").items():
            yield from _in_pyproject(path, data)
        for path, data in self._parsed("Cargo.toml").items():
            yield from _in_cargo(path, _table(data, "workspace"))
            yield from _in_cargo(path, data)
        for path, text in self._texts(r"(?:^|/)go\.mod$").items():
            yield from ((path, "go", one) for one in re.findall(r"(?m)^go (\S+)", text))


def _is_known_include(name: str, makefiles: set[str]) -> bool:
    base = posixpath.basename(name)
    return base in makefiles or base == "*.mk" or ".env" in base


def _table(data: Any, *keys: str) -> dict[str, Any]:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data if isinstance(data, dict) else {}


def _own_version(path: str, package: dict[str, Any]) -> Iterator[tuple[str, str, Any]]:
    if "/" not in path:
        yield path, "", package.get("version")


def _in_pyproject(path: str, data: Any) -> Iterator[tuple[str, str, Any]]:
    project = _table(data, "project")
    yield from _own_version(path, project)
    yield path, "python", project.get("requires-python")
    listed = project.get("dependencies")
    for requirement in listed if isinstance(listed, list) else ():
        if found := _REQUIREMENT.match(str(requirement)):
            yield path, found[1], found[2]
    yield from ((path, *item) for item in _table(data, "tool", "poetry", "dependencies").items())


def _in_cargo(path: str, data: Any) -> Iterator[tuple[str, str, Any]]:
    yield from _own_version(path, _table(data, "package"))
    yield path, "rust", _table(data, "package").get("rust-version")
    for name, allowed in _table(data, "dependencies").items():
        yield path, name, allowed.get("version") if isinstance(allowed, dict) else allowed
