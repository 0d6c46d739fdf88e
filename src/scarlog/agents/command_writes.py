"""The files that a shell command would change."""

import os

from scarlog.agents.write import Write
from scarlog.shell.command import Command
from scarlog.shell.removals import TAKE_A_DESTINATION, leaves_folders, sources_and_destination


def writes_of_command(command: Command) -> list[Write]:
    appends = "-a" in command.arguments or any(">>" in sign for sign, _ in command.outputs)
    return [Write(place, command.printed, appends) for place in _changed_places(command)]


def _changed_places(command: Command) -> list[str]:
    if command.program in TAKE_A_DESTINATION or command.git_subcommand == "mv":
        return _places_of_copy(command)
    places = _expanded(command, command.targets)
    if leaves_folders(command):
        return [place for place in places if os.path.islink(place) or not os.path.isdir(place)]
    return places


def _places_of_copy(command: Command) -> list[str]:
    """For a move too. What goes to a folder keeps its name."""
    places = _expanded(command, [file for _, file in command.outputs if file in command.targets])
    words, destination = sources_and_destination(command)
    if not words:
        return places
    sources = _expanded(command, words)
    if "mv" in (command.program, command.git_subcommand):
        places += sources
    for place in command.expand(destination):
        if os.path.isdir(place):
            places += [os.path.join(place, os.path.basename(source)) for source in sources]
        else:
            places.append(place)
    return places


def _expanded(command: Command, words: list[str]) -> list[str]:
    places = []
    for word in words:
        if word and not word.startswith("-"):
            places += command.expand(word)
    return places
