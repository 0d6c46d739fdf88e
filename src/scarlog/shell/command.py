"""One simple shell command, and what can be told from its words: the real program, and the files that it changes."""

from __future__ import annotations

import os

from scarlog.base.system_text import to_system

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
}
_SHELLS = ("sh", "bash", "zsh", "dash", "ksh", "ash", "fish")
_SYSTEM_FOLDERS = ("/bin", "/usr/bin", "/usr/local/bin", "/opt/homebrew/bin", "/sbin", "/usr/sbin")
_GIT_VALUES = ("-C", "-c", "--git-dir", "--work-tree", "--namespace")
_CHANGE_ALL = ("rm", "unlink", "mv", "tee", "touch", "truncate", "shred")
SEARCHERS = ("grep", "egrep", "fgrep", "rg", "ag", "ack")
_GREP = dict.fromkeys(
    ("-A", "-B", "-C", "-m", "-g", "-t", "--glob", "--type", "--exclude", "--exclude-dir"), 1
)
_JQ = {"--arg": 2, "--argjson": 2}
_AWK = {"-F": 1, "-v": 1}
# Programs whose first operand is a script or a pattern, with the number of values that some of their options take.
SCRIPT_FIRST: dict[str, dict[str, int]] = {
    **dict.fromkeys(SEARCHERS, _GREP),
    **dict.fromkeys(("jq", "yq"), _JQ),
    "awk": _AWK,
    "gawk": _AWK,
    "sed": {},
    "perl": {},
}
_STREAMS = ("/dev/stdout", "/dev/stderr", "/dev/tty")


