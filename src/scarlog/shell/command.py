"""One simple shell command, and what its words show: the real program, and the files it changes."""

from __future__ import annotations

import os
from itertools import pairwise

from scarlog.base.system_text import to_system

POSIX = "posix"
POWERSHELL = "powershell"

SEARCHERS = ("grep", "egrep", "fgrep", "rg", "ag", "ack")

_KEYWORDS = {"if", "then", "else", "elif", "do", "while", "until", "!", "{"}
# Programs that run the rest of their words, with those of their options that take a value.
_WRAPPERS = {
    "sudo": ("-u", "-g", "-h", "-p", "-C", "-D", "--user"),
    "env": ("-u", "-C", "--unset", "--chdir"),
    "timeout": ("-s", "-k", "--signal"),
    "xargs": ("-I", "-n", "-P", "-L", "-d", "-s", "-a", "-E"),
    "nice": ("-n",),
    "watch": ("-n",),
    "doas": ("-u",),
    "stdbuf": ("-i", "-o", "-e"),
    **dict.fromkeys(("command", "builtin", "exec", "nohup", "setsid", "time"), ()),
    "wsl": ("-d", "-u", "--distribution", "--user", "--cd"),
}
# Programs that run a project's own tool. A rule can tell `uv run pytest` from `pytest`.
_RUNNERS = ("npx", "bunx", "pnpx", "uvx", "yarn", "pnpm")
_RUNNERS_WITH_VERB = ("uv", "poetry", "pipenv", "pdm", "hatch", "pipx", "bundle", "npm", "go")
_RUNNER_VERBS = ("run", "exec", "dlx", "tool")
_RUNNER_OPTIONS_WITH_VALUE = ("--with", "--python", "--project", "--from", "--extra", "--group")
_GIT_OPTIONS_WITH_VALUE = ("-C", "-c", "--git-dir", "--work-tree", "--namespace", "--config-env")
_WINDOWS_SYSTEM_FOLDERS = (":/program files", ":/windows")
_WINDOWS_ENDINGS = (".exe", ".cmd", ".bat")
_SYSTEM_FOLDERS = ("/bin", "/usr/bin", "/usr/local/bin", "/opt/homebrew/bin", "/sbin", "/usr/sbin")
_STANDARD_STREAMS = ("/dev/stdout", "/dev/stderr", "/dev/tty")

_COPY_THEIR_INPUT = ("tee", "Set-Content", "Add-Content", "Out-File", "New-Item")
_CHANGE_EVERY_OPERAND = ("rm", "unlink", "mv", "tee", "touch", "truncate", "shred")
_CHANGE_LAST_OPERAND = ("cp", "ln", "install")
_IN_PLACE_OPTIONS = ("-i", "-pi", "-Ei", "-ri", "-ni", "--in-place")

# These tables give the number of values that an option takes.
_SCRIPT_OPTIONS = {"-e": 1, "-f": 1}
_GREP_OPTIONS = _SCRIPT_OPTIONS | dict.fromkeys(
    ("-A", "-B", "-C", "-m", "-g", "-t", "--glob", "--type", "--exclude", "--exclude-dir"), 1
)
_JQ_OPTIONS = {"--arg": 2, "--argjson": 2}
_AWK_OPTIONS = _SCRIPT_OPTIONS | {"-F": 1, "-v": 1}
# Programs whose first operand is a script or a pattern, unless an option gives that.
SCRIPT_FIRST = {
    **dict.fromkeys(SEARCHERS, _GREP_OPTIONS),
    "jq": _JQ_OPTIONS,
    "yq": _JQ_OPTIONS,
    "awk": _AWK_OPTIONS,
    "gawk": _AWK_OPTIONS,
    "sed": _SCRIPT_OPTIONS,
    "perl": _SCRIPT_OPTIONS,
}


