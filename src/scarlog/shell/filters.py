"""What `grep`, `cut`, `sed`, `awk` and `jq` would leave of some lines, in their simple uses.

This tells a view of names from a view of values. Any other command, option or script is taken to
leave the lines as they are.
"""

import re

from scarlog.base.timed_regex import TooSlow, find_all
from scarlog.shell.command import Command

_GREP_LETTERS = frozenset("EFPGvoiwxnhHrRsIa")  # those that take no value
_POSIX_CLASSES = {
    "[:alpha:]": "A-Za-z",
    "[:alnum:]": "A-Za-z0-9",
    "[:upper:]": "A-Z",
    "[:lower:]": "a-z",
    "[:digit:]": "0-9",
    "[:space:]": r"\s",
    "[:blank:]": r" \t",
}
_SPECIAL_WITH_BACKSLASH = "(){}|+?"  # in a basic regex
_SED_SUBSTITUTION = r"s([/|#,:@])((?:\\.|(?!\1).)*+)\1((?:\\.|(?!\1).)*+)\1([gp]*)"
_SED_SELECTION = r"/((?:\\.|[^/])*+)/([dp])"
_AWK_FIRST_FIELD = r"""[^{}]*\{\s*print\s*\(?\$1(?:\s*,?\s*"[^"]*")?\)?\s*;?\s*\}\s*"""
_JQ_NAMES = r"(?:[.\w\[\]]+\s*\|\s*)?(?:keys(?:_unsorted)?(?:\[\])?|length|type|has\(.*\))"


class _NotUnderstood(Exception):
    pass


def filtered(pipeline: list[Command], lines: list[str]) -> list[str]:
    for command in pipeline:
        apply = _FILTERS.get(command.program)
        try:
            lines = apply(command, lines) if apply else lines
        except (_NotUnderstood, TooSlow, re.error, ValueError, IndexError, OverflowError):
            continue
    return lines


def matching_lines(pattern: str, lines: list[str]) -> list[str]:
    """In any case. All of them, if the regex cannot be run."""
    try:
        return _selected(pattern, lines, re.IGNORECASE)
    except (TooSlow, re.error, OverflowError):
        return lines


def _selected(regex: str, lines: list[str], flags: int = 0, invert: bool = False) -> list[str]:
    hits = {index for index, _ in find_all(regex, lines, flags)}
    return [line for index, line in enumerate(lines) if (index in hits) != invert]


def _read_arguments(
    command: Command, with_value: str
) -> tuple[str, dict[str, list[str]], list[str]]:
    """Its short options without a value, the values of the others, and its operands."""
    letters = ""
    values: dict[str, list[str]] = {letter: [] for letter in with_value}
    operands = []
    words = iter(command.arguments)
    for word in words:
        if word.startswith("--"):
            if not word.startswith(("--color", "--include=", "--exclude=")):
                raise _NotUnderstood
        elif not word.startswith("-"):
            operands.append(word)
        else:
            for position, letter in enumerate(word[1:], start=2):
                if letter in with_value:
                    values[letter].append(word[position:] or next(words, ""))
                    break
                letters += letter
    return letters, values, operands


def _python_regex(pattern: str, is_extended: bool) -> str:
    for posix_class, characters in _POSIX_CLASSES.items():
        pattern = pattern.replace(posix_class, characters)
    if "[[" in pattern:
        raise _NotUnderstood
    pattern = pattern.replace(r"\<", r"\b").replace(r"\>", r"\b")
    if is_extended:
        return pattern
    parts = []
    for token in re.findall(r"\\?.", pattern):
        if token[-1] not in _SPECIAL_WITH_BACKSLASH:
            parts.append(token)
        elif len(token) == 1:
            parts.append(f"\\{token}")
        else:
            parts.append(token[-1])
    return "".join(parts)


def _grep(command: Command, lines: list[str]) -> list[str]:
    letters, values, operands = _read_arguments(command, with_value="em")
    if not _GREP_LETTERS.issuperset(letters) or (command.program == "rg" and "r" in letters):
        raise _NotUnderstood
    patterns = values["e"] or [operands[0]]
    if "F" in letters:
        patterns = list(map(re.escape, patterns))
    is_extended = command.program != "grep" or not set(letters).isdisjoint("EFP")
    regex = "|".join(f"(?:{_python_regex(pattern, is_extended)})" for pattern in patterns)
    if "x" in letters:
        regex = f"^(?:{regex})$"
    elif "w" in letters:
        regex = rf"(?<!\w)(?:{regex})(?!\w)"
    flags = re.IGNORECASE if "i" in letters else 0
    if "o" in letters and "v" not in letters:
        return [match[0] for _, match in find_all(regex, lines, flags)]
    return _selected(regex, lines, flags, invert="v" in letters)


def _cut(command: Command, lines: list[str]) -> list[str]:
    letters, values, _ = _read_arguments(command, with_value="df")
    if letters.strip("s") or values["f"] != ["1"]:
        raise _NotUnderstood
    delimiter = values["d"][0]
    return [line.partition(delimiter)[0] for line in lines if delimiter in line or not letters]


def _sed(command: Command, lines: list[str]) -> list[str]:
    letters, values, operands = _read_arguments(command, with_value="e")
    if letters.strip("nEr"):
        raise _NotUnderstood
    is_extended = "E" in letters or "r" in letters
    script = ";".join(values["e"] or [operands[0]])
    printed: list[str] = []
    while script := script.lstrip("; \n"):
        if step := re.match(_SED_SUBSTITUTION, script):
            regex = _python_regex(step[2], is_extended)
            changed = _selected(regex, lines)
            lines = _substituted(regex, step[3], lines, everywhere="g" in step[4])
            if "p" in step[4]:
                printed += _substituted(regex, step[3], changed, everywhere="g" in step[4])
        elif step := re.match(_SED_SELECTION, script):
            regex = _python_regex(step[1], is_extended)
            if step[2] == "p":
                printed += _selected(regex, lines)
            else:
                lines = _selected(regex, lines, invert=True)
        else:
            raise _NotUnderstood
        script = script[step.end() :]
    return printed if "n" in letters else printed + lines


def _substituted(regex: str, replacement: str, lines: list[str], everywhere: bool) -> list[str]:
    """The regex has been run on these lines under a timer already."""
    template = re.sub(r"(?<!\\)&|\\0", r"\\g<0>", replacement)
    return [re.sub(regex, template, line, count=0 if everywhere else 1) for line in lines]


def _awk(command: Command, lines: list[str]) -> list[str]:
    letters, values, operands = _read_arguments(command, with_value="F")
    if letters or not re.fullmatch(_AWK_FIRST_FIELD, operands[0]):
        raise _NotUnderstood
    delimiter = values["F"][0] if values["F"] else " "
    return [line.strip().partition(delimiter)[0] for line in lines]


def _jq(command: Command, lines: list[str]) -> list[str]:
    return [] if re.fullmatch(_JQ_NAMES, command.operands[0].strip()) else lines


_FILTERS = {
    **dict.fromkeys(("grep", "egrep", "rg"), _grep),
    **dict.fromkeys(("awk", "gawk"), _awk),
    **dict.fromkeys(("jq", "yq"), _jq),
    "cut": _cut,
    "sed": _sed,
}
