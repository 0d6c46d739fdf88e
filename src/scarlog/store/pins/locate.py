"""Finding the test that `pinned_by` names, by reading test files. No project code runs."""

import posixpath
import re
from typing import NamedTuple

from scarlog.base.errors import Unreadable
from scarlog.base.layout import INSTRUCTION_LIMIT
from scarlog.base.lazy_regex import LazyRegex
from scarlog.base.text import did_you_mean
from scarlog.model.findings import Finding
from scarlog.store.pins.declared_tests import DeclaredTests, declared_tests
from scarlog.store.project import Project

JVM_ENDINGS = (".java", ".kt", ".scala", ".groovy", ".cs")
_GO_TEST_ENDINGS = ("_test.go",)
_MOST_FILES_FOR_A_GUESS = 20
HOW_TO_PIN = "name the test as `path::name`, or write `none: <why>`"

_FILE_AND_NAME = LazyRegex(
    r"(?P<file>.+?)"
    r"(?::\d+(?:[-:]\d+)?)?"  # a line, a range of lines, or a line and a column
    r"(?:(?:\s*::\s*|#|\s+[>›]\s+|:\s*)(?P<name>.+))?",
    re.DOTALL,
)
_NAME_FLAG = r"^(?:-t|-k|-run)[ =]"  # of Jest, pytest and `go test`
_GO_NAME = r"(?:(?P<package>[\w./-]+)[. ])?(?P<name>(?:Test|Fuzz|Example|Benchmark)\w*(?:/\S+)?)"
_DOTTED_NAME = r"(?P<dotted>[\w.$]+?)(?:(?:#|::)(?P<method>.+))?(?:\(\))?"
_BARE_NAME = r"\w+(?:::\w+)*"


class Pin(NamedTuple):
    """The files that may hold the test, and its name from the outermost group inwards."""

    files: tuple[str, ...]
    name: str
    where: str  # how to call `files` in a message


def locate(project: Project, text: str) -> Pin:
    snapshot = project.snapshot
    text = text.strip().strip("`")
    place, name = split_file_and_name(text)
    if (real := snapshot.find(place)) and real not in snapshot.submodules:
        return Pin((real,), name, place)

    # As in `a_test.go TestTotal`, `a.test.ts -t "adds"` or `a.sh (the last case)`.
    first_word, _, rest = text.partition(" ")
    if real := snapshot.find(first_word):
        if rest.startswith("("):
            return Pin((real,), "", first_word)
        return Pin((real,), re.sub(_NAME_FLAG, "", rest), first_word)

    folder = place.rstrip("/")
    if place and snapshot.is_folder(folder):
        inside = snapshot.under(folder)
        if not name:
            return Pin(tuple(inside[:1]), "", place)
        if go_files := _paths_ending_in(inside, _GO_TEST_ENDINGS):
            return Pin(tuple(go_files), name, place)

    # What is left are the names that a runner finds without a file.
    for locate_by_name in (_locate_go_name, _locate_dotted_name, _locate_bare_name):
        if pin := locate_by_name(snapshot.paths, text):
            return pin
    return Pin((), name, place)


def split_file_and_name(text: str) -> tuple[str, str]:
    found = _FILE_AND_NAME.fullmatch(text)
    if not found:  # the text is empty
        return "", ""
    file = found["file"].replace("\\", "/").removeprefix("./")
    return file, found["name"] or ""


def _paths_ending_in(paths: list[str], endings: tuple[str, ...]) -> list[str]:
    return [path for path in paths if f"/{path}".endswith(endings)]


def _locate_go_name(paths: list[str], text: str) -> Pin | None:
    """`TestTotal`, or `billing.TestTotal`."""
    found = re.fullmatch(_GO_NAME, text)
    if not found:
        return None
    package = posixpath.basename(found["package"] or "")
    test_files = _paths_ending_in(paths, _GO_TEST_ENDINGS)
    files = [path for path in test_files if posixpath.dirname(path).endswith(package)]
    if not files:
        return None
    return Pin(tuple(files), found["name"], "any Go test file")


