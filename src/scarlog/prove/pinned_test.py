"""From what an entry says to the one file in which its test is run."""

import re

from scarlog.base.errors import ScarlogError
from scarlog.prove.runners.interface import PinnedTest
from scarlog.store.pins.declared_tests import is_test_file, reader_of
from scarlog.store.pins.locate import Pin, locate, tests_in
from scarlog.store.project import Project


def pinned_test(project: Project, text: str, needs_one_file: bool) -> PinnedTest:
    """With `needs_one_file`, raises ScarlogError if several files fit equally well."""
    pin = locate(project, text)
    folder = pin.where.rstrip("/")
    if pin.files and not pin.name and project.snapshot.is_folder(folder):
        inside = project.snapshot.under(folder)
        tests = [path for path in inside if reader_of(path) and is_test_file(path)]
        return PinnedTest(project, pin, text, file=(tests or inside)[0], path=folder)
    files = _declaring_files(project, pin)
    if len(files) == 1:
        pin = pin._replace(files=tuple(files))
    elif files and needs_one_file:
        problem = f"`{pin.name}` is in both {files[0]} and {files[1]}"
        raise ScarlogError(problem, "name the test as `path::name`")
    file = next(iter(files or pin.files), "")
    return PinnedTest(project, pin, text, file, path=file)


def _declaring_files(project: Project, pin: Pin) -> list[str]:
    """Those whose paths have the most words of the name, as `cart.rs` has of `cart::tests::a`."""
    if len(pin.files) < 2:
        return list(pin.files)
    groups = set(pin.name.split("::")[:-1])
    scores = {}
    for file in pin.files:
        tests = tests_in(project, file)
        if tests and tests.has(pin.name):
            scores[file] = len(groups & {*re.findall(r"\w+", file), *tests.groups})
    return [file for file, score in scores.items() if score == max(scores.values())]