class Command:
    def __init__(self, shell: str = POSIX) -> None:
        # As the parser reads them.
        self.shell = shell
        self.words: list[str] = []  # without their quotes
        self.inputs: list[str] = []  # the files after `<`
        self.outputs: list[tuple[str, str]] = []  # such as `2>>`, and the file
        self.stdin = ""  # a here-document, or what `echo` pipes in
        self.operator = ""  # the one that follows the command
        self.substitutions: list[Command] = []  # what its `$(...)` and backticks run
        self.nested_words: set[int] = set()  # positions of words that hold other commands
        self.has_expansion = False  # a `$` outside single quotes
        self.cwd = ""
        self.variables: dict[str, str] = {}  # what the command line puts in its environment

        # For PowerShell. Where a POSIX program does a cmdlet's job, `words` are that program's.
        self.cmdlet_spellings: list[list[str]] = []  # as typed, and with its names in full
        self.data_values: set[str] = set()  # the words in those that it only prints or sends
        self.is_assigned = False  # its output goes to a variable

        # As `unwrap` works them out.
        self.starts: list[int] = []  # the position of each wrapper, and last of the real program
        self.program = ""
        self.arguments: list[str] = []
        self.operands: list[str] = []  # the arguments that are not options

    def unwrap(self) -> None:
        """Find the real program behind `VAR=1`, `sudo`, `env` and their like."""
        position = 0
        while position < len(self.words):
            word = self.words[position]
            if word in _KEYWORDS:
                position += 1
                continue
            self.starts.append(position)
            if is_assignment(word):
                position += 1
                continue
            wrapped = _wrapped_position(self.words, position)
            if wrapped is None:
                self.program = self._program_name(word)
                self.arguments = self.words[position + 1 :]
                break
            position = wrapped
        self.operands = [word for word in self.arguments if not word.startswith("-")]

    def _program_name(self, word: str) -> str:
        """Windows finds `git.exe` by `git`, and in any case."""
        name = os.path.basename(self._with_slashes(word))
        if name.lower().endswith(_WINDOWS_ENDINGS):
            return name.lower().rpartition(".")[0]
        is_cmdlet = "-" in name
        return name.lower() if self.shell == POWERSHELL and not is_cmdlet else name

    def _with_slashes(self, path: str) -> str:
        return path.replace("\\", "/") if self.shell == POWERSHELL else path

    @property
    def behind_runner(self) -> Command:
        """`python x.py` for `uv run python x.py`. Itself, if it is no such runner."""
        start = skip_options(self.arguments, _RUNNER_OPTIONS_WITH_VALUE)
        first = start
        while start < len(self.arguments) and self.arguments[start] in _RUNNER_VERBS:
            start = skip_options(self.arguments, _RUNNER_OPTIONS_WITH_VALUE, start + 1)
        has_verb = start > first
        if self.program not in _RUNNERS and not (has_verb and self.program in _RUNNERS_WITH_VERB):
            return self
        inner = Command(self.shell)
        inner.words = self.arguments[start:]
        inner.stdin = self.stdin
        inner.cwd = self.cwd
        inner.unwrap()
        return inner

    @property
    def first_argument(self) -> int:
        """The position among the words at which the arguments start."""
        return len(self.words) - len(self.arguments)

    @property
    def is_piped(self) -> bool:
        return self.operator in ("|", "|&")

    @property
    def is_redirected(self) -> bool:
        """Whether its standard output goes to a file or a variable."""
        for sign, file in self.outputs:
            if sign.startswith((">", "1", "&")) and file not in _STANDARD_STREAMS:
                return True
        return self.is_assigned

    @property
    def printed(self) -> str:
        """Its output, where the command line spells that out."""
        if self.program in ("echo", "printf"):
            text = " ".join(self.arguments[skip_options(self.arguments) :])
            return (text.replace("\\n", "\n") if self.shell == POSIX else text) + "\n"
        if self.program in _COPY_THEIR_INPUT or (self.program == "cat" and not self.operands):
            return self.stdin
        return ""

    @property
    def git_arguments(self) -> list[str]:
        """For git, its subcommand and what follows."""
        if self.program != "git":
            return []
        return self.arguments[skip_options(self.arguments, _GIT_OPTIONS_WITH_VALUE) :]

    @property
    def git_subcommand(self) -> str:
        arguments = self.git_arguments
        return arguments[0] if arguments else ""

    @property
    def git_options(self) -> list[str]:
        """For git, what stands before its subcommand."""
        if self.program != "git":
            return []
        return self.arguments[: len(self.arguments) - len(self.git_arguments)]

    @property
    def git_folder(self) -> str:
        """The folder that git works in, after each `-C`."""
        folder = self.cwd
        options = self.git_options
        for option, value in pairwise(options):
            if option == "-C":
                folder = self.locate(value, folder)
        return folder

    def has_option(self, *names: str, letters: str = "") -> bool:
        """Whether it has one of the named options, or one of the letters in a word like `-rq`."""
        for word in self.arguments:
            if word in names:
                return True
            is_short = word.startswith("-") and not word.startswith("--")
            if is_short and any(letter in word for letter in letters):
                return True
        return False

    def spellings(self) -> list[tuple[int, list[str]]]:
        """The command's words from each of its starts, with that start.

        `/usr/bin/git -C x push` is also `git -C x push` and `git push`.
        """
        spellings = [(start, self.words[start:]) for start in self.starts]
        if self.program:
            start = self.starts[-1]
            typed = self.words[start]
            if typed != self.program and _is_system_wide(self._with_slashes(typed)):
                spellings.append((start, [self.program, *self.arguments]))
        git_arguments = self.git_arguments
        if git_arguments and git_arguments != self.arguments:
            words = ["git", *git_arguments]
            spellings.append((len(self.words) - len(words), words))
        return spellings

    @property
    def targets(self) -> list[str]:
        """The files that it plainly changes, as typed."""
        files = [file for _, file in self.outputs if not file.startswith("/dev/")]
        if self.program in _CHANGE_EVERY_OPERAND:
            files += self.operands
        elif self.program in _CHANGE_LAST_OPERAND and len(self.operands) > 1:
            files.append(self.operands[-1])
        elif self.edits_in_place:
            files += self.files_after_script
        elif self.git_subcommand in ("rm", "mv"):
            files += self.git_arguments[1:]
        return files

    @property
    def files_after_script(self) -> list[str]:
        """The files of grep, sed and their like.

        The pattern is left out, though it may look like a file, as `process.env` does.
        """
        value_counts = SCRIPT_FIRST[self.program]
        operands = []
        position = 0
        while position < len(self.arguments):
            word = self.arguments[position]
            if word and not word.startswith("-"):
                operands.append(word)
            position += 1 + value_counts.get(word, 0)
        for option in _SCRIPT_OPTIONS:
            if option in value_counts and option in self.arguments:
                return operands
        return operands[1:]

    @property
    def edits_in_place(self) -> bool:
        if self.program not in ("sed", "perl"):
            return False
        return any(word.startswith(_IN_PLACE_OPTIONS) for word in self.arguments)

    def locate(self, word: str, folder: str | None = None) -> str:
        """The path that a word names, seen from the command's folder or from the given one."""
        if folder is None:
            is_redirection = word in self.inputs or any(word == file for _, file in self.outputs)
            folder = self.cwd if is_redirection else self.git_folder
        word = self._with_slashes(word)
        if word.startswith("$"):
            word = _with_known_folder(word, self.cwd)
        if os.name == "nt":
            word = _with_drive_letter(word)
        return os.path.normpath(os.path.join(folder, os.path.expanduser(to_system(word))))

    def expand(self, word: str) -> list[str]:
        """The absolute paths that a word names. A wildcard without a match stands for itself."""
        paths = []
        for choice in _brace_choices(word):
            path = self.locate(choice)
            if "*" in choice or "?" in choice:
                import glob

                paths += glob.glob(path) or [path]
            else:
                paths.append(path)
        return paths


