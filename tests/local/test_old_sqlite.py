"""Python uses the system's SQLite, which is 3.34 in Debian 11 and RHEL 9.

`make test-oldest` runs the tests on that version. This one catches later syntax on any.
"""

import ast
import re

from tests.support.scratch import ROOT

STATEMENT = re.compile(r"\b(?:SELECT|INSERT|UPDATE|DELETE|CREATE|ALTER) ")
# What https://sqlite.org/changes.html lists for 3.35 and later.
LATER_SYNTAX = re.compile(
    r"ON CONFLICT DO UPDATE|ON CONFLICT.*ON CONFLICT|RETURNING|MATERIALIZED|DROP COLUMN|\bSTRICT\b"
    r"|->|(?:RIGHT|FULL)(?: OUTER)? JOIN|DISTINCT FROM|contentless_delete"
    r"|\b(?:unixepoch|format|concat|concat_ws|string_agg|ln|log|exp|pow|sqrt|floor|ceil)\("
)


def statements():
    for path in (ROOT / "src").rglob("*.py"):
        text = path.read_text(encoding="utf-8")
        if not STATEMENT.search(text):
            continue
        for node in ast.walk(ast.parse(text)):
            if isinstance(node, ast.Constant) and STATEMENT.search(str(node.value)):
                yield node.value


def test_no_statement_needs_a_later_sqlite():
    found = list(statements())
    assert any("ON CONFLICT" in statement for statement in found)
    assert list(filter(LATER_SYNTAX.search, found)) == []
