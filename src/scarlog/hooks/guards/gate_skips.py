"""The ways in which a call skips the commit gate. Git is asked only about a call that looks so."""

from __future__ import annotations

import os
import re
from collections.abc import Iterator

from scarlog.base.system_text import from_system
from scarlog.hooks.hook import Hook
from scarlog.local.site import Site, find_site
from scarlog.shell import hook_skipping
from scarlog.shell.command import Command
from scarlog.shell.hook_skipping import COMMITTING, HOOK_NAMES, HOOKS_PATH, OTHER_SUBCOMMANDS
from scarlog.shell.parser import parse
from scarlog.shell.removals import TAKE_A_DESTINATION, removed_folders, sources_and_destination

TYPE_CHECKING = False  # an ordinary commit need not import git's queries
if TYPE_CHECKING:
    from scarlog.agents.write import Write
    from scarlog.vcs.gate_state import GateState

_MANAGERS = ("pre-commit", "prek", "lefthook", "husky")
_HOOK_FOLDERS = ("", "_", "hooks", "git-hooks", ".githooks")
_SWITCH_PREFIXES = ("HUSKY", "LEFTHOOK", "SKIP", "PREK_SKIP")
_LEAVE_NO_TEXT = ("rm", "unlink", "truncate", "shred", "", ":", "true")  # as in `: > file`
_HOOKS_PATH_LINE = r'(?im)^\s*hooksPath\s*=\s*"?([^"\n]*)'


def find_skip(hook: Hook) -> str | None:
    """The first, in words for the agent."""
    return next(_skips(hook), None)


def _skips(hook: Hook) -> Iterator[str]:
    from scarlog.agents.command_writes import writes_of_command

    if not hook.command:
        for write in hook.writes:
            yield from _skips_by_writing(write)
    for command in hook.commands:
        if command.git_subcommand and (site := _site_of(command)):
            yield from _skips_by_git(command, site)
        yield from _skips_by_uninstalling(command)
        yield from _skips_by_chmod(command)
        yield from _skips_by_removing_folders(command)
        for write in writes_of_command(command) if command.targets else []:
            yield from _skips_by_writing(write, command)


def _site_of(command: Command) -> Site | None:
    """None where the folder is not known, as after `cd "$(mktemp -d)"`."""
    folder = command.git_folder
    git_dir = command.variables.get("GIT_DIR", "")
    options = command.git_options
    for previous, word in zip(["", *options], options, strict=False):
        if previous == "--git-dir" or word.startswith("--git-dir="):
            git_dir = word.removeprefix("--git-dir=")
    if git_dir:
        folder, name = os.path.split(command.locate(git_dir))
        if name != ".git":
            return None
    return _site_at(folder)


def _site_at(folder: str) -> Site | None:
    """The work tree that git finds from there, if it has adopted scarlog."""
    site = find_site(folder, "", "") if os.path.isdir(folder) else None
    if site is None or not site.layout.adopted:
        return None
    folder = os.path.realpath(folder)
    while len(folder) > len(site.root):
        if os.path.exists(os.path.join(folder, ".git")):  # a submodule has hooks of its own
            return None
        folder = os.path.dirname(folder)
    return site


def _enforcing_gate(site: Site | None) -> GateState | None:
    if site is None:
        return None
    from scarlog.vcs.gate_state import GateState
    from scarlog.vcs.repo import repo_in

    gate = GateState(repo_in(site))
    if not gate.hooks:
        return None
    from scarlog.lint.checking import gates_only_observe

    return None if gates_only_observe(gate.repo) else gate


def _skips_by_git(command: Command, site: Site) -> Iterator[str]:
    if stored := hook_skipping.setting_stored(command):
        yield from _skips_by_setting(*stored, site)
        return
    settings = hook_skipping.settings_for_one_run(command)
    arguments = _without_alias(command.git_arguments, settings, site)
    if not hook_skipping.makes_commit(arguments):
        return
    skip = hook_skipping.no_verify_option(arguments) or _switch_among(command.variables)
    if skip and _enforcing_gate(site):
        yield f"`{skip}`"
    if HOOKS_PATH in settings:
        yield from _skips_by_setting(HOOKS_PATH, settings[HOOKS_PATH], site)


def _switch_among(variables: dict[str, str]) -> str | None:
    if not any(name.startswith(_SWITCH_PREFIXES) for name in variables):
        return None
    from scarlog.vcs.hook_switches import switch_among

    name = switch_among(variables)
    return f"{name}={variables[name]}" if name else None


def _without_alias(arguments: list[str], settings: dict[str, str], site: Site) -> list[str]:
    if arguments[0] in (*COMMITTING, *OTHER_SUBCOMMANDS, "config", "rm", "mv"):
        return arguments
    from scarlog.vcs.gate_state import alias_of
    from scarlog.vcs.repo import repo_in

    name = arguments[0].lower()
    alias = settings.get(f"alias.{name}") or alias_of(repo_in(site), name)
    return _commit_in_alias(alias) + arguments[1:] if alias else arguments


def _commit_in_alias(alias: str) -> list[str]:
    """Git's arguments in it. One that starts with `!` is a shell's command line."""
    commands = parse(alias[1:] if alias.startswith("!") else f"git {alias}")
    for command in commands:
        if command.git_subcommand in COMMITTING:
            return command.git_arguments
    return [""]


