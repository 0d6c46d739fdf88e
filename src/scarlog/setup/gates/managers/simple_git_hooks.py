"""simple-git-hooks: our command at the start of its one command for each hook.

Its install copies those commands into git's hooks, and deletes every other hook. So we never run
it: plain hooks stand in, until the team's next install replaces them.
"""

import json
import os
import posixpath
from itertools import product

from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.base.files import write_atomic
from scarlog.base.layout import SETTINGS_PATHS
from scarlog.base.system_text import bytes_of
from scarlog.setup.executable import gate_command
from scarlog.setup.gates.hook_block import ARGUMENTS, is_adopted_test, is_someone_elses
from scarlog.setup.gates.managers import config_text
from scarlog.setup.gates.managers.config_text import parse, value_at
from scarlog.setup.gates.managers.interface import Request
from scarlog.setup.gates.managers.packages import calls_of, manifests
from scarlog.setup.step import Step
from scarlog.store.foreign_json import with_member, with_start_of_string, without_member
from scarlog.store.project import Project
from scarlog.store.writing import save
from scarlog.vcs.hook_scripts import (
    SIMPLE_GIT_HOOKS,
    author_of,
    calls_scarlog,
    installed_script,
    read_script,
)

NAME = SIMPLE_GIT_HOOKS
INSTALL = "npx simple-git-hooks"
# In the order in which it looks for them, before package.json.
_OWN_FILES = (
    *(f"{dot}{NAME}.{ending}" for dot, ending in product((".", ""), ("cjs", "js", "mjs"))),
    f".{NAME}.json",
    f"{NAME}.json",
)
_SEPARATOR = "; "


def find_config(project: Project) -> str | None:
    """Packages below the top ones may be vendored, unless this clone has installed hooks."""
    is_installed = author_of(installed_script(project.repo, "pre-commit")) == NAME
    deepest = 0 if "package.json" in project.snapshot else 1
    for manifest in dict.fromkeys(["package.json", *manifests(project)]):
        if manifest.count("/") > deepest and not is_installed:
            break
        if config := _config_beside(project, manifest):
            return config
    return None


def _config_beside(project: Project, manifest: str) -> str | None:
    paths = []
    for folder, arguments in calls_of(project, manifest, NAME):
        paths += [posixpath.normpath(posixpath.join(folder, path)) for path in arguments[:1]]
    paths += [posixpath.join(posixpath.dirname(manifest), name) for name in _OWN_FILES]
    for path in paths:
        if os.path.isfile(project.repo.on_disk(path)):
            return path
    if NAME not in read_script(project.repo.on_disk(manifest)):
        return None
    try:
        return manifest if isinstance(_settings(project, manifest), dict) else None
    except ScarlogError:
        return None


def _parent_keys(config: str) -> tuple[str, ...]:
    return (NAME,) if posixpath.basename(config) == "package.json" else ()


def _settings(project: Project, config: str) -> object:
    if not config.endswith(".json"):
        raise Unreadable("it is a program")
    file = config_text.load_config(project, config)
    return value_at(parse(config, file.text), *_parent_keys(config))


def _command(settings_path: str, hook: str) -> str:
    """The installed copy stays when a branch from before `init` is checked out."""
    command = " ".join(gate_command(f"check {ARGUMENTS[hook]}"))
    return f"if {is_adopted_test(settings_path)}; then {command}; fi"


def hooks_without_us(project: Project, config: str) -> list[str]:
    try:
        settings = _settings(project, config)
        commands = {hook: str(value_at(settings, hook)) for hook in ARGUMENTS}
    except ScarlogError:
        commands = dict.fromkeys(ARGUMENTS, read_script(project.repo.on_disk(config)))
    return [hook for hook in ARGUMENTS if not calls_scarlog(commands[hook], hook)]


def join(project: Project, config: str, request: Request) -> list[Step]:
    steps = []
    for hook in ARGUMENTS:
        command = _command(project.layout.settings, hook)
        try:
            _follow_moved_settings(project, config, hook, command)
            if hook in hooks_without_us(project, config):
                _add_command(project, config, hook, command)
                steps.append(Step(f"commit gate: {config}, for simple-git-hooks"))
        except ScarlogError as error:
            line = f"{json.dumps(hook)}: {json.dumps(command + _SEPARATOR)}"
            lines = f"{line}\nwith your own {hook} command, if any, at the end of the string"
            steps.append(config_text.ask_to_add(NAME, f"{hook} in {config}", error.message, lines))
    return list(dict.fromkeys(steps))


def _escaped(command: str) -> str:
    return json.dumps(command)[1:-1]


def _follow_moved_settings(project: Project, config: str, hook: str, command: str) -> None:
    """scarlog's folders may have been moved under .scarlog/ since the command was written."""
    file = config_text.load_config(project, config)
    for path in SETTINGS_PATHS:
        old = _escaped(_command(path, hook))
        if old in file.text:
            save(project, config, file.encode(file.text.replace(old, _escaped(command))))


def _add_command(project: Project, config: str, hook: str, command: str) -> None:
    """Ours goes first, since theirs may end in `exit` or `exec`."""
    settings = _settings(project, config)
    theirs = value_at(settings, hook)
    file = config_text.load_config(project, config)
    keys = (*_parent_keys(config), hook)
    if isinstance(theirs, str):
        text = with_start_of_string(file.text, keys, command + _SEPARATOR)
    elif not isinstance(settings, dict) or hook in settings:
        raise Unreadable(f"its `{hook}` is not a command")
    elif _is_preserved(settings, hook) and _has_other_hook(project, hook):
        raise Unreadable(f"simple-git-hooks would overwrite the {hook} hook that it now preserves")
    else:
        text = with_member(file.text, keys, command)
    save(project, config, file.encode(text))


def _is_preserved(settings: object, hook: str) -> bool:
    preserved = value_at(settings, "preserveUnused")
    return hook in preserved if isinstance(preserved, list) else bool(preserved)


def _has_other_hook(project: Project, hook: str) -> bool:
    return is_someone_elses(project.repo.git_path(f"hooks/{hook}"), NAME)


def leave(project: Project, config: str, is_shared: bool) -> list[Step]:
    steps = []
    try:
        for settings_path, hook in product(SETTINGS_PATHS, ARGUMENTS):
            command = _command(settings_path, hook)
            if not is_shared:
                _remove_installed_copy(project, hook, command)
            if _remove_command(project, config, hook, command):
                steps.append(Step(f"removed the commit gate from {config}"))
    except ScarlogError:
        pass  # a file that cannot be read is reported below, if it names us
    if hooks_without_us(project, config) != list(ARGUMENTS):
        steps.append(config_text.ask_to_remove(config))
    return steps


def _remove_command(project: Project, config: str, hook: str, command: str) -> bool:
    file = config_text.load_config(project, config)
    if config.endswith(".json") and value_at(_settings(project, config), hook) == command:
        text = without_member(file.text, (*_parent_keys(config), hook))
    else:
        text = file.text.replace(_escaped(command + _SEPARATOR), "")
    return save(project, config, file.encode(text))


def _remove_installed_copy(project: Project, hook: str, command: str) -> None:
    path = project.repo.git_path(f"hooks/{hook}")
    script = read_script(path)
    if script.endswith(command):
        os.unlink(path)
    elif command + _SEPARATOR in script:
        write_atomic(path, bytes_of(script.replace(command + _SEPARATOR, "")))


def fault(project: Project, config: str) -> str | None:
    return None  # its hooks need only sh
