"""Which parts of a command are data: text that it only prints, edits, looks for or sends.

A word of an unknown program is not data, since that may run it, as `ssh` and `psql -c` do.
"""

import re

from scarlog.shell.command import SCRIPT_FIRST, SEARCHERS, Command, is_assignment

Span = tuple[int, int]

_TAKE_ONLY_DATA_TEXT = """
echo printf scarlog which type man tldr help command alias test [ [[ case expr tr sd logger say
notify-send pgrep
"""
_TAKE_ONLY_DATA = frozenset(_TAKE_ONLY_DATA_TEXT.split())
# To these, a word with a space in it is a message, a prompt, a query or a value.
_TAKE_SENTENCES_TEXT = """
git gh glab hg jj svn cz jira curl wget http https xh mail mailx claude codex gemini copilot
opencode llm ollama changeset towncrier fd read for local readonly declare
"""
_TAKE_SENTENCES = frozenset(_TAKE_SENTENCES_TEXT.split())
_READ_DATA_TEXT = """
cat tee patch sed awk gawk jq yq wc head tail sort uniq cut diff base64 pbcopy xclip sendmail
apply_patch ed Set-Content Add-Content Out-File New-Item Set-Clipboard
"""
_READ_DATA = frozenset(_READ_DATA_TEXT.split()) | _TAKE_ONLY_DATA | _TAKE_SENTENCES | {*SEARCHERS}

# The options whose value is data, for any program and for some.
_DATA_OPTIONS = (
    *("--message", "--body", "--title", "--subject", "--notes", "--description", "--comment"),
    *("--text", "--prompt", "--reason", "--summary", "--grep", "--testNamePattern"),
)
_CURL_OPTIONS = ("-d", "-F", "--data", "--data-raw", "--data-binary", "--data-urlencode", "--json")
_GH_OPTIONS = ("-b", "-f", "-F", "-q", "-S", "--field", "--raw-field", "--jq", "--search")
_OWN_DATA_OPTIONS = {
    "git commit": ("-m", "-am", "-qm", "-qam", "-sm", "--trailer"),
    **dict.fromkeys(("git tag", "git merge", "git stash", "git notes"), ("-m",)),
    **dict.fromkeys(("git log", "git show", "git diff"), ("-S", "-G")),
    "gh pr": ("-b", "-t", "-S", "--search"),
    "gh issue": ("-b", "-t", "-S", "--search"),
    "gh api": _GH_OPTIONS,
    "curl": _CURL_OPTIONS,
    "wget": ("--post-data", "--body-data"),
    "find": ("-name", "-iname", "-regex", "-printf"),
    "pytest": ("-k",),
    **dict.fromkeys(("jest", "vitest"), ("-t",)),
    **dict.fromkeys(("npm version", "yarn version"), ("-m",)),
}
_GIT_RUNS_ITS_WORDS = ("rebase", "bisect", "submodule", "filter-branch", "difftool")
_GH_RUNS_ITS_WORDS = ("codespace", "cs")

_INTERPRETERS = ("python", "pypy", "node", "bun", "deno", "tsx", "ruby", "perl", "php")
_CODE_OPTION = r"-[a-zA-Z0-9]*[ceErp]|--eval|--print|eval"
_LITERAL_OR_COMMENT = (
    r'(?s)""".*?(?:"""|\Z)'
    r"|'''.*?(?:'''|\Z)"
    r'|"(?:\\.|[^"\\\n])*"?'
    r"|'(?:\\.|[^'\\\n])*'?"
    r"|`[^`]*`?"
    r"|(?<!\S)(?:#|//)[^\n]*"
)
# A call that starts a program, or hands text to a database.
_RUNS_TEXT = r"(?i)subprocess|system|popen|spawn|exec|query|sql|\b(?:run|sh|qx|eval)\b|%x"
_AWK_RUNS_TEXT = r'system *\(|\| *(?:"|getline)'


