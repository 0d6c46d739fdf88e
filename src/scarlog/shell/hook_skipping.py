"""What git's own command line says about its hooks: `--no-verify`, `core.hooksPath` and aliases."""

from __future__ import annotations

import re
from itertools import pairwise

TYPE_CHECKING = False  # a hook imports this module for calls without a command too
if TYPE_CHECKING:
    from scarlog.shell.command import Command

HOOKS_PATH = "core.hookspath"  # git ignores the case of such a name
HOOK_NAMES = ("pre-commit", "commit-msg")
COMMITTING = ("commit", "merge", "pull")  # the subcommands that run one of those
# An alias cannot take the name of one of git's own commands, so these need no look-up.
_OTHER_SUBCOMMANDS_TEXT = """
add am apply bisect blame branch cat-file check-ignore checkout cherry-pick clean clone describe
diff fetch for-each-ref format-patch grep help init log ls-files ls-remote ls-tree merge-base push
rebase reflog remote reset restore rev-list rev-parse revert shortlog show show-ref stash status
submodule switch symbolic-ref tag worktree
"""
OTHER_SUBCOMMANDS = frozenset(_OTHER_SUBCOMMANDS_TEXT.split())

_SHORTEST_NO_VERIFY = "--no-veri"  # any shorter could be `--no-verbose`
_COMMIT_LETTERS_WITH_VALUE = "mFCct"
_COMMIT_LETTERS_WITH_OPTIONAL_VALUE = "uS"  # it has to be in the same word
_OPTIONS_WITH_VALUE = (
    *("--message", "--file", "--author", "--date", "--reuse-message", "--reedit-message"),
    *("--fixup", "--squash", "--template", "--cleanup", "--trailer", "--pathspec-from-file"),
)
_MAKE_NO_COMMIT = (
    *("--dry-run", "--short", "--porcelain", "--long", "--help", "-h"),
    *("--abort", "--quit", "--no-commit", "--ff-only"),
)
_CONFIG_OPTIONS_WITH_VALUE = ("--type", "--comment", "--value", "--default", "-f", "--file")
_CONFIG_READERS = ("--get", "--list", "-l", "--blob")


def _commit_options(arguments: list[str]) -> list[str]:
    """One for each letter of a word like `-nm`, without values and paths."""
    options = []
    is_value = False
    for word in arguments:
        if is_value:
            is_value = False
        elif word == "--":
            break
        elif word.startswith("--"):
            options.append(word)
            is_value = any(name.startswith(word) for name in _OPTIONS_WITH_VALUE)
        elif word.startswith("-"):
            for count, letter in enumerate(word[1:], 2):
                options.append(f"-{letter}")
                if letter in _COMMIT_LETTERS_WITH_VALUE + _COMMIT_LETTERS_WITH_OPTIONAL_VALUE:
                    is_value = letter in _COMMIT_LETTERS_WITH_VALUE and count == len(word)
                    break
    return options


def makes_commit(git_arguments: list[str]) -> bool:
    """Whether git would run a commit hook for this subcommand and its arguments."""
    if not git_arguments or git_arguments[0] not in COMMITTING:
        return False
    options = _commit_options(git_arguments[1:])
    if git_arguments[0] == "pull" and {"--rebase", "-r"}.intersection(options):
        return False
    return not any(option in _MAKE_NO_COMMIT for option in options)


def no_verify_option(git_arguments: list[str]) -> str | None:
    """The option that skips the hooks of a commit, unless a later `--verify` undoes it."""
    is_commit = git_arguments[0] == "commit"  # to `merge`, `-n` is `--no-stat`
    found = None
    for option in _commit_options(git_arguments[1:]):
        is_short_form = option.startswith(_SHORTEST_NO_VERIFY) and "--no-verify".startswith(option)
        if option == "--no-verify" or (is_commit and (option == "-n" or is_short_form)):
            found = option
        elif option.startswith("--veri") and "--verify".startswith(option):
            found = None
    return found


def settings_for_one_run(command: Command) -> dict[str, str]:
    """What `-c`, `--config-env` and the environment set, by names in lower case."""
    variables = command.variables
    pairs = []
    for name, key in variables.items():
        if name.startswith("GIT_CONFIG_KEY_") and "GIT_CONFIG_COUNT" in variables:
            pairs.append((key, variables.get(name.replace("KEY", "VALUE"), "")))
    quoted = variables.get("GIT_CONFIG_PARAMETERS", "")
    pairs += re.findall(r"'([^'=]+)(?:'='|=)([^']*)'", quoted) if quoted else []
    options = command.git_options
    for previous, word in zip(["", *options], options, strict=False):
        key, _, value = word.removeprefix("--config-env=").partition("=")
        if previous == "-c":
            pairs.append((key, value))
        elif previous == "--config-env" or word.startswith("--config-env="):
            pairs.append((key, variables.get(value, f"${value}")))
    return {key.lower(): value for key, value in pairs}


def setting_stored(command: Command) -> tuple[str, str | None] | None:
    """The name that `git config` changes, in lower case, and its new value if it has one."""
    if command.git_subcommand != "config":
        return None
    operands: list[str] = []
    removes = False
    for previous, word in pairwise(command.git_arguments):
        is_other_file = previous in ("-f", "--file") and not word.endswith(".git/config")
        if is_other_file or word.startswith(_CONFIG_READERS):
            return None
        if word.startswith("--unset") or (word == "unset" and not operands):
            removes = True
        elif not word.startswith("-") and previous not in _CONFIG_OPTIONS_WITH_VALUE:
            operands.append(word)
    if operands[:1] == ["set"]:
        del operands[0]
    if removes and operands:
        return operands[0].lower(), None
    if len(operands) > 1:
        return operands[0].lower(), operands[1]
    return None