def _is_system_wide(program: str) -> bool:
    folder = os.path.dirname(program)
    if not folder or folder in _SYSTEM_FOLDERS:
        return True
    return folder[1:].lower().startswith(_WINDOWS_SYSTEM_FOLDERS)


def _with_known_folder(word: str, cwd: str) -> str:
    """Without a leading `$HOME`, `$PWD` or the like."""
    name, slash, rest = word.partition("/")
    if name in ("$HOME", "${HOME}"):
        return f"~{slash}{rest}"
    if name in ("$PWD", "${PWD}", "$pwd", "$(pwd)"):
        return f"{cwd or '.'}{slash}{rest}"
    if name == "$(git rev-parse --show-toplevel)":
        return f"{_work_tree_around(cwd)}{slash}{rest}"
    if name == "$(git rev-parse --git-dir)":
        return f"{_work_tree_around(cwd)}/.git{slash}{rest}"
    return word


def _work_tree_around(start: str) -> str:
    folder = start
    while not os.path.exists(os.path.join(folder, ".git")):
        if folder == os.path.dirname(folder):
            return start
        folder = os.path.dirname(folder)
    return folder or "."


def _brace_choices(word: str) -> list[str]:
    """`src/a` and `src/b` for `src/{a,b}`. Only the first braces count."""
    before, _, rest = word.partition("{")
    inside, closer, after = rest.partition("}")
    if not closer or "," not in inside or before.endswith("$"):
        return [word]
    return [before + choice + after for choice in inside.split(",")]


def is_assignment(word: str) -> bool:
    return "=" in word and word.partition("=")[0].isidentifier()


def _wrapped_position(words: list[str], position: int) -> int | None:
    """Where the command starts that the program at `position` runs. None if it runs none."""
    program = os.path.basename(words[position])
    if program not in _WRAPPERS:
        return None
    wrapped = skip_options(words, _WRAPPERS[program], start=position + 1)
    if program == "timeout":
        wrapped += 1  # the duration
    if wrapped >= len(words):
        return None
    if program == "command" and words[position + 1] in ("-v", "-V"):  # it only looks the name up
        return None
    return wrapped


def skip_options(words: list[str], with_value: tuple[str, ...] = (), start: int = 0) -> int:
    """The position of the first word that is neither an option nor an option's value."""
    position = start
    while position < len(words) and words[position].startswith("-"):
        position += 2 if words[position] in with_value else 1
    return position


def _with_drive_letter(path: str) -> str:
    """Git Bash's `/c/work` is `c:/work` to Windows."""
    drive = path[1:2]
    if drive.isalpha() and path.startswith(f"/{drive}/"):
        return f"{drive}:{path[2:]}"
    return path
