"""Which files of a change are the fix, and which may only be there for its test."""

import re
from typing import NamedTuple

from scarlog.history.fixes import Fix
from scarlog.matching.fix_commits import code_paths
from scarlog.prove.rust_tests import is_test_module
from scarlog.prove.selection import EntryToProve
from scarlog.store.pins.declared_tests import supports_tests
from scarlog.store.pins.locate import Pin
from scarlog.vcs.snapshot import EXECUTABLE

_SOURCE_ENDINGS = """
    py pyi pyx pxd js jsx mjs cjs ts tsx mts cts vue svelte astro go rs c h cc cpp cxx hpp hh m mm
    cu java kt kts scala groovy clj cljs cs fs vb swift dart rb erb rake php pl pm lua r jl ex exs
    erl hs ml zig nim f90 sh bash zsh ps1 bat sol tf mk cmake
"""
_SAMPLE_FOLDERS = {
    "sample",
    "samples",
    "example",
    "examples",
    "fixture",
    "fixtures",
    "golden",
    "snapshots",
    "corpus",
}
# These may be there for the test alone, so undoing them could fail it on correct code.
_TEST_SET_UP = re.compile(
    r"(?:^|/)(?:(?:jest|vitest)\.(?:config|setup|workspace)|setupTests)\."
    r"|\.gradle\.kts$"
    r"|(?:^|/)src/(?:\w+Test|testFixtures|it)/"  # source sets of Gradle and Maven
    r"|(?:^|/)test[-_]?(?:utils?|helpers?|support)[/.]"
)


class Parts(NamedTuple):
    code: set[str]  # source files, and any file that the entry blames: these are undone
    new_code: set[str]  # those of them that the fix adds and the entry does not blame
    changed_data: set[str]  # other files that existed: samples, or settings that are the real fix


def parts_of(claim: EntryToProve, fix: Fix, pin: Pin) -> Parts:
    layout = claim.project.layout
    blamed = set(claim.defect.possible_paths)
    paths = {path for path in fix.paths if not is_test_or_record(claim, pin, path)}
    code = {path for path in paths if path in blamed or _is_source(fix, path)}
    new_code = {path for path in code - blamed if path not in fix.before}
    changed_data = {path for path in code_paths(layout, paths - code) if path in fix.before}
    return Parts(code, new_code, changed_data)


def is_test_or_record(claim: EntryToProve, pin: Pin, path: str) -> bool:
    return _is_test(claim, pin, path) or claim.project.layout.is_record(path)


def _is_test(claim: EntryToProve, pin: Pin, path: str) -> bool:
    is_pinned = path in pin.files
    is_blamed = path in claim.defect.possible_paths
    if path.endswith(".rs"):
        # A Rust file that holds its own tests is code too. See `rust_tests.py`.
        if supports_tests(path):
            return not is_blamed
        return (is_pinned or "test" in path) and is_test_module(claim.project.snapshot, path)
    if supports_tests(path):
        # A file that the entry blames is code wherever it lies, unless the pinning test is in it.
        return is_pinned or not is_blamed
    return is_pinned and not is_blamed


def _is_source(fix: Fix, path: str) -> bool:
    if _TEST_SET_UP.search(path):
        return False
    *folders, name = path.split("/")
    # In Java and Kotlin the folders are the package, which is often `com/example`.
    if not _SAMPLE_FOLDERS.isdisjoint(folders) and "src" not in folders:
        return False
    is_script = "." not in name and fix.after.entries.get(path, "").startswith(EXECUTABLE)
    return is_script or name.rpartition(".")[2].lower() in _SOURCE_ENDINGS.split()
