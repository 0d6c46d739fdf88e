"""Reading JUnit XML."""

import codecs
import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from scarlog.base.errors import ScarlogError
from scarlog.base.text import one_line
from scarlog.matching.error_signature import COLOUR
from scarlog.prove.reports.cases import ERRORED, FAILED, PASSED, SKIPPED, Case

_STATUS_OF_TAG = {"failure": FAILED, "error": ERRORED, "skipped": SKIPPED}
# Node's types of failure for a test whose own body did not fail.
_NODE_ERRORS = ("hookFailed", "cancelledByParent")
_DECLARED_ENCODING = re.compile(rb"""<\?xml[^>]*?encoding=["']([\w.-]+)""")
# XML 1.0 forbids these (section 2.2), yet runners copy them from a test's output.
_FORBIDDEN_CHARACTER = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_CHARACTER_REFERENCE = re.compile(r"&#(?:x([0-9a-fA-F]{1,4})|([0-9]{1,5}));")


def read_cases(place: str) -> list[Case]:
    """Raises ScarlogError for a report that cannot be read. That is never an empty one."""
    remedy = "give the JUnit XML that the test runner wrote, as with `pytest --junitxml=FILE`"
    try:
        root = ElementTree.fromstring(_well_formed(_decoded(Path(place).read_bytes())))
        if root.tag not in ("testsuites", "testsuite"):
            message = f"{place} is not a JUnit report: it starts with <{root.tag}>"
            raise ScarlogError(message, remedy)
        return list(_cases(root, (), ""))
    except (ElementTree.ParseError, RecursionError, LookupError, ValueError, OSError) as error:
        raise ScarlogError(f"{place} cannot be read as XML: {error}", remedy) from None


def unescaped_again(text: str) -> str:
    """Node 20 escapes an attribute's quotes and line ends, and then the `&` that this wrote."""
    return text.replace("&quot;", '"').replace("&#10;", "\n")


def _decoded(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return data.decode("utf-16", "replace")
    if declared := _DECLARED_ENCODING.match(data):
        return data.decode(declared[1].decode(), "replace")
    return data.decode("utf-8-sig", "replace")


def _well_formed(text: str) -> str:
    text = _CHARACTER_REFERENCE.sub(_unless_forbidden, text)
    return _FORBIDDEN_CHARACTER.sub("", COLOUR.sub("", text))


def _unless_forbidden(reference: re.Match[str]) -> str:
    """A forbidden character is spelt out, so that it is dropped with the others."""
    character = chr(int(reference[1], 16) if reference[1] else int(reference[2]))
    return character if _FORBIDDEN_CHARACTER.match(character) else reference[0]


def _cases(element: ElementTree.Element, suites: tuple[str, ...], file: str) -> Iterator[Case]:
    file = element.get("file", file).replace("\\", "/")
    name = one_line(element.get("name", ""))
    if element.tag == "testcase":
        case = Case(name, PASSED, classname=element.get("classname", ""), file=file, suites=suites)
        yield _with_result(case, element)
        return
    if element.tag == "testsuite":
        suites = (*suites, name)
    for child in element:
        yield from _cases(child, suites, file)


def _with_result(case: Case, testcase: ElementTree.Element) -> Case:
    for child in testcase:
        if child.tag in _STATUS_OF_TAG:
            status = ERRORED if child.get("type") in _NODE_ERRORS else _STATUS_OF_TAG[child.tag]
            trace = child.text or ""
            message = unescaped_again(child.get("message") or trace)
            return case._replace(status=status, message=message, trace=trace)
    if testcase.get("status") in ("notrun", "disabled", "skipped"):
        return case._replace(status=SKIPPED)
    return case