def _skips_by_setting(name: str, value: str | None, site: Site | None) -> Iterator[str]:
    if name == HOOKS_PATH:
        # A variable may well name the folder that the hooks are in.
        is_known = value is None or "$" not in value
        if is_known and (gate := _enforcing_gate(site)) and not gate.runs_from(value):
            yield "changing `core.hooksPath`"
    elif name.startswith("alias.") and value:
        arguments = _commit_in_alias(value)
        option = hook_skipping.makes_commit(arguments) and hook_skipping.no_verify_option(arguments)
        if option and _enforcing_gate(site):
            yield f"an alias with `{option}`"


def _skips_by_uninstalling(command: Command) -> Iterator[str]:
    tool = command.behind_runner
    words = [tool.program, *tool.arguments]
    if tool.program.startswith("python") and words[1:2] == ["-m"]:
        words = words[2:]
    if words[1:2] != ["uninstall"] or tool.has_option("--help", "-h"):
        return
    manager = words[0].replace("_", "-")
    types = [word for word in words[2:] if re.search(r"(?:pre|post|commit|prepare)-\w", word)]
    spares_ours = types and not any(word.rpartition("=")[2] in HOOK_NAMES for word in types)
    if manager in _MANAGERS and not spares_ours:
        gate = _enforcing_gate(_site_at(command.cwd))
        if gate and gate.is_run_by(manager):
            yield f"`{manager} uninstall`"


def _skips_by_chmod(command: Command) -> Iterator[str]:
    if command.program != "chmod":
        return
    words = [word for word in command.arguments if not re.fullmatch(r"-[Rfvc]+|--.*", word)]
    if not words or not _takes_away_execution(words[0]):
        return
    for word in words[1:]:
        for place in map(os.path.realpath, command.expand(word)):
            is_tree = command.has_option("--recursive", letters="R") and _holds_hook_names(place)
            for gate, file in _gate_files(place, is_tree):
                if gate.needs_to_be_executable(file):
                    yield f"making {_shown(gate, file)} not executable"


def _takes_away_execution(mode: str) -> bool:
    """From the file's owner."""
    if re.fullmatch(r"[0-7]{1,4}", mode):
        return not int(mode, 8) & 0o100
    takes_away = False
    for who, sign, rights in re.findall(r"([ugoa]*)([-+=])([rwxXst]*)", mode):
        if who and "u" not in who and "a" not in who:
            continue
        if "x" in rights.lower():
            takes_away = sign == "-"
        elif sign == "=":
            takes_away = True
    return takes_away


def _skips_by_removing_folders(command: Command) -> Iterator[str]:
    for folder in map(os.path.realpath, removed_folders(command)):
        # Whoever removes the repository itself has no commit in mind.
        is_repository = folder.endswith(".git") or os.path.exists(os.path.join(folder, ".git"))
        if not is_repository and _holds_hook_names(folder):
            for gate, _ in _gate_files(folder, is_tree=True):
                yield f"removing or moving {_shown(gate, folder)}"


def _holds_hook_names(folder: str) -> bool:
    places = [os.path.join(folder, inner, name) for inner in _HOOK_FOLDERS for name in HOOK_NAMES]
    return any(map(os.path.lexists, places))


def _gate_files(place: str, is_tree: bool = False) -> Iterator[tuple[GateState, str]]:
    """The gate's scripts at this place or, for a tree, in it."""
    if not is_tree and not os.path.basename(place).startswith(HOOK_NAMES):
        return
    if gate := _enforcing_gate(_site_at(os.path.dirname(place))):
        for file in gate.files:
            if file == place or (is_tree and file.startswith(place + os.sep)):
                yield gate, file


def _skips_by_writing(write: Write, command: Command | None = None) -> Iterator[str]:
    folder, name = os.path.split(write.place)
    place = os.path.join(os.path.realpath(folder), name)
    if place.endswith(os.path.join(os.sep, ".git", "config")):
        old = re.findall(_HOOKS_PATH_LINE, write.before)[-1:]
        new = re.findall(_HOOKS_PATH_LINE, write.after)[-1:]
        if write.after and new != old:
            value = new[0].strip() if new else None
            yield from _skips_by_setting(HOOKS_PATH, value, _site_at(folder))
    for gate, file in _gate_files(place):
        script = _script_after(write, command)
        if script is not None and not gate.runs_with_script(file, script):
            yield f"removing or disabling {_shown(gate, file)}"


def _script_after(write: Write, command: Command | None) -> str | None:
    """The file's text after the call. None if that is not known, or is the same."""
    if command is None or command.printed:
        return write.after
    if command.edits_in_place:
        return "" if re.search(r"scarlog.*/d|\bexit\b", " ".join(command.arguments)) else None
    if command.program in TAKE_A_DESTINATION:
        return _script_after_copy(write.place, command)
    if command.program == "cat" and command.operands == ["/dev/null"]:
        return write.after
    if command.program in _LEAVE_NO_TEXT or command.git_subcommand in ("rm", "mv"):
        return write.after
    return None


def _script_after_copy(place: str, command: Command) -> str | None:
    """For a move and a link too."""
    from scarlog.vcs.hook_scripts import read_script

    words, _ = sources_and_destination(command)
    sources = [source for word in words for source in command.expand(word)]
    if place in sources:
        return ""
    if len(sources) > 1:
        name = os.path.basename(place)
        sources = [source for source in sources if os.path.basename(source) == name]
    return read_script(sources[0]) if sources and os.path.exists(sources[0]) else None


def _shown(gate: GateState, place: str) -> str:
    return gate.repo.path_from_root(place) or from_system(place)
