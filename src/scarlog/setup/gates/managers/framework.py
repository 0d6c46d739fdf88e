"""Joining and leaving the configuration that pre-commit and prek share."""

import os
import re
import shlex
from typing import Any

from scarlog.base.errors import ScarlogError
from scarlog.base.marked_blocks import HASH
from scarlog.render.backups import lines_not_in
from scarlog.setup.gates.managers import config_text, framework_entry, framework_text
from scarlog.setup.gates.managers.config_text import TOML_ENDING, parse, value_at
from scarlog.setup.gates.managers.framework_entry import (
    DEFAULT_STAGES,
    INSTALL_TYPES,
    OLD_STAGE_NAMES,
    repo_item,
)
from scarlog.setup.gates.managers.interface import Request
from scarlog.setup.gates.managers.programs import output_of
from scarlog.setup.gates.source import InstallSource
from scarlog.setup.step import Step, back_up_edits
from scarlog.store.project import Project
from scarlog.store.writing import save
from scarlog.vcs.hook_scripts import (
    FRAMEWORKS,
    HOOK_IDS,
    author_of,
    framework_calls_scarlog,
    installed_script,
    read_script,
    without_comments,
)
from scarlog.vcs.repo import Repo

# Where prek's settings stand in a file that is not its own.
_TABLES = (("tool", "prek"), ("package", "metadata", "prek"), ("workspace", "metadata", "prek"))


def hooks_without_us(project: Project, config: str) -> list[str]:
    text = read_script(project.repo.on_disk(config))
    return [hook for hook in HOOK_IDS if not framework_calls_scarlog(text, hook)]


def recorded_program(script: str, variable: str) -> str | None:
    """A framework's hook records the program that installed it, which may not be on PATH."""
    found = re.search(rf"(?m)^{variable}=(.+)$", script)
    try:
        path = "".join(shlex.split(found[1])) if found else ""
    except ValueError:
        return None
    return path if os.path.isabs(path) and os.access(path, os.X_OK) else None


def uses_old_stage_names(text: str) -> bool:
    names = "|".join(OLD_STAGE_NAMES.values())
    a_list = r"""stages["']?\s*[:=][\s\[\]"',\w-]*?"""
    return bool(re.search(rf"{a_list}(?<![\w-])(?:{names})(?![\w:-])", without_comments(text)))


def join(project: Project, config: str, name: str, request: Request, is_old: bool) -> list[Step]:
    """`is_old` says that the framework here may not know the stage names of version 3.2.

    Old names in the file stay, since someone else's version may need them.
    """
    old_names = is_old or uses_old_stage_names(read_script(project.repo.on_disk(config)))
    try:
        file = config_text.load_config(project, config)
        theirs = framework_text.without_our_lines(file.text)
        if any(framework_calls_scarlog(theirs, hook) for hook in HOOK_IDS):
            return []
        if _was_edited(config, file.text, theirs):
            return [Step(f"our block in {config} has been edited, so it was left alone", False)]
        text = _with_our_lines(project.repo, config, file.text, request, old_names)
        if parse(config, text) == parse(config, file.text):  # a formatter may have been over it
            return []
        save(project, config, file.encode(text))
    except ScarlogError as error:
        if not hooks_without_us(project, config):
            return []
        item = repo_item(_as_pin(request.source), old_names)
        lines = _instructions(config, item, _settings(old_names))
        return [config_text.ask_to_add(name, config, error.message, lines)]
    return [Step(f"commit gate: {config}, for {name}")]


def _instructions(config: str, item: dict[str, Any], settings: dict[str, list[str]]) -> str:
    if config.endswith(TOML_ENDING):
        return framework_entry.toml_settings(settings) + framework_entry.toml_item(item, ())
    return f"{framework_entry.yaml_settings(settings)}repos:\n{framework_entry.yaml_item(item)}"


def _settings(old_names: bool) -> dict[str, list[str]]:
    stages = framework_entry.stages_but_commit_msg(old_names)
    return {INSTALL_TYPES: list(HOOK_IDS), DEFAULT_STAGES: stages}


def _table(data: dict[str, Any]) -> tuple[str, ...]:
    return next((keys for keys in _TABLES if isinstance(value_at(data, *keys), dict)), ())


def _section(config: str, text: str) -> dict[str, Any]:
    data = parse(config, text)
    return dict(value_at(data, *_table(data)))


def _items(section: dict[str, Any]) -> list[Any]:
    repos = section.get("repos")
    return repos if isinstance(repos, list) else []


def _our_items(config: str, text: str, theirs: str) -> list[Any]:
    their_items = _items(_section(config, theirs))
    return [item for item in _items(_section(config, text)) if item not in their_items]


