"""Reading JUnit XML."""

from collections.abc import Iterator
from typing import NamedTuple
from xml.etree import ElementTree

from scarlog.base.errors import ScarlogError
from scarlog.base.text import first_line, one_line

PASSED = "passed"
FAILED = "failed"
ERRORED = "errored"
SKIPPED = "skipped"
_STATUS_OF_TAG = {"failure": FAILED, "error": ERRORED, "skipped": SKIPPED}


class Case(NamedTuple):
    name: str
    classname: str
    file: str
    suites: tuple[str, ...]  # from the outermost inwards
    status: str
    message: str

    @property
    def summary(self) -> str:
        return first_line(self.message.strip())


def read_cases(place: str) -> list[Case]:
    remedy = "give the JUnit XML that the test runner wrote, as with `pytest --junitxml=FILE`"
    try:
        root = ElementTree.parse(place).getroot()
        if root.tag not in ("testsuites", "testsuite"):
            message = f"{place} is not a JUnit report: it starts with <{root.tag}>"
            raise ScarlogError(message, remedy)
        return list(_cases(root, (), ""))
    except (ElementTree.ParseError, RecursionError, LookupError, ValueError) as error:
        raise ScarlogError(f"{place} cannot be read as XML: {error}", remedy) from None


def _cases(element: ElementTree.Element, suites: tuple[str, ...], file: str) -> Iterator[Case]:
    file = element.get("file", file).replace("\\", "/")
    name = one_line(element.get("name", ""))
    if element.tag == "testcase":
        status, message = _status_and_message(element)
        yield Case(name, element.get("classname", ""), file, suites, status, message)
        return
    if element.tag == "testsuite":
        suites = (*suites, name)
    for child in element:
        yield from _cases(child, suites, file)


def _status_and_message(testcase: ElementTree.Element) -> tuple[str, str]:
    for child in testcase:
        if child.tag in _STATUS_OF_TAG:
            return _STATUS_OF_TAG[child.tag], child.get("message") or child.text or ""
    if testcase.get("status") in ("notrun", "disabled", "skipped"):
        return SKIPPED, ""
    return PASSED, ""
