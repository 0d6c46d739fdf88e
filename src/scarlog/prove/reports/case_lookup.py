"""Finding a pinning test among the cases of a report, however the runner spells it."""

import posixpath
import re

from scarlog.base.text import one_line
from scarlog.prove.reports.cases import PASSED, Case
from scarlog.prove.reports.junit import unescaped_again
from scarlog.prove.reports.jvm_names import cases_by_declaration
from scarlog.store.pins.locate import JVM_ENDINGS, Pin
from scarlog.store.pins.pinning import declarations_of
from scarlog.store.project import Project

_SCRIPT_FILE = re.compile(r"\.[cm]?[jt]sx?$")  # JavaScript or TypeScript
_WORD = re.compile(r"\w+")


class CaseIndex:
    """A report's cases by the words of their names, so that thousands of pins are quick to find."""

    def __init__(self, project: Project, cases: list[Case]) -> None:
        self._project = project
        self._all = cases
        self._by_word: dict[str, list[Case]] = {}
        for case in cases:
            names = " ".join((case.name, case.classname, case.file, *case.suites))
            for word in set(_WORD.findall(names)):
                self._by_word.setdefault(word, []).append(case)

    def cases_of(self, pin: Pin, is_filtered: bool = False) -> list[Case]:
        """One test's case, one for each of its parameters, or all those of a group or a file.

        `is_filtered` says that the runner was told to run this test alone.
        """
        if by_declaration := self._cases_of_jvm_test(pin, is_filtered):
            return by_declaration
        files = pin.files or ("",)
        found = []
        for case in self._candidates(pin):
            if any(_matches(case, file, pin.name) for file in files):
                found.append(case)
        return found

    def _cases_of_jvm_test(self, pin: Pin, is_filtered: bool) -> list[Case]:
        """The source says which display names a test has."""
        found = []
        for file in pin.files:
            if not file.endswith(JVM_ENDINGS):
                continue
            declared = declarations_of(self._project, file)
            of_classes: dict[Case, None] = {}
            for one in declared:
                if one.is_group:
                    for word in _WORD.findall(f"{one.names[-1]} {one.title}"):
                        of_classes.update(dict.fromkeys(self._by_word.get(word, [])))
            found += cases_by_declaration(list(of_classes), file, pin.name, declared, is_filtered)
        return found

    def _candidates(self, pin: Pin) -> list[Case]:
        """The cases that have the rarest of the pin's words."""
        words = _WORD.findall(pin.name)
        if any(file.endswith(".go") for file in pin.files):
            words = words[:1]  # Go joins the words of a subtest's name
        if len(pin.files) == 1 and pin.files[0].endswith(".py"):
            words += _WORD.findall(_module_parts(pin.files[0])[-1])
        if not words:
            return self._all
        return min((self._by_word.get(word, []) for word in words), key=len)


def _matches(case: Case, file: str, name: str) -> bool:
    if file.endswith((".py", *JVM_ENDINGS)):
        return _matches_member(case, file, name)
    if _is_from_another_script(case, file) or _is_from_another_go_package(case, file):
        return False
    if not name:
        places = [case.file, case.name]
        if script_file := _script_file_of(case):
            places.append(script_file)
        return any(_same_end(place.split("/"), file.split("/")) for place in places)
    if file.endswith(".rs"):
        is_inside = f"::{name}::" in f"::{case.name}"  # a module's test, or a case of `rstest`
        return is_inside or _same_end(case.name.split("::"), name.split("::"))
    if file.endswith(".go"):  # a subtest is named `TestTotal/empty`
        return f"{case.name}/".startswith(f"{name.replace(' ', '_')}/")
    return _matches_title(case, name)


def _script_file_of(case: Case) -> str:
    """Runners give the file as `file`, as the class, or as the outermost suite. Empty if none."""
    for text in (case.file, case.classname, *case.suites[:1]):
        if _SCRIPT_FILE.search(text):
            return text
    return ""


def _is_from_another_script(case: Case, file: str) -> bool:
    if not _SCRIPT_FILE.search(file):
        return False
    reported = _script_file_of(case)
    if not reported:
        return False
    return not _same_end(reported.removeprefix("./").split("/"), file.split("/"))


def _is_from_another_go_package(case: Case, file: str) -> bool:
    """For Go, the class is the package's import path."""
    if not file.endswith(".go") or "/" not in case.classname:
        return False
    package = posixpath.basename(posixpath.dirname(file))
    return bool(package) and package != posixpath.basename(case.classname)


def _matches_title(case: Case, name: str) -> bool:
    """For a runner whose tests have titles in nested groups."""
    wanted = _plain_title(name)
    full_title = _plain_title(" ".join((*case.suites, case.name)))
    if _ends_with_words(full_title, wanted):
        # Jest joins groups and title with spaces, and gives the result as the class too.
        if one_line(case.classname) == case.name:
            return True
        # Where a report keeps them apart, half a title is no match.
        own_title = case.name.rpartition(" > ")[2]
        return _ends_with_words(wanted, _plain_title(own_title))
    groups = case.name.split(" > ")[:-1]
    titles = (*case.suites, *groups, f"{case.classname} {case.name}")
    return wanted in map(_plain_title, titles)


def _plain_title(text: str) -> str:
    """Without quotes around its words, and with a space for each separator of groups."""
    parts = re.split(r" [>›] |::", unescaped_again(text))
    words = " ".join(parts).split()
    return " ".join(word.strip("\"'") for word in words)


def _ends_with_words(text: str, ending: str) -> bool:
    return f" {text}".endswith(f" {ending}")


def _matches_member(case: Case, file: str, name: str) -> bool:
    """For a runner that gives a dotted module or class, and a function or method."""
    module = _module_parts(file)
    bare_name, bracket, parameters = name.partition("[")
    if bracket and not case.name.endswith(bracket + parameters):
        return False
    # A file that could not be collected is one case, with no class and the module for its name.
    if not case.classname:
        return case.status != PASSED and _same_end(case.name.split("."), module)

    wanted = [part for part in re.split(r"::|[#.$]", bare_name.removesuffix("()")) if part]
    owner = re.split(r"[.$/]", case.classname.removesuffix(".py"))
    function = re.split(r"[\[(]", case.name)[0]
    is_jvm = file.endswith(JVM_ENDINGS)
    file_stem = module[-1]
    # The start of the owner names the file, and the rest of it names classes in that file.
    for length, part in enumerate(owner, start=1):
        is_class_of_file = is_jvm and part == file_stem
        if not is_class_of_file and not _same_end(owner[:length], module):
            continue
        if is_jvm and wanted[:1] == [file_stem]:
            wanted = wanted[1:]
        member = [*owner[length:], function]
        if member[: len(wanted)] == wanted or wanted == [function]:
            return True
    return False


def _module_parts(path: str) -> list[str]:
    return re.split(r"[/.]", posixpath.splitext(path)[0])


def _same_end(one: list[str], other: list[str]) -> bool:
    """A runner names files from its own folder, which may lie above or below the root."""
    shared = min(len(one), len(other))
    return shared > 0 and one[-shared:] == other[-shared:]