def _was_edited(config: str, text: str, theirs: str) -> bool:
    """Judged by what the lines mean, because a formatter or an earlier release words them."""
    items = _our_items(config, text, theirs)
    if len(items) > 1 or not all(map(framework_entry.is_unedited, items)):
        return True
    their_section = _section(config, theirs)
    for key, value in _section(config, text).items():
        if key == "repos" or key in their_section:
            continue
        usual = [*_settings(True).get(key, ()), *_settings(False).get(key, ())]
        least = len(_settings(True).get(key, ()))
        if not isinstance(value, list) or len(value) < least or any(v not in usual for v in value):
            return True
    for line in lines_not_in(text, theirs, *HASH):
        comment = re.search(r"(?:^|\s)#(.*)", line)
        if comment and not re.search("scarlog: |name no stage|frozen: ", comment[1]):
            return True
    return False


def _as_pin(source: InstallSource | None) -> InstallSource | None:
    return source if source and source.revision else None


def _choose_pin(written: list[Any], request: Request) -> InstallSource | None:
    """Each teammate has another installation, so theirs moves only a pin that is out of date."""
    if not written or request.source_was_named:
        return _as_pin(request.source)
    if "rev" not in written[0]:
        return None
    pin = InstallSource(str(written[0].get("repo")), str(written[0]["rev"]))
    if written[0] == repo_item(pin, old_names=False):
        return pin
    return _as_pin(request.source) or pin


def _with_our_lines(repo: Repo, config: str, before: str, request: Request, old_names: bool) -> str:
    text = framework_text.without_our_lines(before)
    expected = parse(config, text)
    table = _table(expected)
    section = value_at(expected, *table)
    written = _our_items(config, before, text)
    item = repo_item(_choose_pin(written, request), old_names)

    settings = {key: value for key, value in _settings(old_names).items() if key not in section}
    if written:
        needs_stages = DEFAULT_STAGES in _section(config, before)
    else:
        needs_stages = not _runs_at_commit_msg(repo, text)
    if not needs_stages:
        settings.pop(DEFAULT_STAGES, None)

    is_toml = config.endswith(TOML_ENDING)
    types = section.get(INSTALL_TYPES)
    if isinstance(types, list) and (missing := [hook for hook in HOOK_IDS if hook not in types]):
        text = framework_text.with_install_types(text, missing, is_toml)
        types += missing
    if is_toml:
        text = framework_text.with_toml_lines(text, item, settings, table)
    else:
        text = framework_text.with_yaml_lines(text, item, settings)
    section.update(settings, repos=[*_items(section), item])
    config_text.verify(config, text, expected)
    return text


def _runs_at_commit_msg(repo: Repo, text: str) -> bool:
    """Whether the framework runs at commit-msg already, here or in other clones.

    Hooks that name no stage then do too.
    """
    if author_of(installed_script(repo, "commit-msg")) in FRAMEWORKS:
        return True
    sign = r"(?<![\w-])commit-msg"
    if author_of(installed_script(repo, "pre-commit")) in FRAMEWORKS:
        # This clone shows that one hook's stage does not get commit-msg installed.
        sign = rf"{INSTALL_TYPES}\s*[:=][^:=]*{sign}"
    return bool(re.search(f"{sign}|COMMIT_EDITMSG", without_comments(text)))


def install_hooks(project: Project, config: str, name: str, program: list[str]) -> list[Step]:
    """Have the framework install the hooks that it lacks in this clone. `program` may be empty."""
    repo = project.repo
    options = []
    for hook in HOOK_IDS:
        is_installed = author_of(installed_script(repo, hook)) in FRAMEWORKS
        if not is_installed and hook not in hooks_without_us(project, config):
            options += ["--hook-type", hook]
    if not options:
        return []
    if "--config" in installed_script(repo, "pre-commit"):
        options += ["--config", config]
    # With a configuration that it cannot read, its hooks would refuse every commit.
    if (
        can_read(repo, config, program)
        and output_of(repo, *program, "install", *options) is not None
    ):
        return [Step(f"ran `{name} install`")]
    return [Step(f"`{name} install` could not run, so plain git hooks stand in for it", False)]


def can_read(repo: Repo, config: str, program: list[str]) -> bool:
    return bool(program) and output_of(repo, *program, "validate-config", config) is not None


def leave(project: Project, config: str, program: list[str], is_shared: bool) -> list[Step]:
    if hooks_without_us(project, config) == list(HOOK_IDS):
        return []
    try:
        file = config_text.load_config(project, config)
        text = framework_text.without_our_lines(file.text)
        was_edited = _was_edited(config, file.text, text)
    except ScarlogError as error:
        return [config_text.ask_to_remove(config, error)]
    steps = []
    if was_edited:
        steps += back_up_edits(project.repo, config, file, lines_not_in(file.text, text, *HASH))
    if save(project, config, file.encode(text)):
        steps.append(Step(f"removed the commit gate from {config}"))
    if hooks_without_us(project, config) != list(HOOK_IDS):
        steps.append(config_text.ask_to_remove(config))
    # Without our `default_stages`, every hook would run on the message too.
    had_our_stages = DEFAULT_STAGES in file.text and DEFAULT_STAGES not in text
    if had_our_stages and "commit-msg" not in without_comments(text) and program and not is_shared:
        output_of(project.repo, *program, "uninstall", "--hook-type", "commit-msg")
    return steps
