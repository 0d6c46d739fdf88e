"""The package.json files that may set a hook manager up."""

import posixpath
import re
import shlex
from collections.abc import Iterator

from scarlog.base.errors import Unreadable
from scarlog.setup.gates.managers.config_text import parse, value_at
from scarlog.store.project import Project
from scarlog.vcs.hook_scripts import read_script


def manifests(project: Project) -> list[str]:
    """The nearest to the root come first."""
    found = []
    for path in project.snapshot.paths:
        if posixpath.basename(path) == "package.json" and "node_modules/" not in path:
            found.append(path)
    return sorted(found, key=lambda path: path.count("/"))


def calls_of(project: Project, manifest: str, program: str) -> Iterator[tuple[str, list[str]]]:
    """Where the manifest's scripts run a program: the folder, and the arguments."""
    text = read_script(project.repo.on_disk(manifest))
    if program not in text:
        return
    try:
        scripts = value_at(parse(manifest, text.removeprefix("\ufeff")), "scripts")
    except Unreadable:
        return
    for script in scripts.values() if isinstance(scripts, dict) else ():
        folder = posixpath.dirname(manifest) or "."
        for command in re.split(r"[&|;()]+|\d?>\s*\S+", str(script)):
            words = _words(command)
            if len(words) == 2 and words[0] == "cd":
                folder = posixpath.normpath(posixpath.join(folder, words[1]))
            for index, word in enumerate(words):
                if _is_program(word, program) and _only_start_a_program(words[:index]):
                    yield folder, words[index + 1 :]


def _is_program(word: str, program: str) -> bool:
    return re.fullmatch(rf"(?:.*/\.bin/)?{program}(?:@\S+)?", word) is not None


def _only_start_a_program(words: list[str]) -> bool:
    launcher = r"npx|npm|pnpm|pnpx|yarn|bunx?|exec|dlx|run|x|then|else|cross-env|-.*|\w+=.*"
    return all(re.fullmatch(launcher, word) for word in words)


def _words(command: str) -> list[str]:
    try:
        return shlex.split(command)
    except ValueError:  # a quotation that holds one of the separators
        return []