class Command:
    def __init__(self) -> None:
        self.words: list[str] = []  # without their quotes
        self.inputs: list[str] = []  # the files after `<`
        self.outputs: list[tuple[str, str]] = []  # such as `2>>`, and the file
        self.stdin = ""  # a here-document, or what `echo` pipes in
        self.then = ""  # the operator that follows
        self.inner: list[Command] = []  # what its substitutions run
        self.prose: set[int] = set()  # words that are not run as they stand
        self.expands = False  # it has a `$` outside single quotes
        self.starts: list[
            int
        ] = []  # where each wrapper, and last the real program, is among the words
        self.program, self.cwd = "", ""
        self.arguments: list[str] = []
        self.operands: list[str] = []  # the arguments that are not options

    def unwrap(self, feeder: Command | None) -> None:
        """See through `VAR=1`, `sudo`, `env` and their like. `feeder` is the command that pipes into this one."""
        words, at = self.words, 0
        while at < len(words):
            name = os.path.basename(words[at])
            if words[at] not in _KEYWORDS:
                self.starts.append(at)
            if words[at] in _KEYWORDS or (
                "=" in words[at] and words[at].partition("=")[0].isidentifier()
            ):
                at += 1
                continue
            rest = _past_options(words, at + 1, _WRAPPERS.get(name, ())) + (name == "timeout")
            if (
                name not in _WRAPPERS
                or rest >= len(words)
                or (name == "command" and words[at + 1] in ("-v", "-V"))
            ):
                self.program, self.arguments = name, words[at + 1 :]
                break
            at = rest
        self.operands = [word for word in self.arguments if not word.startswith("-")]
        self.stdin = self.stdin or (feeder.printed if feeder else "")

    @property
    def is_piped(self) -> bool:
        return self.then in ("|", "|&")

    @property
    def is_redirected(self) -> bool:
        """Whether its standard output goes to a file."""
        return any(sign[0] in "1>&" and file not in _STREAMS for sign, file in self.outputs)

    @property
    def printed(self) -> str:
        """Its output, where the command line spells that out."""
        if self.program in ("echo", "printf"):
            return (
                " ".join(self.arguments[_past_options(self.arguments, 0, ()) :]).replace(
                    "\\n", "\n"
                )
                + "\n"
            )
        return (
            self.stdin
            if self.program == "tee" or (self.program == "cat" and not self.operands)
            else ""
        )

    @property
    def git_arguments(self) -> list[str]:
        """For git, its subcommand and what follows."""
        return (
            self.arguments[_past_options(self.arguments, 0, _GIT_VALUES) :]
            if self.program == "git"
            else []
        )

    def has_option(self, letters: str, *names: str) -> bool:
        short = [word[1:] for word in self.arguments if word[:1] == "-" and word[1:2] != "-"]
        return any(letter in word for word in short for letter in letters) or not {
            *names
        }.isdisjoint(self.arguments)

    def scripts(self) -> list[str]:
        """The shell text that it runs in turn."""
        arguments, first = self.arguments, len(self.words) - len(self.arguments)
        if self.program == "eval":
            self.prose.update(range(first, len(self.words)))
            return [" ".join(arguments)]
        if self.program == "find":
            starts = [n + 1 for n, word in enumerate(arguments) if word in ("-exec", "-execdir")]
            return [
                " ".join(repr(word) if " " in word else word for word in arguments[n:])
                for n in starts
            ]
        if self.program not in _SHELLS:
            return []
        at = _past_options(arguments, 0, ("-o", "-O", "-eo", "-euo", "-euxo"))
        if at < len(arguments) and any(
            word[:2] != "--" and word[0] == "-" and "c" in word for word in arguments[:at]
        ):
            self.prose.add(first + at)
            return [arguments[at]]
        script, self.stdin = ("", self.stdin) if at < len(arguments) else (self.stdin, "")
        return [script]

    def spellings(self) -> list[tuple[int, list[str]]]:
        """The command from each of its starts, with that start. `/usr/bin/git -C x push` is also `git push`."""
        forms = [(start, self.words[start:]) for start in self.starts]
        if self.program and os.path.dirname(forms[-1][1][0]) in _SYSTEM_FOLDERS:
            forms.append((forms[-1][0], [self.program, *self.arguments]))
        if (rest := self.git_arguments) and rest != self.arguments:
            forms.append((len(self.words) - len(rest) - 1, ["git", *rest]))
        return forms

    @property
    def targets(self) -> list[str]:
        """The files that it plainly changes, as typed."""
        files = [file for _, file in self.outputs if not file.startswith("/dev/")]
        if self.program in _CHANGE_ALL:
            return files + self.operands
        if self.program in ("cp", "ln", "install"):
            return files + self.operands[1:][-1:]
        if self.program in ("sed", "perl") and self.edits_in_place:
            return files + self.files_after_script
        return (
            files + self.git_arguments[1:] if self.git_arguments[:1] in (["rm"], ["mv"]) else files
        )

    @property
    def files_after_script(self) -> list[str]:
        """The files of grep, sed and their like. The pattern is none, though it may look like one: `process.env`."""
        values = {
            **SCRIPT_FIRST[self.program],
            **({} if self.program in ("jq", "yq") else {"-e": 1, "-f": 1}),
        }
        operands, at = [], 0
        while at < len(self.arguments):
            word = self.arguments[at]
            operands += [word] if word and word[0] != "-" else []
            at += 1 + values.get(word, 0)
        return (
            operands
            if any(word in ("-e", "-f") and word in values for word in self.arguments)
            else operands[1:]
        )

    @property
    def edits_in_place(self) -> bool:
        return any(
            word.startswith(("-i", "-pi", "-Ei", "-ri", "-ni", "--in-place"))
            for word in self.arguments
        )

    def locate(self, word: str) -> str:
        for home in ("$HOME/", "${HOME}/"):
            word = "~/" + word[len(home) :] if word.startswith(home) else word
        if (
            os.name == "nt" and word[:1] == word[2:3] == "/" and word[1].isalpha()
        ):  # Git Bash's /c/ is C:/
            word = f"{word[1]}:{word[2:]}"
        return os.path.normpath(os.path.join(self.cwd, os.path.expanduser(to_system(word))))

    def expand(self, word: str) -> list[str]:
        """The absolute paths that a word names. A wildcard that matches nothing stands for itself."""
        if "*" not in word and "?" not in word:
            return [self.locate(word)]
        import glob

        return glob.glob(self.locate(word)) or [self.locate(word)]


def _past_options(words: list[str], at: int, with_value: tuple[str, ...]) -> int:
    while at < len(words) and words[at].startswith("-"):
        at += 2 if words[at] in with_value else 1
    return at
