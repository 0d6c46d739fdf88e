"""Finding a Java or Kotlin test in a report that may give display names in place of its own."""

import posixpath
import re

from scarlog.base.text import one_line
from scarlog.prove.reports.cases import Case
from scarlog.store.pins.declared_tests import named_by
from scarlog.store.pins.languages.declaration import Declaration

# JUnit's default names for one run of a parameterized or a repeated test.
_UNNAMED_RUN = r"\[\d+\].*|repetition \d+ of \d+"
_SUFFIX = r"(?:[(\[{].*| (?:\[\d+\].*|repetition \d+ of \d+))?"  # types, arguments or a run


def cases_by_declaration(
    cases: list[Case], file: str, name: str, declared: list[Declaration], is_filtered: bool = False
) -> list[Case]:
    """`is_filtered` says that the runner was told to run the named test alone."""
    found = []
    named = named_by(file, name, declared) if name else declared
    tests = [one for one in declared if not one.is_group and not one.is_helper]
    for test in tests:
        if not any(test.names[: len(one.names)] == one.names for one in named):
            continue
        rivals = [one for one in tests if one.names[:-1] == test.names[:-1] and one != test]
        for case in cases:
            is_in_class = _is_in_class(case, file, test.names[:-1], declared)
            if is_in_class and _is_run_of(case, test, [] if is_filtered else rivals):
                found.append(case)
    # A pin may name one run, as in `adds[2]`.
    one_run = re.fullmatch(r"\w+(?:\(.*\))?(\[\d+\])", name.rpartition("::")[2])
    return [case for case in dict.fromkeys(found) if not one_run or one_run[1] in case.name]


def _is_in_class(
    case: Case, file: str, classes: tuple[str, ...], declared: list[Declaration]
) -> bool:
    package, _, nested = case.classname.rpartition(".")
    if tuple(nested.split("$")) == classes:
        return _is_in_package(file, package)
    titles = {one.names: one.title for one in declared if one.is_group}
    spellings = []
    for depth, name in enumerate(classes, start=1):
        spellings.append(titles.get(classes[:depth]) or name)
    # Surefire can be set to give the display names of classes too.
    return one_line(case.classname) in (titles.get(classes), " ".join(spellings))


def _is_in_package(file: str, package: str) -> bool:
    """Kotlin lets the folders leave out the start of the package."""
    folders = re.split(r"(?:^|/)(?:java|kotlin)(?:/|$)", posixpath.dirname(file), maxsplit=1)[-1]
    dotted = "." + folders.replace("/", ".")
    if not folders or not package:
        return True
    return dotted.endswith(f".{package}") or f".{package}".endswith(dotted)


def _is_run_of(case: Case, test: Declaration, rivals: list[Declaration]) -> bool:
    """A name that another test of the class could have too is no match."""
    method = test.names[-1]
    if re.fullmatch(re.escape(method) + _SUFFIX, case.name):
        return not any(case.name == rival.title for rival in rivals)
    if _has_display_name(case, test):
        return not any(_has_display_name(case, rival) for rival in rivals)
    if test.run_title is None or any(_has_display_name(case, rival) for rival in rivals):
        return False
    return _is_numbered_run(case, test) and not any(_is_numbered_run(case, one) for one in rivals)


def _has_display_name(case: Case, test: Declaration) -> bool:
    # The second is what JUnit's `ReplaceUnderscores` makes.
    title = test.title or test.names[-1].replace("_", " ")
    if test.run_title is None and test.title:
        return case.name == title
    return re.fullmatch(re.escape(title) + _SUFFIX, case.name) is not None


def _is_numbered_run(case: Case, test: Declaration) -> bool:
    """Gradle names a run of a parameterized test without its method."""
    if test.run_title is None:
        return False
    fixed_parts = re.split(r"\{\w+\}", test.run_title.replace("''", "'"))
    pattern = ".*".join(map(re.escape, fixed_parts)) if test.run_title else _UNNAMED_RUN
    return re.fullmatch(pattern, case.name) is not None
