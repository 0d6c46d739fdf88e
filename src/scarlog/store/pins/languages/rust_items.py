"""The items of a Rust file, and which of them are there only for tests."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scarlog.store.pins.languages.brackets import Code
from scarlog.store.pins.languages.rust import STRING

_ATTRIBUTE = re.compile(r"#\s*(?P<inner>!)?\s*\[")
_NOT_BLANK = re.compile(r"[^\s\ufeff]")
_BRACKET_OR_END = re.compile(r"[(\[{;]")
_KIND = re.compile(r"\b(?P<kind>mod|fn|struct|enum|trait|macro_rules)\b[\s!]+(?P<name>\w+)")
# These go on after their braces, as `use a::{b, c};` does.
_ENDS_WITH_SEMICOLON = re.compile(
    r"(?:pub\b\s*(?:\([^)]*\))?\s*)?(?:(?:use|static|type)\b|const\s+\w+\s*:)"
)
_TEST = re.compile(r"#\[(?:\w+::)*(?:test|rstest|test_case|quickcheck|\w+_test)\b")
_TEST_ONLY = re.compile(r"#\[cfg\((?:test|all\((?:(?:[^()]|\([^()]*\))*,)?test(?:,.*)?\))\)\]")
_DOC_COMMENTS = re.compile(r"(?:[ \t]*///.*\n)+[ \t]*\Z")
_DEEPEST = 32  # modules inside modules


class Item(NamedTuple):
    modules: tuple[str, ...]  # those around it in this file
    kind: str  # such as `fn` or `mod`; empty where it declares no single name
    name: str  # or else the start of its text
    start: int  # of its documentation and attributes
    end: int
    is_test: bool  # a function with `#[test]` or the like
    is_test_only: bool  # it has `#[cfg(test)]`

    @property
    def key(self) -> tuple[tuple[str, ...], str, str]:
        return self.modules, self.kind, self.name


def items_in(source: str) -> list[Item]:
    """In their order, each module before its own items. Those inside other items are left out."""
    return list(_items(source, Code(source, STRING), 0, len(source), ()))


def _items(
    source: str, code: Code, position: int, limit: int, modules: tuple[str, ...]
) -> Iterator[Item]:
    while first := _NOT_BLANK.search(code.shape, position, limit):
        inner = _ATTRIBUTE.match(code.shape, first.start())
        if inner and inner["inner"]:
            position = code.closing(inner.end() - 1) + 1
            continue
        attributes, head = _attributes(code, first.start())
        body, end = _body_and_end(code, head, limit)
        documentation = _DOC_COMMENTS.search(source[position : first.start()])
        named = _KIND.search(code.shape, head, body)
        item = Item(
            modules,
            kind=named["kind"] if named else "",
            name=named["name"] if named else " ".join(code.text[head:body].split()),
            start=position + documentation.start() if documentation else first.start(),
            end=end,
            is_test=any(map(_TEST.match, attributes)),
            is_test_only=any(map(_TEST_ONLY.fullmatch, attributes)),
        )
        yield item
        if item.kind == "mod" and len(modules) < _DEEPEST:
            yield from _items(source, code, body + 1, end - 1, (*modules, item.name))
        position = end


def _attributes(code: Code, position: int) -> tuple[list[str], int]:
    """The attributes that start here, without spaces, and the position of what follows them."""
    attributes = []
    while found := _ATTRIBUTE.match(code.shape, position):
        end = code.closing(found.end() - 1) + 1
        attributes.append("".join(code.shape[position:end].split()))
        following = _NOT_BLANK.search(code.shape, end)
        position = following.start() if following else end
    return attributes, position


def _body_and_end(code: Code, position: int, limit: int) -> tuple[int, int]:
    """The position of an item's opening brace or its semicolon, and the one after the item."""
    braces_end_it = not _ENDS_WITH_SEMICOLON.match(code.shape, position)
    while found := _BRACKET_OR_END.search(code.shape, position, limit):
        position = code.closing(found.start()) + 1
        if found[0] == ";" or (found[0] == "{" and braces_end_it):
            return found.start(), position
    return limit, limit
