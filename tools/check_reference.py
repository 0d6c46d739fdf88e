"""Print docs/checks.md from the checks' docstrings. `make docs` runs this, and a test compares the result."""

import re
import textwrap

from scarlog.lint.registry import all_checks

INTRODUCTION = """\
<!-- Written by `make docs` from the checks' docstrings. -->
# Checks

`scarlog explain NAME` prints the same text. An error makes `scarlog check` exit 1; with `--strict`, a warning too.
To change a severity or waive a finding, see [adoption](adoption.md#waivers).

| Check | Severity | Finds |
|---|---|---|
"""


def fenced(example: re.Match[str]) -> str:
    return f"{example[1]}:\n\n```text\n{textwrap.dedent(example[2]).strip()}\n```\n\n"


def reference() -> str:
    checks = all_checks().values()
    rows = "".join(f"| [{c.name}](#{c.name}) | {c.severity} | {c.summary} |\n" for c in checks)
    bodies = [
        re.sub(r"(?m)^(Bad|Good):\n((?:(?: .*)?\n)+)", fenced, f"{check.manual}\n")
        for check in checks
    ]
    sections = [
        f"\n## {check.name}\n\n{body.strip()}\n" for check, body in zip(checks, bodies, strict=True)
    ]
    return INTRODUCTION + rows + "".join(sections)


if __name__ == "__main__":
    print(reference(), end="")