def _locate_dotted_name(paths: list[str], text: str) -> Pin | None:
    """`com.shop.TotalTest#adds`. Its longest start that is a class or a module gives the file."""
    found = re.fullmatch(_DOTTED_NAME, text)
    if not found:
        return None
    parts = re.split(r"[.$]", found["dotted"])
    for length in range(len(parts), 0, -1):
        stem = "/" + "/".join(parts[:length])
        endings = tuple(stem + ending for ending in (*JVM_ENDINGS, ".py"))
        if files := _paths_ending_in(paths, endings):
            name_parts = parts[length:]
            if found["method"]:
                name_parts.append(found["method"])
            return Pin(tuple(files), "::".join(name_parts), files[0])
    return None


def _locate_bare_name(paths: list[str], text: str) -> Pin | None:
    """`billing::tests::total` in Rust, or `test_total` in Rust or Python."""
    if not re.fullmatch(_BARE_NAME, text):
        return None
    may_be_python = text.startswith("test") and "::" not in text
    files = []
    for path in paths:
        # Rust's tests stand among the code, so any of its files may hold one.
        if path.endswith(".rs") or (may_be_python and path.endswith(".py") and "test" in path):
            files.append(path)
    if not files:
        return None
    return Pin(tuple(files), text, "any test file")


def tests_in(project: Project, path: str) -> DeclaredTests | None:
    return project.read(path, _read_tests, INSTRUCTION_LIMIT)


def _read_tests(path: str, text: str, faults: list[Finding]) -> DeclaredTests:
    return declared_tests(path, text)


def why_missing(project: Project, text: str) -> tuple[str, str] | None:
    """None if the test exists, or else what is missing and how to repair that."""
    if tests_beside_plain_pin(project, text):
        return None
    pin = locate(project, text)
    if pin.files and not pin.name:
        return None
    if not pin.files and _is_in_submodule(project, pin.where):
        return None
    declared = [tests_in(project, path) for path in pin.files]
    if any(tests and tests.has(pin.name) for tests in declared):
        return None
    if listed_tests(project, text):
        return None

    if not pin.files:
        return f"there is no file `{pin.where}`", _remedy_for_missing_file(project, pin.where)
    if declared == [None]:
        return f"`{pin.where}` cannot be read as text", "name the file alone, with no test"
    names: list[str] = []
    for tests in declared[:_MOST_FILES_FOR_A_GUESS]:
        if tests:
            names += tests.names
    return f"`{pin.name}` is not in {pin.where}", did_you_mean(pin.name, names, HOW_TO_PIN)


def tests_beside_plain_pin(project: Project, text: str) -> DeclaredTests | None:
    """The quick path for the usual case: `path::name`, spelt just as the file declares it."""
    path, _, name = text.partition("::")
    if not name or path not in project.snapshot:
        return None
    tests = tests_in(project, path)
    return tests if tests and name in tests.names else None


def _is_in_submodule(project: Project, path: str) -> bool:
    """Its files are taken on trust, so that a clone without them gets the same verdict."""
    try:
        return project.snapshot.is_in_submodule(f"{project.snapshot.resolve(path)}/")
    except Unreadable:
        return False


def _remedy_for_missing_file(project: Project, missing: str) -> str:
    ending = f"/{posixpath.basename(missing)}"
    for path in project.snapshot.paths:
        if path.endswith(ending):
            return f"did you mean `{path}`?"
    return HOW_TO_PIN


def listed_tests(project: Project, text: str) -> list[str]:
    """The tests that a text lists with commas or semicolons, if all of them exist. Else nothing."""
    parts = re.split(r"\s*[,;]\s+", text.strip())
    if len(parts) > 1 and all(part and why_missing(project, part) is None for part in parts):
        return parts
    return []
