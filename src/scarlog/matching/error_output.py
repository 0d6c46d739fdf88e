"""Picking the errors out of a command's output, and telling whether a known one is among them."""

import re

from scarlog.base.digests import short_digest
from scarlog.matching.error_signature import COLOUR, is_specific, normalise_error

Pattern = tuple[str, ...]  # normalised lines, all of which have to come again
_LONGEST_LINE, _MOST_LINES, _MOST_ERRORS = 300, 2000, 3

_EXCEPTION = re.compile(
    r"(?:Uncaught |Caused by: )?((?:[\w$]+\.)*[\w$]*(?:Error|Exception)(?: \[\w+\])?(?::.*)?)$"
)
_STATED = re.compile(
    r"(?:^|(?<=[:\]] )|(?<= - ))(?:(?:fatal )?error(?:\[\w+\]| [A-Z]+\d+)?|fatal|panic|ERROR|FATAL): .+|"
    r"undefined reference to .+|(?<=\*\*\* )(?!\[)\w.+|"
    r"(?:^|(?<= ))\S+: (?:(?:command )?not found|No such file or directory)$"
)
# What a tool says after any failure.
_AFTERMATH = re.compile(
    r"(?i)error: (?:could not compile|aborting due to|ld returned|linker command|test failed|\d+ targets? failed|"
    r"process didn't exit|'test failed'|command failed with exit)|Waiting for unfinished|Deleting (?:interm|file)"
)
_TITLE = re.compile(
    r"_{3,} (.+?) _{3,}$|not ok \d+ - (.+)|[✖●] (.+?)(?: \([\d.]+m?s\))?$|---- (\S+) stdout|FAIL: (\w+)"
)
_SUMMARY = re.compile(r"(?:FAILED|ERROR) \S*?(?:::(\S+))? - (.+?)(?:\S*\.\.\.)?$")
_LABEL = re.compile(r"\|[\s|_-]*\^+[ -]*\w")  # rustc's note under the code
_COMPLAINT = re.compile(
    r"(?i)error|fail|can ?not|can't|could not|unable|refused|denied|invalid|missing|no such|not "
)
_CLOSING = re.compile(
    r"Exit code \d+$|g?make(?:\[\d+\])?: |[\W\d]*$|[= ]*\d+ (?:failed|passed)|npm (?:ERR!|error) A comp"
)
_RAISES = re.compile(r"(?:>\s*|\d+\s*\|\s*)?(?:raise|throw|with pytest\.raises)\b")


def lines_in(output: str) -> list[str]:
    """Without colour or indent. A long line is cut between words, and a long output in the middle."""
    lines = [line.strip() for line in COLOUR.sub("", output).splitlines()]
    if len(lines) > _MOST_LINES:
        del lines[_MOST_LINES // 2 : -_MOST_LINES // 2]
    return [
        line if len(line) <= _LONGEST_LINE else line[:_LONGEST_LINE].rsplit(" ", 1)[0]
        for line in lines
    ]


def stated_errors(output: str) -> list[str]:
    """The first few errors that a known tool states. One that says too little comes with its code or test's name."""
    lines, title, found = lines_in(output), "", dict[Pattern, str]()
    for number, line in enumerate(lines):
        if heading := _TITLE.match(line):
            title = heading[heading.lastindex or 0]
        elif (summary := _SUMMARY.match(line)) and not found:
            title = summary[1] or ""
        if (message := _message(lines, number)) and not (found and _SUMMARY.match(line)):
            parts = [message]
            for more in filter(None, (_detail(lines, number), title)):
                parts += [] if is_specific(tuple(map(normalise_error, parts))) else [more]
            found.setdefault(tuple(map(normalise_error, parts)), "\n".join(parts))
            if len(found) == _MOST_ERRORS:
                break
    return list(found.values())


def _message(lines: list[str], number: int) -> str:
    line, before = lines[number], lines[number - 1] if number else ""
    if _is_pytest(line):
        if _is_pytest(before):
            return ""
        block = []
        for following in lines[number : number + 30]:
            if not _is_pytest(following):
                break
            block.append(following[1:].strip())
        return next((text for text in block if _EXCEPTION.match(text)), block[0])
    if line in ("error: |-", "error: |") or _AFTERMATH.search(line):
        return ""
    if before in ("error: |-", "error: |") or re.match(
        r"thread .* panicked at .*:$", before
    ):  # TAP; Rust
        return line
    if found := _SUMMARY.match(line):
        return found[2]
    if found := _EXCEPTION.match(line):
        return found[1]
    if re.match(r"[\w.]+: ", line) and any(
        text.startswith('File "') for text in lines[max(number - 3, 0) : number]
    ):
        return line  # the end of a Python traceback, whatever the exception's name
    found = None if _RAISES.match(line) else _STATED.search(line)
    return found[0] if found else ""


def _is_pytest(line: str) -> bool:
    return line == "E" or line.startswith("E  ")


def _detail(lines: list[str], number: int) -> str:
    """The compiler's label below an error, or the line of Python above it."""
    if lines[number].startswith("error"):
        return next((line for line in lines[number : number + 10] if _LABEL.match(line)), "")
    above = [line for line in lines[max(number - 4, 0) : number] if re.search(r"\w", line)]
    in_python = _is_pytest(lines[number]) or any(line.startswith('File "') for line in above[-2:-1])
    code = above[-1].lstrip("> ") if above and in_python else ""
    return "" if _RAISES.match(code) else code


def errors_in(output: str) -> list[str]:
    """For a command that is known to have failed: its stated errors, or else its last complaint."""
    lines = [line for line in lines_in(output) if not _CLOSING.match(line)]
    return (
        stated_errors(output)
        or [line for line in lines if _COMPLAINT.search(line)][-1:]
        or lines[-1:]
    )


def patterns_of(trigger: str) -> list[Pattern]:
    """What to look for, given a record's `trigger`: a message, or a whole pasted output. Vague text gives nothing."""
    for texts in (stated_errors(trigger), [trigger], errors_in(trigger)):
        patterns = [
            tuple(filter(str.strip, map(normalise_error, lines_in(text)))) for text in texts
        ]
        if specific := [
            pattern for pattern in patterns if is_specific(pattern) and len(pattern) <= 3
        ]:
            return specific
    return []


def vague_triggers(triggers: list[str]) -> list[str]:
    """A note for whoever is writing them down, if one of them would never match."""
    if all(map(patterns_of, triggers)):
        return []
    return [
        "the trigger says too little to be recalled when a command fails; give more of the error's own words"
    ]


def signature(output: str) -> str:
    """The same for two outputs whose first error is the same."""
    first = next(iter(errors_in(output)), "")
    return short_digest("".join(map(normalise_error, first.split("\n"))), 8)


def comparable_output(output: str) -> str:
    """A command's output in the form of the patterns of `patterns_of`."""
    # A traceback quotes code that would raise other errors.
    lines = [line for line in lines_in(output) if not _RAISES.match(line)]
    return "\n".join(map(normalise_error, lines))
