"""Finding the test that `pinned_by` names, by reading test files. No project code runs."""

import posixpath
import re
from typing import NamedTuple

from scarlog.base.layout import INSTRUCTION_LIMIT
from scarlog.base.text import did_you_mean
from scarlog.model.findings import Finding
from scarlog.store.pins.declared_tests import DeclaredTests, declared_tests
from scarlog.store.project import Project

JVM_ENDINGS = (".java", ".kt", ".scala", ".groovy", ".cs")
_WITH_FILE = re.compile(
    r"(?P<file>.+?)(?::\d+(?:[-:]\d+)?)?(?:(?:\s*::\s*|#|\s+[>›]\s+|:\s*)(?P<name>.+))?", re.S
)


class Pin(NamedTuple):
    """The files that may hold the test, and its name from the outermost group inwards."""

    files: tuple[str, ...]
    name: str
    where: str  # how to call `files` in a message


def locate(project: Project, text: str) -> Pin:
    text = text.strip().strip("`")
    found = _WITH_FILE.fullmatch(text)
    assert found or not text
    place, name = (found.group("file"), found.group("name") or "") if found else ("", "")
    place = place.replace("\\", "/").removeprefix("./")
    if real := project.snapshot.find(place):
        return Pin((real,), name, place)
    first, _, rest = text.partition(" ")
    if real := project.snapshot.find(
        first
    ):  # `a_test.go TestTotal`, `a.test.ts -t "adds"`, `a.sh (the last case)`
        return Pin(
            (real,), "" if rest.startswith("(") else re.sub(r"^(?:-t|-k|-run)[ =]", "", rest), first
        )
    if project.snapshot.is_folder(place.rstrip("/")) and place:
        inside = project.snapshot.under(place.rstrip("/"))
        if not name:
            return Pin(tuple(inside[:1]), "", place)
        if package := _ending(inside, ("_test.go",)):
            return Pin(tuple(package), name, place)
    return _without_file(project, text) or Pin((), name, place)


def _ending(paths: list[str], endings: tuple[str, ...]) -> list[str]:
    return [path for path in paths if f"/{path}".endswith(endings)]


def _without_file(project: Project, text: str) -> Pin | None:
    """Names that a runner finds by itself: `TestTotal`, `billing::tests::total`, `com.shop.TotalTest#adds`."""
    paths = project.snapshot.paths
    if go := re.fullmatch(
        r"(?:([\w./-]+)[. ])?((?:Test|Fuzz|Example|Benchmark)\w*(?:/\S+)?)", text
    ):
        package = (go.group(1) or "").rpartition("/")[2]
        files = [
            path
            for path in _ending(paths, ("_test.go",))
            if posixpath.dirname(path).endswith(package)
        ]
        if files:
            return Pin(tuple(files), go.group(2), "any Go test file")
    if dotted := re.fullmatch(r"([\w.$]+?)(?:(?:#|::)(.+))?(?:\(\))?", text):
        parts = re.split(r"[.$]", dotted.group(1))
        for length in range(len(parts), 0, -1):  # the longest start that is a class or a module
            stem = "/" + "/".join(parts[:length])
            if files := _ending(paths, tuple(stem + ending for ending in (*JVM_ENDINGS, ".py"))):
                return Pin(
                    tuple(files),
                    "::".join([*parts[length:], *filter(None, [dotted.group(2)])]),
                    files[0],
                )
    if re.fullmatch(r"\w+(?:::\w+)*", text):
        endings = (
            (".rs",) if "::" in text else (".rs", ".py") if text.startswith("test") else (".rs",)
        )
        files = [path for path in _ending(paths, endings) if path.endswith(".rs") or "test" in path]
        return Pin(tuple(files), text, "any test file") if files else None
    return None


def tests_in(project: Project, path: str) -> DeclaredTests | None:
    return project.read(path, _read_tests, INSTRUCTION_LIMIT)


def _read_tests(path: str, text: str, faults: list[Finding]) -> DeclaredTests:
    return declared_tests(path, text)


def why_missing(project: Project, text: str) -> tuple[str, str] | None:
    """None if the test exists, or else what is missing and how to repair that."""
    path, _, name = text.partition("::")
    if (
        name
        and path in project.snapshot
        and (tests := tests_in(project, path))
        and name in tests.names
    ):
        return None  # the usual case
    pin = locate(project, text)
    if pin.files and not pin.name:
        return None
    declared = [tests_in(project, path) for path in pin.files]
    if any(tests and tests.has(pin.name) for tests in declared):
        return None
    if several_in(project, text):
        return None
    otherwise = "name the test as `path::name`, or write `none: <why>`"
    if not pin.files:
        name = posixpath.basename(pin.where)
        moved = [path for path in project.snapshot.paths if path.endswith(f"/{name}")][:1]
        return (
            f"there is no file `{pin.where}`",
            f"did you mean `{moved[0]}`?" if moved else otherwise,
        )
    if declared == [None]:
        return f"`{pin.where}` cannot be read as text", "name the file alone, with no test"
    names = [name for tests in declared[:20] if tests for name in tests.names]
    return f"`{pin.name}` is not in {pin.where}", did_you_mean(pin.name, names, otherwise)


def several_in(project: Project, text: str) -> list[str]:
    """The parts of a text that names several tests with commas between them, all of which exist. Else nothing."""
    parts = re.split(r"\s*[,;]\s+", text.strip())
    return (
        parts
        if len(parts) > 1 and all(part and why_missing(project, part) is None for part in parts)
        else []
    )
