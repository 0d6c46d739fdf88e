"""JavaScript and TypeScript: Jest, Vitest, Mocha, Jasmine, Playwright and `node:test`."""

import re

from scarlog.base.text import one_line
from scarlog.store.pins.languages.brackets import DOUBLE_QUOTED, Block, Code, nested
from scarlog.store.pins.languages.declaration import Declaration

_STRING = (
    rf"{DOUBLE_QUOTED}"
    r"|(?<!\\)'(?:\\.|[^'\\\n])*+'"
    r"|(?<!\\)`(?:\\.|[^`\\])*+`"  # it may span lines
)
# After these signs a slash cannot divide, so it starts a regex.
_REGEX = r"(?:(?<=[(,=:\[!])|(?<=[,=:&|] ))/(?:\\.|\[(?:\\.|[^\]\\\n])*+\]|[^/\\\n\[])++/"
_ARGUMENTS = r"\((?:[^()]++|\((?:[^()]++|\([^()]*+\))*+\))*+\)"  # up to three levels of parentheses
_CALL = re.compile(
    r"\b(?P<prefix>[xf]?)(?P<kind>describe|suite|context|it|test|specify)"
    # Such as `.only` or `.each<T>(rows)`.
    rf"(?P<modifiers>(?:\s*\.\w+(?:<[^()]*>)?(?:{_ARGUMENTS}|`[^`]*`)?)*?)"
    rf"\s*(?P<bracket>\()\s*(?P<name>{_STRING})"
)
_GROUP_KINDS = ("describe", "suite", "context")

_OFF_MODIFIER = r"\.(?:(?:skip|todo|fixme|failing|fails?)\b|skipIf\(true\)|runIf\(false\))"
_OFF_OPTION = re.compile(
    r"""\s*,\s*\{[^{}]*?\b(?P<what>(?:skip|todo|fails)\s*:\s*(?:true\b|(?=["'`]\w)))"""
)
_OFF_STATEMENT = re.compile(
    r"\s*,\s*(?:async\s*)?"
    r"(?:function\s*\w*\s*\([^()]*\)|(?:\([^()]*\)|\w+)\s*=>)"  # the head of the callback
    r"\s*\{\s*(?:return\s+)?"
    r"(?P<what>(?:this|t|ctx|context|test)\.(?:skip|todo|fixme))"
    rf"\(\s*(?:{_STRING}|true\b[^()]*)?\s*\)"
)
_NO_CALLBACK = re.compile(r"\s*\)")


def read_script(source: str) -> list[Declaration]:
    code = Code(source, f"{_STRING}|{_REGEX}")
    blocks = []
    focused = []
    for call in _CALL.finditer(code.text):
        title = one_line(re.sub(r"\\(.)", r"\1", call["name"][1:-1]))
        start = call.end() - 1
        end = max(start, code.closing(call.start("bracket")))
        block = Block(title, start, end, is_group=call["kind"] in _GROUP_KINDS)
        if not _is_a_test_call(code, call):
            block = block._replace(is_helper=True)
        else:
            block = block._replace(off=_why_off(code, call))
            if _is_focused(call) and not block.off and start < end:
                focused.append(block)
        blocks.append(block)
    if focused and "node:test" not in source:  # Node honours `only` under a flag alone
        blocks = [_beside_focused(code, block, focused) for block in blocks]
    return list(nested(code, blocks))


def _is_a_test_call(code: Code, call: re.Match[str]) -> bool:
    """Not so inside a string, or as in `/a/.test("a")` and `image.fit("cover", 2)`."""
    is_in_string = code.shape[call.start()] == " "
    is_method = code.shape[call.start() - 1 : call.start()] == "."
    is_group = call["kind"] in _GROUP_KINDS  # as in `test.describe`
    has_callback = not _NO_CALLBACK.match(code.text, call.end())
    is_subtest = has_callback and not call["prefix"]  # as in `t.test` and `Deno.test`
    return not is_in_string and (is_group or is_subtest or not is_method)


def _why_off(code: Code, call: re.Match[str]) -> str:
    if call["prefix"] == "x":
        return f"`x{call['kind']}`"
    if modifier := re.search(_OFF_MODIFIER, call["modifiers"]):
        return f"`{modifier[0]}`"
    for pattern in (_OFF_OPTION, _OFF_STATEMENT):
        if found := pattern.match(code.text, call.end()):
            return f"`{one_line(found['what']).rstrip(':')}`"
    if _NO_CALLBACK.match(code.text, call.end()):
        return "having no body"
    return ""


def _is_focused(call: re.Match[str]) -> bool:
    return call["prefix"] == "f" or re.search(r"\.only\b", call["modifiers"]) is not None


def _beside_focused(code: Code, block: Block, focused: list[Block]) -> Block:
    """While a file has focused tests, its others are skipped."""
    if block.is_group or block.off or any(one.start <= block.start <= one.end for one in focused):
        return block
    return block._replace(off=f"the `only` on line {code.line_at(focused[0].start)}")
