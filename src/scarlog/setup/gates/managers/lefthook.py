"""Lefthook: a command of ours under `pre-commit` and under `commit-msg`."""

import json
import os
import re
import textwrap
from typing import Any

from scarlog.base.encoding import Decoded
from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.base.marked_blocks import HASH
from scarlog.base.text import lines_of, without_lines
from scarlog.render.backups import lines_not_in
from scarlog.setup.executable import gate_command
from scarlog.setup.gates.hook_block import is_someone_elses
from scarlog.setup.gates.managers import config_text
from scarlog.setup.gates.managers.config_text import JSON_ENDINGS, TOML_ENDING, parse, value_at
from scarlog.setup.gates.managers.interface import Request
from scarlog.setup.gates.managers.programs import find_program, output_of
from scarlog.setup.step import Step, back_up_edits
from scarlog.store.foreign_json import with_member, without_member
from scarlog.store.project import Project
from scarlog.store.writing import save
from scarlog.store.yaml.foreign import keys_under
from scarlog.vcs.hook_scripts import (
    HOOK_IDS,
    LEFTHOOK,
    LEFTHOOK_TAG,
    author_of,
    calls_scarlog,
    installed_script,
    lefthook_config,
    read_script,
    without_comments,
)
from scarlog.vcs.repo import Repo

NAME = LEFTHOOK
INSTALL = "lefthook install"
_COMMANDS = {
    "pre-commit": gate_command("check --staged"),
    "commit-msg": gate_command('check --commit-msg "{1}"'),
}


def find_config(project: Project) -> str | None:
    """Installing the npm package leaves a file of comments, which does not show that it is used."""
    path = lefthook_config(project.repo)
    if path and without_comments(read_script(project.repo.on_disk(path))).strip():
        return path
    return None


def hooks_without_us(project: Project, config: str) -> list[str]:
    text = read_script(project.repo.on_disk(config))
    return [hook for hook in HOOK_IDS if not calls_scarlog(text, hook)]


def join(project: Project, config: str, request: Request) -> list[Step]:
    steps = []
    for hook in hooks_without_us(project, config):
        try:
            _add_command(project, config, hook)
            steps.append(Step(f"commit gate: {config}, for Lefthook"))
        except ScarlogError as error:
            lines = _snippet(config, _keys(hook), hook)
            steps.append(config_text.ask_to_add(NAME, f"{hook} in {config}", error.message, lines))
    _install_missing_hooks(project, config)
    return list(dict.fromkeys(steps))


def _keys(hook: str) -> tuple[str, ...]:
    return (hook, "commands", HOOK_IDS[hook])


def _nested(keys: tuple[str, ...], hook: str) -> dict[str, Any]:
    value: dict[str, Any] = {"run": " ".join(_COMMANDS[hook]), "tags": [LEFTHOOK_TAG]}
    for key in reversed(keys):
        value = {key: value}
    return value


def _snippet(config: str, keys: tuple[str, ...], hook: str, step: int = 2) -> str:
    """Our command below these keys, in the file's format."""
    if config.endswith(JSON_ENDINGS):
        return json.dumps(_nested(keys, hook), indent=step)
    if config.endswith(TOML_ENDING):
        command = " ".join(_COMMANDS[hook])
        return f"[{'.'.join(keys)}]\nrun = '{command}'\ntags = ['{LEFTHOOK_TAG}']\n"
    text = config_text.folded("run", _COMMANDS[hook], step) + f"tags: [{LEFTHOOK_TAG}]\n"
    for key in reversed(keys):
        text = f"{key}:\n{textwrap.indent(text, ' ' * step)}"
    return text


def _add_command(project: Project, config: str, hook: str) -> None:
    file = config_text.load_config(project, config)
    expected = parse(config, file.text)
    if hook not in expected and is_someone_elses(project.repo.git_path(f"hooks/{hook}"), NAME):
        raise Unreadable(f"Lefthook would switch off the {hook} hook that this clone has")

    keys = _keys(hook)
    depth = 0  # how many of the keys the file has
    parent = expected
    while depth < len(keys) - 1 and keys[depth] in parent:
        parent[keys[depth]] = parent[keys[depth]] or {}
        parent = parent[keys[depth]]
        depth += 1
        if not isinstance(parent, dict):
            raise Unreadable(f"its `{keys[depth - 1]}` is not a set of keys and values")
    if keys[depth] in parent:
        raise Unreadable(f"it has another command named {keys[depth]}")
    parent.update(_nested(keys[depth:], hook))

    if config.endswith(JSON_ENDINGS):
        text = with_member(file.text, keys[: depth + 1], parent[keys[depth]])
    elif config.endswith(TOML_ENDING):
        block = config_text.marked(_snippet(config, keys, hook))
        text = config_text.inserted(file.text, None, block)
    else:
        text = _with_yaml_command(file, config, hook, depth)
    config_text.verify(config, text, expected)
    save(project, config, file.encode(text))


