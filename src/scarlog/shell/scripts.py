"""The shell text that a command runs in turn, as `sh -c` and `eval` do."""

from scarlog.shell.command import POSIX, POWERSHELL, Command, skip_options

_SHELLS = ("sh", "bash", "zsh", "dash", "ksh", "ash", "fish")
_SHELL_OPTIONS_WITH_VALUE = ("-o", "-O", "-eo", "-euo", "-euxo")
_FIND_ACTIONS = ("-exec", "-execdir")

Script = tuple[str, str]  # its text and its shell


def extract_scripts(command: Command) -> list[Script]:
    """Words that hold such text are noted in `nested_words`. Input that does is taken away."""
    if command.program == "eval":
        return [(_take_words(command, 0) or _take_input(command), command.shell)]
    if command.program == "find":
        return _scripts_of_find(command)
    if command.program in _SHELLS:
        return _scripts_of_shell(command)
    if command.program in ("pwsh", "powershell"):
        return _scripts_of_powershell(command)
    if command.program == "cmd":
        for index, word in enumerate(command.arguments):
            if word.lower() in ("/c", "//c"):  # Git Bash needs two slashes
                # PowerShell has the names of cmd's commands, and its paths.
                return [(_take_words(command, index + 1), POWERSHELL)]
    return []


def _take_words(command: Command, first_argument: int) -> str:
    start = command.first_argument + first_argument
    command.nested_words.update(range(start, len(command.words)))
    return " ".join(command.words[start:])


def _take_input(command: Command) -> str:
    script = command.stdin
    command.stdin = ""
    return script


def _scripts_of_shell(command: Command) -> list[Script]:
    operand = skip_options(command.arguments, _SHELL_OPTIONS_WITH_VALUE)
    if operand >= len(command.arguments):  # so the shell runs its input
        return [(_take_input(command), POSIX)]
    for option in command.arguments[:operand]:
        if option.startswith("-") and not option.startswith("--") and "c" in option:
            command.nested_words.add(command.first_argument + operand)
            return [(command.arguments[operand], POSIX)]
    return []


def _scripts_of_powershell(command: Command) -> list[Script]:
    """Its options may be cut short, and have any case."""
    for index, word in enumerate(command.arguments[:-1]):
        option = word.lower()
        value = command.arguments[index + 1]
        if not option.startswith("-") or option == "-" or value == "-":
            continue
        if "-file".startswith(option):
            return []
        if "-command".startswith(option):
            return [(_take_words(command, index + 1), POWERSHELL)]
        if "-encodedcommand".startswith(option) or option == "-ec":
            return [(_decoded(value), POWERSHELL)]
    if command.program == "powershell" and len(command.operands) == 1:  # -Command is its default
        return [(_take_words(command, command.arguments.index(command.operands[0])), POWERSHELL)]
    return [] if command.operands else [(_take_input(command), POWERSHELL)]


def _decoded(encoded: str) -> str:
    import binascii

    try:
        return binascii.a2b_base64(encoded).decode("utf-16-le").replace("\0", "")
    except ValueError:
        return ""


def _scripts_of_find(command: Command) -> list[Script]:
    scripts: list[list[str]] = []
    is_inside = False
    for position, word in enumerate(command.arguments, command.first_argument):
        if is_inside and word in (";", "+"):
            is_inside = False
        elif is_inside:
            command.nested_words.add(position)
            scripts[-1].append("'" + word.replace("'", "'\\''") + "'")
        elif word in _FIND_ACTIONS:
            is_inside = True
            scripts.append([])
    return [(" ".join(words), POSIX) for words in scripts]
