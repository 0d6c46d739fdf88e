"""Print docs/checks.md from the checks' docstrings. `make docs` runs this."""

import re
import textwrap

from scarlog.lint.registry import all_checks

INTRODUCTION = """\
<!-- Written by `make docs` from the checks' docstrings. -->
# Checks

`scarlog explain NAME` prints the same text. An error makes `scarlog check` exit 1; \
with `--strict`, a warning too.
To change a severity or waive a finding, see [adoption](adoption.md#waivers).

| Check | Severity | Finds |
|---|---|---|
"""


def fenced(example: re.Match[str]) -> str:
    return f"{example[1]}:\n\n```text\n{textwrap.dedent(example[2]).strip()}\n```\n\n"


def reference() -> str:
    rows = ""
    sections = ""
    for check in all_checks().values():
        rows += f"| [{check.name}](#{check.name}) | {check.severity} | {check.summary} |\n"
        body = re.sub(r"(?m)^(Bad|Good):\n((?:(?: .*)?\n)+)", fenced, f"{check.manual}\n")
        sections += f"\n## {check.name}\n\n{body.strip()}\n"
    return INTRODUCTION + rows + sections


if __name__ == "__main__":
    print(reference(), end="")