def _with_yaml_command(file: Decoded, config: str, hook: str, depth: int) -> str:
    keys = _keys(hook)
    first_indented = re.search(r"(?m)^( +)[^\s#]", file.plain)
    step = len(first_indented[1]) if first_indented else 2
    if siblings := list(keys_under(file.plain, *keys[:depth]).values()):
        line, column = siblings[-1].end, siblings[-1].column
    elif parent := keys_under(file.plain, *keys[: depth - 1]).get(keys[depth - 1]):
        line, column = parent.end, parent.column + step
    else:
        raise Unreadable("it has no `key: value` lines that ours could follow")
    lines = file.whole_lines()
    while line < len(lines) and lines[line].strip() == HASH.end:  # that of our other command
        line += 1
    block = config_text.marked(_snippet(config, keys[depth:], hook, step), column)
    return config_text.inserted(file.text, line, block)


def _install_missing_hooks(project: Project, config: str) -> None:
    """Only in a clone that uses Lefthook: its install sets other hooks aside."""
    repo = project.repo
    installed = [hook for hook in HOOK_IDS if author_of(installed_script(repo, hook)) == NAME]
    missing = set(HOOK_IDS) - {*installed, *hooks_without_us(project, config)}
    if installed and missing and (program := _program(repo)):
        output_of(repo, program, "install")


def _program(repo: Repo) -> str | None:
    """Its hooks record the path of the program that wrote them."""
    scripts = "".join(installed_script(repo, hook) for hook in HOOK_IDS)
    recorded = re.findall(r"(?m)^\s*elif \"?(.+?)\"? -h >", scripts)
    existing = [path for path in recorded if os.path.isabs(path) and os.path.exists(path)]
    return find_program(repo, "lefthook") or next(iter(existing), None)


def leave(project: Project, config: str, is_shared: bool) -> list[Step]:
    if hooks_without_us(project, config) == list(HOOK_IDS):
        return []
    try:
        file = config_text.load_config(project, config)
        text = _without_our_commands(config, file.text)
    except ScarlogError as error:
        return [config_text.ask_to_remove(config, error)]
    steps = []
    if save(project, config, file.encode(text)):
        steps.append(Step(f"removed the commit gate from {config}"))
        if _was_edited(config, file.text, text):
            steps += back_up_edits(project.repo, config, file, lines_not_in(file.text, text))
    if hooks_without_us(project, config) != list(HOOK_IDS):
        steps.append(config_text.ask_to_remove(config))
    return steps


def _without_our_commands(config: str, text: str) -> str:
    """The team may have put commands of its own under a key that we added. Those stay."""
    if config.endswith(TOML_ENDING):
        return config_text.without_blocks(text)
    for hook in HOOK_IDS:
        keys = _keys(hook)
        if not value_at(parse(config, text), *keys):
            continue
        text = _without_key(config, text, keys)
        for parent in (keys[:2], keys[:1]):
            if not value_at(parse(config, text), *parent):
                text = _without_key(config, text, parent)
    return "".join(line for line in lines_of(text) if line.strip() not in HASH)


def _without_key(config: str, text: str, keys: tuple[str, ...]) -> str:
    """In YAML, a key outside our markers is the team's."""
    if config.endswith(JSON_ENDINGS):
        return without_member(text, keys)
    key = keys_under(Decoded(text).plain, *keys[:-1]).get(keys[-1])
    if key is None or key.line not in config_text.lines_in_blocks(text):
        return text
    lines = lines_of(text)
    unwanted = {index for index in range(key.line, key.end) if lines[index].strip() not in HASH}
    return without_lines(text, unwanted)


def _was_edited(config: str, before: str, after: str) -> bool:
    data = parse(config, before)
    for hook in HOOK_IDS:
        if value_at(data, *_keys(hook)) not in (None, _nested((), hook)):
            return True
    return any("#" in line for line in lines_not_in(before, after, *HASH))


def fault(project: Project, config: str) -> str | None:
    repo = project.repo
    is_installed = author_of(installed_script(repo, "pre-commit")) == NAME
    if is_installed and not _program(repo) and "LEFTHOOK_BIN" not in repo.env:
        return "the program lefthook was not found, and without it Lefthook's hooks do nothing"
    return None
