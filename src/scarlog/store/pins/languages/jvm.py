"""Java and Kotlin: JUnit and TestNG."""

import re

from scarlog.base.text import one_line
from scarlog.store.pins.languages.brackets import CHARACTER, DOUBLE_QUOTED, Block, Code, nested
from scarlog.store.pins.languages.declaration import Declaration

_STRING = rf'""".*?"""|{DOUBLE_QUOTED}|{CHARACTER}'
_JAVA_METHOD = r"\bvoid\s+(?P<name>\w+)\s*(?=\()|@TestFactory[^(]*?(?P<factory>\w+)\s*(?=\()"
_KOTLIN_METHOD = r"\bfun\s+(?P<name>\w+|`[^`]+`)\s*(?=\()"
_CLASS = r"(?<![.:])\bclass\s+(?P<name>\w+)"
_EARLIER_STATEMENT = r"(?s).*\b(?:fun|val|var|import|package)\b"  # Kotlin has no semicolons
_OFF_ANNOTATION = r"@(?:\w+\.)*(?:Disabled|Ignore)\b|\benabled\s*=\s*false\b"
_SKIP = r"\b(?:\w+\.)?(?:assumeTrue\(false|assumeFalse\(true)(?=[,)])"
_LITERALS = rf"(?P<literals>{DOUBLE_QUOTED}(?:\s*\+\s*{DOUBLE_QUOTED})*)"
_DISPLAY_NAME = rf"@(?:\w+\.)*DisplayName\s*\(\s*(?:value\s*=\s*)?{_LITERALS}"
_REPEATING = r"@(?:\w+\.)*(?:ParameterizedTest|RepeatedTest)\b"
_RUN_NAME = rf'{_REPEATING}\s*\([^()"]*?\bname\s*=\s*{_LITERALS}'
_ESCAPE = r"\\(?:u(?P<number>[0-9a-fA-F]{4})|(?P<sign>.))"


def read_java(source: str) -> list[Declaration]:
    return _read(Code(source, _STRING), _JAVA_METHOD)


def read_kotlin(source: str) -> list[Declaration]:
    return _read(Code(source, f"{_STRING}|`[^`\n]*`"), _KOTLIN_METHOD)


def _read(code: Code, method: str) -> list[Declaration]:
    blocks = []
    needs_annotation = "junit" in code.shape or "kotlin.test" in code.shape
    for found in re.finditer(_CLASS, code.shape):
        head = _head(code, found)
        _, end = code.body_after(found.end())
        block = Block(found["name"], found.end(), end, is_group=True, off=_why_off(head))
        blocks.append(_with_titles(block, code, found))
    for found in re.finditer(method, code.text):
        name = (found["name"] or found["factory"]).strip("`")
        head = _head(code, found) + found[0]
        body = code.body_after(found.end())
        block = Block(name, found.end(), end=body[1], off=_why_off(head))
        if skip := code.always_reaches(_SKIP, body):
            block = block._replace(off=f"`{skip})`")
        is_junit_3 = name.startswith("test") and "TestCase" in code.shape
        if needs_annotation and "@" not in head and not is_junit_3:
            block = block._replace(off="having no `@Test`", is_helper=True)
        elif re.search(r"@(?:Before|After|Override)", head) and "Test" not in head.replace(
            name, ""
        ):
            block = block._replace(is_helper=True)
        blocks.append(_with_titles(block, code, found))
    return list(nested(code, blocks))


def _head(code: Code, declaration: re.Match[str]) -> str:
    head = code.head_before(declaration.start())
    earlier = re.match(_EARLIER_STATEMENT, head)
    return head[earlier.end() :] if earlier else head


def _with_titles(block: Block, code: Code, declaration: re.Match[str]) -> Block:
    start = declaration.start() - len(_head(code, declaration))
    head = code.text[start : declaration.end()]  # with its strings
    if display_name := re.search(_DISPLAY_NAME, head):
        block = block._replace(title=_value_of(display_name["literals"]))
    if re.search(_REPEATING, head):
        run_name = re.search(_RUN_NAME, head)
        block = block._replace(run_title=_value_of(run_name["literals"]) if run_name else "")
    return block


def _value_of(literals: str) -> str:
    """Of string literals that are joined with `+`."""
    text = "".join(literal[1:-1] for literal in re.findall(DOUBLE_QUOTED, literals))
    return one_line(re.sub(_ESCAPE, _unescaped, text))


def _unescaped(escape: re.Match[str]) -> str:
    if escape["number"]:
        return chr(int(escape["number"], 16))
    return " " if escape["sign"] in "nrt" else escape["sign"]


def _why_off(head: str) -> str:
    found = re.search(_OFF_ANNOTATION, head)
    return f"`{found[0]}`" if found else ""
