"""What a command removes or moves away, with all that is in it."""

import os

from scarlog.shell.command import Command

TAKE_A_DESTINATION = ("cp", "mv", "ln", "install")
_REMOVE_FOLDERS_TOO = ("trash", "trash-put", "rimraf", "del-cli")
_TARGET_FOLDER_OPTIONS = ("-t", "--target-directory")
# With any other test or option, `find` may spare the file that matters.
_FIND_WORDS_THAT_SPARE_NOTHING = {
    *("-delete", "-depth", "-print", "-type", "f", "-mindepth", "1"),
    *("-exec", "rm", "-f", "-r", "-rf", "-fr", "{}", "+", ";"),
}


def removed_folders(command: Command) -> list[str]:
    """Absolute paths. A link to a folder goes without what it points to."""
    places = []
    for word in filter(None, _removed_words(command)):
        places += command.expand(word)
    return [place for place in places if os.path.isdir(place) and not os.path.islink(place)]


def _removed_words(command: Command) -> list[str]:
    if command.program == "rm":
        return [] if leaves_folders(command) else command.operands
    if command.git_subcommand == "rm":
        if leaves_folders(command) or command.has_option("--dry-run", letters="n"):
            return []
        return [word for word in command.git_arguments[1:] if not word.startswith("-")]
    if "mv" in (command.program, command.git_subcommand):
        return sources_and_destination(command)[0]
    if command.program == "find":
        return _emptied_by_find(command.arguments)
    tool = command.behind_runner
    return tool.operands if tool.program in _REMOVE_FOLDERS_TOO else []


def leaves_folders(command: Command) -> bool:
    """Whether it is an `rm` that fails on a folder."""
    if "rm" not in (command.program, command.git_subcommand):
        return False
    return not command.has_option("--recursive", letters="rR")


def sources_and_destination(command: Command) -> tuple[list[str], str]:
    """For `cp`, `mv` and their like, as typed."""
    arguments = command.git_arguments[1:] or command.arguments
    operands = []
    destination = ""
    for previous, word in zip(["", *arguments], arguments, strict=False):
        if previous in _TARGET_FOLDER_OPTIONS:
            destination = word
        elif word.startswith("--target-directory="):
            destination = word.partition("=")[2]
        elif not word.startswith("-"):
            operands.append(word)
    if operands and not destination:
        destination = operands.pop()
    return operands, destination


def _emptied_by_find(arguments: list[str]) -> list[str]:
    folders = []
    for word in arguments:
        if word.startswith(("-", "(", "!")):
            break
        folders.append(word)
    expression = set(arguments[len(folders) :])
    if expression & {"-delete", "rm"} and expression <= _FIND_WORDS_THAT_SPARE_NOTHING:
        return folders or ["."]
    return []
