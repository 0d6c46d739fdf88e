"""A repository with one fixed bug, and a rule that cites it."""

import json

import pytest

from scarlog.syntax.patterns import has_ast_grep
from tests.support.scratch import area, entry

BUGGY = "import math\n\n\ndef total(price):\n    return float(price) * 100\n"
FIXED = "import math\n\n\ndef total(price):\n    return to_cents(price)\n"
AREA = "rules/billing.yaml"
RULE_ID = "money-in-cents"

# The newest Python may have no wheel of it.
needs_ast_grep = pytest.mark.skipif(not has_ast_grep(), reason="the extra `ast` is not installed")


def with_fixed_bug(repo, before=BUGGY, after=FIXED, path="src/total.py", commits=True, **rule):
    repo.write({path: before}).commit_unchecked("Add the total")
    repo.write(
        {
            path: after,
            "defects/cents.yaml": entry(title="Totals were a cent out", where=path),
            AREA: area({"defects": ["cents"], "case": None, **rule}, paths=["src/**"]),
        }
    )
    repo.scarlog("render")
    if commits:
        repo.commit_unchecked("Fix the total")
    return repo


def enforce(repo, *flags, code=0, rule_id=RULE_ID):
    done = repo.scarlog("rule", "enforce", rule_id, *flags, "--format=json", code=code)
    return json.loads(done.stdout)
