"""Rust's `#[test]`, and the attributes that stand in for it."""

import re

from scarlog.store.pins.languages.brackets import CHARACTER, Block, Code, nested
from scarlog.store.pins.languages.declaration import Declaration

STRING = (
    r'\bb?r(?P<hashes>#*)".*?"(?P=hashes)'  # raw
    r'|(?<!\\)"(?:\\.|[^"\\])*+"'  # it may span lines
    rf"|{CHARACTER}"
)
_FUNCTION = r"\bfn\s+(?P<name>\w+)"
_MODULE = r"\bmod\s+(?P<name>\w+)"
_TEST_ATTRIBUTE = r"#\[[\w:]*(?:test|case|quickcheck)"  # such as `#[test]` or `#[tokio::test]`
# `#[should_panic]` is missing here, since that test fails when the bug is back.
_OFF_ATTRIBUTE = r"#\[\s*(?P<what>ignore\b|cfg\((?:any\(\)|(?i:false))\))"


def read_rust(source: str) -> list[Declaration]:
    code = Code(source, STRING)
    blocks = []
    for pattern in (_FUNCTION, _MODULE):
        for found in re.finditer(pattern, code.shape):
            head = code.head_before(found.start())
            if pattern == _MODULE or re.search(_TEST_ATTRIBUTE, head):
                _, end = code.body_after(found.end())
                is_group = pattern == _MODULE
                blocks.append(Block(found["name"], found.end(), end, is_group, _why_off(head)))
    return list(nested(code, blocks))


def _why_off(head: str) -> str:
    found = re.search(_OFF_ATTRIBUTE, head)
    return f"`#[{found['what']}]`" if found else ""
