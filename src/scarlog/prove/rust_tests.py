"""Undoing a fix in a Rust file while the tests inside that file stay."""

import posixpath
import re

from scarlog.base.errors import Unreadable
from scarlog.base.system_text import bytes_of, text_of
from scarlog.prove.runners.interface import PinnedTest
from scarlog.store.pins.declared_tests import named_by
from scarlog.store.pins.languages.rust import read_rust
from scarlog.store.pins.languages.rust_items import Item, items_in
from scarlog.vcs.checkout import Tree, with_content
from scarlog.vcs.repo import Repo
from scarlog.vcs.snapshot import REGULAR, Snapshot

_Edit = tuple[int, int, str]  # the text between two positions, and what takes its place

_NEVER_BUILT = "#[cfg(any())] "
# Their helpers and imports are then unused, which a crate may have made an error.
_ALLOW_UNUSED = "#![allow(unused)] "


def with_tests_from(repo: Repo, tree: Tree, donor: Tree, paths: set[str]) -> Tree:
    """The tree, with the test-only items of these files as `donor` has them."""
    for path in sorted(paths):
        if tree.get(path) == donor.get(path):
            continue
        code = _text(Snapshot(repo, tree), path)
        tests = _text(Snapshot(repo, donor), path)
        if code is not None and tests is not None:
            tree = with_content(repo, tree, path, bytes_of(transplanted(code, tests)))
    return tree


def without_other_tests(repo: Repo, tree: Tree, test: PinnedTest, paths: set[str]) -> Tree:
    """The tree, with no test function in these files but those of the pin."""
    for path in sorted(paths):
        source = _text(Snapshot(repo, tree), path)
        if source is None or (path == test.file and not test.name):
            continue
        kept = named_by(path, test.name, read_rust(source)) if path == test.file else []
        edits = []
        for item in items_in(source):
            names = (*item.modules, item.name)
            if item.is_test and not any(names[: len(one.names)] == one.names for one in kept):
                edits.append((item.start, item.start, _NEVER_BUILT))
        if edits:
            text = _ALLOW_UNUSED + _edited(source, edits).removeprefix("\ufeff")
            tree = with_content(repo, tree, path, bytes_of(text))
    return tree


def transplanted(code: str, donor: str) -> str:
    """`code`, with the donor's test-only items in place of its own."""
    items = items_in(code)
    new_items = _outermost_test_items(items_in(donor))
    edits = []
    for old in _outermost_test_items(items):
        # An item keeps its place, since a macro is only seen by what comes after it.
        same = next((new for new in new_items if new.key == old.key), None)
        edits.append((old.start, old.end, donor[same.start : same.end] if same else ""))
        if same:
            new_items.remove(same)
    module_ends: dict[tuple[str, ...], int] = {(): len(code)}
    for item in items:
        if item.kind == "mod" and code[item.end - 1] == "}":
            module_ends[(*item.modules, item.name)] = item.end - 1
    for new in new_items:
        if (end := module_ends.get(new.modules)) is not None:
            edits.append((end, end, f"\n{donor[new.start : new.end]}\n"))
    return _edited(code, edits)


def is_test_module(snapshot: Snapshot, path: str) -> bool:
    """Whether the whole file is built for tests alone, as after `#[cfg(test)] mod checks;`."""
    if re.search(r"(?m)^#!\[cfg\(test\)\]", _text(snapshot, path) or ""):
        return True
    folder, name = posixpath.split(path.removesuffix(".rs").removesuffix("/mod"))
    parents = [f"{folder}.rs", *(f"{folder}/{stem}.rs" for stem in ("mod", "lib", "main"))]
    for parent in parents:
        if parent == path:
            continue
        for item in items_in(_text(snapshot, parent) or ""):
            if item.key == ((), "mod", name):
                is_root = parent.endswith(("/lib.rs", "/main.rs"))
                return item.is_test_only or (not is_root and is_test_module(snapshot, parent))
    return False


def _outermost_test_items(items: list[Item]) -> list[Item]:
    outermost: list[Item] = []
    for item in items:
        is_inside_last = outermost and item.start < outermost[-1].end
        if (item.is_test or item.is_test_only) and not is_inside_last:
            outermost.append(item)
    return outermost


def _edited(text: str, edits: list[_Edit]) -> str:
    parts = []
    position = 0
    for start, end, replacement in sorted(edits, key=lambda edit: edit[0]):
        parts += [text[position:start], replacement]
        position = end
    return "".join(parts) + text[position:]


def _text(snapshot: Snapshot, path: str) -> str | None:
    if not snapshot.entries.get(path, "").startswith(REGULAR):
        return None
    try:
        return text_of(snapshot.read(path))
    except Unreadable:
        return None
