"""Reading JUnit XML, and finding a pinning test among its cases however the runner spells it."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from scarlog.base.errors import ScarlogError
from scarlog.base.text import one_line
from scarlog.store.pins.locate import JVM_ENDINGS, Pin

PASSED, FAILED, ERRORED, SKIPPED = "passed", "failed", "errored", "skipped"
_MARKS = {"failure": FAILED, "error": ERRORED, "skipped": SKIPPED}
_SCRIPT = re.compile(r"\.[cm]?[jt]sx?$")


class Case(NamedTuple):
    name: str
    classname: str
    file: str
    suites: tuple[str, ...]  # from the outermost inwards
    status: str
    message: str


def read_cases(place: str) -> list[Case]:
    remedy = "give the JUnit XML that the test runner wrote, as with `pytest --junitxml=FILE`"
    try:
        root = ElementTree.parse(place).getroot()
        if root.tag not in ("testsuites", "testsuite"):
            raise ScarlogError(
                f"{place} is not a JUnit report: it starts with <{root.tag}>", remedy
            )
        return list(_cases(root, (), ""))
    except (ElementTree.ParseError, RecursionError, LookupError, ValueError) as error:
        raise ScarlogError(f"{place} cannot be read as XML: {error}", remedy) from None


def _cases(element: ElementTree.Element, suites: tuple[str, ...], file: str) -> Iterator[Case]:
    file = element.get("file", file).replace("\\", "/")
    if element.tag != "testcase":
        suites += (one_line(element.get("name", "")),) if element.tag == "testsuite" else ()
        for child in element:
            yield from _cases(child, suites, file)
        return
    marks = [
        (_MARKS[child.tag], child.get("message") or child.text or "")
        for child in element
        if child.tag in _MARKS
    ]
    if element.get("status") in ("notrun", "disabled", "skipped"):
        marks.append((SKIPPED, ""))
    status, message = marks[0] if marks else (PASSED, "")
    yield Case(
        one_line(element.get("name", "")),
        element.get("classname", ""),
        file,
        suites,
        status,
        message,
    )


class Cases:
    """A report's cases, indexed by the words of their names so that thousands of pins are quick to find."""

    def __init__(self, cases: list[Case]) -> None:
        self._all = cases
        self._by_word: dict[str, list[Case]] = {}
        for case in cases:
            for word in set(
                re.findall(r"\w+", " ".join((case.name, case.classname, case.file, *case.suites)))
            ):
                self._by_word.setdefault(word, []).append(case)

    def of(self, pin: Pin) -> list[Case]:
        """The cases that a pin stands for: one test, each of its parameters, or all those of a group or a file."""
        words = re.findall(r"\w+", pin.name)
        if len(pin.files) == 1 and pin.files[0].endswith(".py"):
            words += re.findall(r"\w+", _module(pin.files[0])[-1])
        near = min((self._by_word.get(word, []) for word in words), key=len, default=self._all)
        return [
            case
            for case in near
            if any(_matches(case, file, pin.name) for file in pin.files or ("",))
        ]


def _module(path: str) -> list[str]:
    return re.split(r"[/.]", posixpath.splitext(path)[0])


def _same_end(one: list[str], other: list[str]) -> bool:
    """A runner names files from its own folder, which may lie above or below the root."""
    shared = min(len(one), len(other))
    return shared > 0 and one[-shared:] == other[-shared:]


def _matches(case: Case, file: str, name: str) -> bool:
    if file.endswith((".py", *JVM_ENDINGS)):
        return _matches_member(case, file, name)
    stated = [
        text for text in (case.file, case.classname, *case.suites[:1]) if _SCRIPT.search(text)
    ][:1]
    if (
        _SCRIPT.search(file)
        and stated
        and not _same_end(stated[0].removeprefix("./").split("/"), file.split("/"))
    ):
        return False
    package = posixpath.basename(posixpath.dirname(file)) if file.endswith(".go") else ""
    if package and "/" in case.classname and package != posixpath.basename(case.classname):
        return False
    if not name:
        return any(
            _same_end(text.split("/"), file.split("/")) for text in (*stated, case.file, case.name)
        )
    if file.endswith(".rs"):
        return _same_end(case.name.split("::"), name.split("::"))
    if file.endswith(".go"):
        return f"{case.name}/".startswith(f"{name}/")
    wanted = _title(name)
    if f" {_title(' '.join((*case.suites, case.name)))}".endswith(f" {wanted}"):
        # Jest joins groups and title with spaces. Where a report keeps them apart, half a title is no match.
        joined = one_line(case.classname) == case.name
        return joined or f" {wanted}".endswith(f" {_title(case.name.rpartition(' > ')[2])}")
    groups = (*case.suites, *case.name.split(" > ")[:-1])
    return wanted in (*map(_title, groups), _title(f"{case.classname} {case.name}"))


def _title(text: str) -> str:
    return one_line(re.sub(r" [>›] |::", " ", text.strip().strip("\"'")))


def _matches_member(case: Case, file: str, name: str) -> bool:
    """For a runner that gives a dotted module or class, and a function or method."""
    owner, module = re.split(r"[.$/]", case.classname.removesuffix(".py")), _module(file)
    bare, bracket, parameters = name.partition("[")
    if bracket and not case.name.endswith(bracket + parameters):
        return False
    wanted = [part for part in re.split(r"::|[#.$]", bare.removesuffix("()")) if part]
    # A file that could not be collected is one case, with no class and the module for its name.
    if not case.classname:
        return case.status != PASSED and _same_end(case.name.split("."), module)
    for length in range(1, len(owner) + 1):
        if _same_end(owner[:length], module) or (
            file.endswith(JVM_ENDINGS) and owner[length - 1] == module[-1]
        ):
            inside = [*owner[length:], re.split(r"[\[(]", case.name)[0]]
            wanted = (
                wanted[1:] if file.endswith(JVM_ENDINGS) and wanted[:1] == module[-1:] else wanted
            )
            if inside[: len(wanted)] == wanted or inside[-1:] == wanted:
                return True
    return False
