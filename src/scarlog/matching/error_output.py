"""Picking the errors out of a command's output, and telling whether a known one is among them."""

import re

from scarlog.base.digests import short_digest
from scarlog.matching.error_signature import COLOUR, distinctive_words, is_specific, normalise_error

ErrorPattern = tuple[str, ...]  # normalised lines, all of which have to come again

_LONGEST_LINE = 300
_LINES_AT_EACH_END = 1000
_MOST_ERRORS = 3
_MOST_PATTERN_LINES = 3
_SIGNATURE_BYTES = 8

# How many lines around an error are searched.
_PYTEST_BLOCK_LINES = 30
_RUSTC_LABEL_LINES = 10
_TRACEBACK_FRAME_LINES = 3
_PYTHON_CODE_LINES = 4

_EXCEPTION = re.compile(
    r"(?:Uncaught |Caused by: )?"
    r"((?:[\w$]+\.)*[\w$]*(?:Error|Exception)"  # its name
    r"(?: \[\w+\])?"  # Node's error code
    r"(?::.*)?)$"  # its message
)
_STATED_ERROR = re.compile(
    r"(?:^|(?<=[:\]] )|(?<= - ))"  # at the start, or after a place or a log's prefix
    r"(?:(?:fatal )?error(?:\[\w+\]| [A-Z]+\d+)?|fatal|panic|ERROR|FATAL): .+"
    r"|undefined reference to .+"  # the linker
    r"|(?<=\*\*\* )(?!\[)\w.+"  # make, except for its `*** [target] Error 1`
    r"|(?:^|(?<= ))\S+: (?:(?:command )?not found|No such file or directory)$"  # the shell
)
# What a tool says after any failure.
_GENERIC_ERROR = re.compile(
    r"(?i)error: (?:could not compile|aborting due to|ld returned|linker command|test failed|"
    r"\d+ targets? failed|process didn't exit|'test failed'|command failed with exit)"
    r"|Waiting for unfinished|Deleting (?:interm|file)"
)
# The line that names a failed test. Each alternative has one group, for the name.
_TEST_HEADING = re.compile(
    r"_{3,} (.+?) _{3,}$"  # pytest
    r"|not ok \d+ - (.+)"  # TAP
    r"|[✖●] (.+?)(?: \([\d.]+m?s\))?$"  # Node and Jest
    r"|---- (\S+) stdout"  # cargo
    r"|FAIL: (\w+)"  # unittest
)
_PYTEST_SUMMARY = re.compile(
    r"(?:FAILED|ERROR) \S*?(?:::(?P<test>\S+))? - (?P<message>.+?)(?:\S*\.\.\.)?$"
)
_RUSTC_LABEL = re.compile(r"\|[\s|_-]*\^+[ -]*\w")  # the note under the code
_ERROR_WORDS = re.compile(
    r"(?i)error|fail|can ?not|can't|could not|unable|refused|denied|invalid|missing|no such|not "
)
_CLOSING_LINE = re.compile(
    r"Exit code \d+$"
    r"|g?make(?:\[\d+\])?: "
    r"|[\W\d]*$"  # no letters
    r"|[= ]*\d+ (?:failed|passed)"
    r"|npm (?:ERR!|error) A comp"  # "A complete log of this run can be found in"
)
_RAISE_STATEMENT = re.compile(r"(?:>\s*|\d+\s*\|\s*)?(?:raise|throw|with pytest\.raises)\b")
# After these, the message is on the next line.
_TAP_ERROR_KEYS = ("error: |-", "error: |")
_RUST_PANIC = r"thread .* panicked at .*:$"
# Words with no sign of a message or a name in them: no colon, quote, digit or inner capital.
_PLAIN_WORDS = r"(?:[A-Z]?[a-z]+\b[ ,.!]*)+"
# The ways in which a sentence about a bug quotes its error.
_QUOTED = r"`([^`]+)`|\"([^\"]+)\"|“([^”]+)”"
_EXCEPTION_IN_SENTENCE = r"(?<= )\w+(?:Error|Exception): .+"
_ERROR_CODE = r"\bE[A-Z]{7,}\b"  # ECONNREFUSED


def lines_in(output: str) -> list[str]:
    """The lines without colour or indent.

    A long line is cut between words, and a long output in the middle.
    """
    lines = COLOUR.sub("", output).splitlines()
    del lines[_LINES_AT_EACH_END:-_LINES_AT_EACH_END]
    return [_shortened(line.strip()) for line in lines]


def _shortened(line: str) -> str:
    if len(line) <= _LONGEST_LINE:
        return line
    return line[:_LONGEST_LINE].rsplit(" ", 1)[0]


def stated_errors(output: str) -> list[str]:
    """The first few errors that a known tool states.

    One that says too little comes with its code or its test's name.
    """
    lines = lines_in(output)
    test_name = ""
    errors: dict[ErrorPattern, str] = {}
    for index, line in enumerate(lines):
        if heading := _TEST_HEADING.match(line):
            test_name = heading[heading.lastindex or 0]
        elif summary := _PYTEST_SUMMARY.match(line):
            if errors:  # the summary repeats them
                continue
            test_name = summary["test"] or ""
        message = _message_at(lines, index)
        if not message:
            continue
        parts = [message]
        for context in (_code_near(lines, index), test_name):
            if context and not is_specific(_normalised(parts)):
                parts.append(context)
        errors.setdefault(_normalised(parts), "\n".join(parts))
        if len(errors) == _MOST_ERRORS:
            break
    return list(errors.values())


def _normalised(lines: list[str]) -> ErrorPattern:
    return tuple(map(normalise_error, lines))


