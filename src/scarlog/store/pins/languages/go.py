"""Go's `testing`, and testify's suites."""

import re

from scarlog.store.pins.languages.brackets import CHARACTER, DOUBLE_QUOTED, Block, Code, nested
from scarlog.store.pins.languages.declaration import Declaration

_STRING = rf"{DOUBLE_QUOTED}|{CHARACTER}|`[^`]*`"
_TEST = r"(?m)^func\s+(?:\([^)]*\)\s*)?(?P<name>(?:Test|Fuzz|Example|Benchmark)\w*)"
_SUBTEST = re.compile(rf"\.Run\((?P<name>{DOUBLE_QUOTED}),\s*func\b")
_SKIP = r"\b\w+(?:\.T\(\))?\.Skip(?:f|Now)?(?=\()"
_NEVER_BUILT = r"(?m)^//(?:go:build| \+build) ignore\b(?! *\|\|)"


def read_go(source: str) -> list[Declaration]:
    code = Code(source, _STRING)
    never_built = re.search(_NEVER_BUILT, source.partition("\npackage ")[0])
    blocks = []
    for found in re.finditer(_TEST, code.text):
        body = code.body_after(found.end())
        off = never_built[0] if never_built else code.always_reaches(_SKIP, body)
        block = Block(found["name"], found.end(), end=body[1], cases_off=_subtests_off(code, body))
        blocks.append(block._replace(off=f"`{off}`") if off else block)
    return list(nested(code, blocks))


def _subtests_off(code: Code, body: tuple[int, int]) -> dict[str, str]:
    cases = {}
    for found in _SUBTEST.finditer(code.text, *body):
        if skip := code.always_reaches(_SKIP, code.body_after(found.end())):
            name = found["name"].strip('"')
            cases[name] = f"`{skip}`"
            cases[name.replace(" ", "_")] = f"`{skip}`"  # as `go test` spells it
    return cases
