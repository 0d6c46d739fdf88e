"""The secrets that one run of a hook knows by value. They are read anew each time, and not kept."""

from __future__ import annotations

import os

from scarlog.credentials.files import is_secret_file
from scarlog.credentials.known import Secret, secrets_in_environment
from scarlog.credentials.secret_files import read_secret_file
from scarlog.local.secret_places import secret_places

TYPE_CHECKING = False
if TYPE_CHECKING:
    from scarlog.local.site import Site
    from scarlog.shell.command import Command

_MOST_NAMED_FILES = 20
_MOST_SECRETS = 1000
_LONGEST_CODE = 20_000
_AROUND_A_PATH = str.maketrans("\"'`()[]{}<>=,;@", " " * 15)


class Allowed:
    """The policy's `secrets.allow`: globs of files, and names of variables."""

    def __init__(self, items: list[str], site: Site | None) -> None:
        self._items = items
        self._site = site

    def has_file(self, place: str) -> bool:
        if not self._items or not self._site:
            return False
        from scarlog.matching.globs import Globs

        path = self._site.relative(place)
        return path is not None and Globs(self._items).matches(path)

    def without(self, secrets: list[Secret]) -> list[Secret]:
        return [secret for secret in secrets if secret.name not in self._items]


def known_secrets(site: Site | None, cwd: str, named: list[str], allowed: Allowed) -> list[Secret]:
    """Those in the environment, in the work tree's secret files, and in the `named` files."""
    secrets = secrets_in_environment(os.environ)
    for place in dict.fromkeys(named + secret_places(site, cwd)):
        file = read_secret_file(place)
        if file and file.secrets and not allowed.has_file(place):
            secrets += file.secrets
    distinct = {(secret.name, secret.value): secret for secret in allowed.without(secrets)}
    return list(distinct.values())[:_MOST_SECRETS]


def named_files(file: str, commands: list[Command]) -> list[str]:
    """The files that a call names, wherever they are: as a word, in a flag, or in inline code."""
    places = [file] if file else []
    for command in commands:
        for word in command.operands[:_MOST_NAMED_FILES] + command.inputs + command.targets:
            places += command.expand(word) if is_secret_file(word) else [command.locate(word)]
        code = " ".join([*command.words, command.stdin])[:_LONGEST_CODE]
        for piece in code.translate(_AROUND_A_PATH).split():
            if ("." in piece or "/" in piece) and is_secret_file(piece):
                places.append(command.locate(piece))
    return list(filter(os.path.isfile, dict.fromkeys(places)))[:_MOST_NAMED_FILES]