def _message_at(lines: list[str], index: int) -> str:
    """The error that this line states, or nothing."""
    line = lines[index]
    previous = lines[index - 1] if index else ""
    if _is_pytest_error(line):
        if _is_pytest_error(previous):
            return ""
        return _pytest_message(lines[index : index + _PYTEST_BLOCK_LINES])
    if line in _TAP_ERROR_KEYS or _GENERIC_ERROR.search(line):
        return ""
    if previous in _TAP_ERROR_KEYS or re.match(_RUST_PANIC, previous):
        return line
    if summary := _PYTEST_SUMMARY.match(line):
        return summary["message"]
    if exception := _EXCEPTION.match(line):
        return exception[1]
    if _ends_python_traceback(lines, index):
        return line
    if _RAISE_STATEMENT.match(line):
        return ""
    stated = _STATED_ERROR.search(line)
    return stated[0] if stated else ""


def _is_pytest_error(line: str) -> bool:
    return line == "E" or line.startswith("E  ")


def _pytest_message(lines: list[str]) -> str:
    """The exception in the block of `E` lines that these start with, or else its first line."""
    for line in lines:
        if not _is_pytest_error(line):
            break
        text = line.removeprefix("E").strip()
        if _EXCEPTION.match(text):
            return text
    return lines[0].removeprefix("E").strip()


def _ends_python_traceback(lines: list[str], index: int) -> bool:
    """Whether the line is `Name: message` just below a frame, whatever the exception's name."""
    if not re.match(r"[\w.]+: ", lines[index]):
        return False
    return any(map(_is_python_frame, _lines_above(lines, index, _TRACEBACK_FRAME_LINES)))


def _is_python_frame(line: str) -> bool:
    return line.startswith('File "')


def _lines_above(lines: list[str], index: int, count: int) -> list[str]:
    return lines[max(index - count, 0) : index]


def _code_near(lines: list[str], index: int) -> str:
    """The compiler's label below an error, or the line of Python above it."""
    if not lines[index].startswith("error"):
        return _python_code_above(lines, index)
    for line in lines[index : index + _RUSTC_LABEL_LINES]:
        if _RUSTC_LABEL.match(line):
            return line
    return ""


def _python_code_above(lines: list[str], index: int) -> str:
    nearby = _lines_above(lines, index, _PYTHON_CODE_LINES)
    above = [line for line in nearby if re.search(r"\w", line)]  # without `^^^^` markers
    if not above:
        return ""
    follows_frame = len(above) > 1 and _is_python_frame(above[-2])
    if not follows_frame and not _is_pytest_error(lines[index]):
        return ""
    code = above[-1].lstrip("> ")
    return "" if _RAISE_STATEMENT.match(code) else code


def errors_in(output: str) -> list[str]:
    """The errors of a command that is known to have failed.

    If it states none, its last line with a word such as "cannot" counts, or else its last line.
    """
    if stated := stated_errors(output):
        return stated
    lines = [line for line in lines_in(output) if not _CLOSING_LINE.match(line)]
    for line in reversed(lines):
        if _ERROR_WORDS.search(line):
            return [line]
    return lines[-1:]


def patterns_of(trigger: str) -> list[ErrorPattern]:
    """What to look for, given a record's `trigger`.

    That is a message, a whole pasted output, or a sentence that may quote a message. Vague text
    gives nothing.
    """
    if patterns := _specific_patterns(stated_errors(trigger)):
        return patterns
    patterns = _specific_patterns([trigger]) or _specific_patterns(errors_in(trigger))
    if "\n" not in trigger.strip():
        patterns += _specific_patterns(_errors_quoted_in(trigger))
    return list(dict.fromkeys(patterns))


def _errors_quoted_in(sentence: str) -> list[str]:
    """A sentence also quotes commands and names, which show in outputs that are not this error."""
    errors = []
    for found in re.finditer(_QUOTED, sentence):
        text = found[found.lastindex or 0]
        is_message = " " in text and (stated_errors(text) or _is_worded_as_error(text))
        if is_message or re.search(_ERROR_CODE, text):
            errors.append(text)
    return errors or re.findall(_EXCEPTION_IN_SENTENCE, sentence)


def _is_worded_as_error(text: str) -> bool:
    """Flags are left out, or the command `pytest --maxfail 1` would be."""
    words = [word for word in text.split() if not word.startswith("-")]
    return bool(_ERROR_WORDS.search(" ".join(words)))


def _specific_patterns(texts: list[str]) -> list[ErrorPattern]:
    patterns = []
    for text in texts:
        pattern = tuple(line for line in _normalised(lines_in(text)) if line.strip())
        if len(pattern) > _MOST_PATTERN_LINES or not is_specific(pattern):
            continue
        if not _names_only_a_topic(text, pattern):
            patterns.append(pattern)
    return patterns


def _names_only_a_topic(text: str, pattern: ErrorPattern) -> bool:
    """As "database error" does. One long word is enough only where it is a name or a code."""
    return len(distinctive_words(pattern)) == 1 and bool(re.fullmatch(_PLAIN_WORDS, text.strip()))


def vague_trigger_notes(triggers: list[str]) -> list[str]:
    """A note for whoever is writing them down, if one of them would never match."""
    if all(map(patterns_of, triggers)):
        return []
    return [
        "the trigger says too little to be recalled when a command fails; "
        "give more of the error's own words"
    ]


def signature(output: str) -> str:
    """The same for two outputs whose first error is the same."""
    errors = errors_in(output)
    first = errors[0] if errors else ""
    return short_digest("".join(_normalised(first.split("\n"))), _SIGNATURE_BYTES)


def comparable_output(output: str) -> str:
    """A command's output in the form of the patterns of `patterns_of`."""
    # A traceback quotes code that would raise other errors.
    lines = [line for line in lines_in(output) if not _RAISE_STATEMENT.match(line)]
    return "\n".join(_normalised(lines))