def data_in_words(command: Command) -> dict[int, list[Span]]:
    """The spans of data in each word that has any, by the word's position."""
    if not command.program:  # it only sets variables of the shell
        return {position: _sentence(word) for position, word in enumerate(command.words)}
    tool = command.behind_runner
    first = len(command.words) - len(tool.arguments)
    options = _data_options(tool)
    files = set(tool.files_after_script) if tool.program in SCRIPT_FIRST else set()
    spans = {}
    for index in range(len(tool.git_options), len(tool.arguments)):
        word = tool.arguments[index]
        previous = tool.arguments[index - 1] if index else ""
        found = _option_value(options, previous, word)
        if not found and word not in files:
            found = _data_in_argument(tool, previous, word)
        spans[first + index] = found
    return spans


def data_in_input(command: Command) -> list[Span]:
    """The same for its here-document, or the text that is piped to it."""
    tool = command.behind_runner
    if tool.program in _READ_DATA:
        return _whole(command.stdin)
    if tool.program.startswith(_INTERPRETERS) and (not tool.operands or "-" in tool.arguments):
        return _literals(tool.program, command.stdin)
    return []


def takes_only_data(command: Command) -> bool:
    """Then its own options cannot be told from its data."""
    return command.program in _TAKE_ONLY_DATA


def _whole(word: str) -> list[Span]:
    return [(0, len(word))]


def _data_options(command: Command) -> tuple[str, ...]:
    subcommand = command.git_subcommand or "".join(command.operands[:1])
    program = command.program
    if program.startswith("python") and command.arguments[:1] == ["-m"]:
        program = subcommand
    own = _OWN_DATA_OPTIONS.get(f"{program} {subcommand}") or _OWN_DATA_OPTIONS.get(program, ())
    return _DATA_OPTIONS + own


def _option_value(options: tuple[str, ...], previous: str, word: str) -> list[Span]:
    if previous in options:
        return _whole(word)
    name, equals, _ = word.partition("=")
    if equals and name in options:
        return [(len(name) + 1, len(word))]
    if word[:2] in options and len(word) > 2:  # as in `-S--force`
        return [(2, len(word))]
    return []


def looks_like_option(word: str) -> bool:
    return word.startswith("-") and " " not in word


def _data_in_argument(command: Command, previous: str, word: str) -> list[Span]:
    program = command.program
    is_option = looks_like_option(word)
    if program in _TAKE_ONLY_DATA:
        return _whole(word)
    if program in SEARCHERS or command.git_subcommand == "grep":
        return _whole(word) if not is_option or previous in ("-e", "--") else []
    if program in ("sed", "jq", "yq"):
        return _whole(word) if not is_option or word.startswith("--expression=") else []
    if program in ("awk", "gawk"):
        return [] if is_option or re.search(_AWK_RUNS_TEXT, word) else _whole(word)
    if program.startswith(_INTERPRETERS) and re.fullmatch(_CODE_OPTION, previous):
        is_filter = program == "perl" and word.startswith(("s/", "s|", "s#", "s{", "print"))
        return _whole(word) if is_filter else _literals(program, word)
    if program in _TAKE_SENTENCES and not _runs_its_words(command):
        return _sentence(word)
    return []


def _runs_its_words(command: Command) -> bool:
    if command.program == "gh":
        return "".join(command.operands[:1]) in _GH_RUNS_ITS_WORDS
    return command.git_subcommand in _GIT_RUNS_ITS_WORDS


def _sentence(word: str) -> list[Span]:
    """The word if it has a space, without a leading `NAME=` or `--option=`."""
    if not re.search(r"\s", word):
        return []
    name, equals, _ = word.partition("=")
    has_name = is_assignment(word) or (equals and re.fullmatch(r"--[\w-]+", name))
    return [(len(name) + 1 if has_name else 0, len(word))]


def _literals(interpreter: str, code: str) -> list[Span]:
    """The strings and comments of code that can only print or store them.

    A string of one word, such as a path, is what the code acts on, unless it is an option.
    """
    found = list(re.finditer(_LITERAL_OR_COMMENT, code))
    if re.search(_RUNS_TEXT, re.sub(_LITERAL_OR_COMMENT, "", code)):
        return []
    if interpreter in ("ruby", "perl", "php"):  # their backticks run a command
        found = [literal for literal in found if not literal[0].startswith("`")]
    return [literal.span() for literal in found if re.search(r"\s|^\W-", literal[0])]
