"""The commit gate through the pre-commit framework, for repositories that use it."""

import os
import re
import shutil
import subprocess
import sysconfig
import textwrap

from scarlog.base.encoding import Decoded
from scarlog.base.errors import ScarlogError
from scarlog.base.files import read_if_present
from scarlog.base.marked_blocks import HASH
from scarlog.base.text import lines_of
from scarlog.render.backups import lines_not_in
from scarlog.setup.executable import FIND_EXECUTABLE
from scarlog.setup.gates.source import InstallSource
from scarlog.setup.step import Step, keep_edits
from scarlog.store.project import Project
from scarlog.store.writing import load, save
from scarlog.store.yaml.foreign import top_level_keys
from scarlog.store.yaml.write import dump

CONFIG = ".pre-commit-config.yaml"
# Git clients often start hooks without the user's PATH.
_RUN = f"""sh -c '"$({FIND_EXECUTABLE})" "$@"' sh"""
_HOOKS: dict[str, dict[str, object]] = {
    "scarlog": {
        "entry": f"{_RUN} check --staged",
        "stages": ("pre-commit",),
        "pass_filenames": False,
    },
    "scarlog-commit-msg": {"entry": f"{_RUN} check --commit-msg", "stages": ("commit-msg",)},
}
_DEFAULTS = {
    "default_install_hook_types": "default_install_hook_types: [pre-commit, commit-msg]\n",
    "default_stages": "# Hooks that name no stage would otherwise run a second time, on the commit message.\n"
    "default_stages: [pre-commit, pre-merge-commit, pre-push, manual, prepare-commit-msg,\n"
    "                 post-checkout, post-commit, post-merge, post-rewrite, pre-rebase]\n",
}
_WAS_EMPTY = "  # scarlog: was []"


def install(project: Project, source: InstallSource | None) -> tuple[list[Step], bool]:
    """Returns the steps, and whether the framework now runs our hooks in this clone."""
    try:
        file = load(project, CONFIG)
        if file is None or not file.text.strip():
            return [], False
        steps = []
        if "id: scarlog" not in file.text:
            save(
                project,
                CONFIG,
                file.encode(_with_hooks(file, source, _checks_messages(project, file))),
            )
            steps.append(Step(f"commit gate: {CONFIG}"))
    except ScarlogError as error:
        return [
            Step(f"{CONFIG} was left alone, and plain git hooks are used: {error.message}", False)
        ], False
    if _framework(project, "install", "--hook-type", "pre-commit", "--hook-type", "commit-msg"):
        return steps, True
    return [
        *steps,
        Step("`pre-commit install` could not run, so plain git hooks stand in for it", False),
    ], False


def _entry(source: InstallSource | None) -> str:
    """With a revision the framework installs scarlog for each developer. Without one, it runs theirs."""
    if source and source.revision:
        return dump(
            [
                {
                    "repo": source.url,
                    "rev": source.revision,
                    "hooks": [{"id": name} for name in _HOOKS],
                }
            ]
        )
    common = {"language": "system", "always_run": True}
    return dump(
        [
            {
                "repo": "local",
                "hooks": [{"id": n, "name": n, **common, **hook} for n, hook in _HOOKS.items()],
            }
        ]
    )


def _checks_messages(project: Project, file: Decoded) -> bool:
    """Whether the framework runs at commit-msg already, here or in other clones. Hooks with no stage then do too."""
    installed = read_if_present(project.repo.git_path("hooks/commit-msg")) or b""
    return b"pre-commit.com" in installed or bool(
        re.search(r"(?<![\w-])commit-msg|COMMIT_EDITMSG", file.text)
    )


def _with_hooks(file: Decoded, source: InstallSource | None, checks_messages: bool) -> str:
    keys = top_level_keys(file.plain)
    lines = file.whole_lines()
    repos = keys.get("repos")
    if (
        repos is None
        or repos.column
        or (repos.item_column is None and "[]" not in lines[repos.line])
    ):
        raise ScarlogError("its `repos` is not a list with one `- repo:` for each item")
    if repos.item_column is None:
        lines[repos.line] = lines[repos.line].replace(" []", _WAS_EMPTY, 1)
    # Our entry goes last, so that it judges the files as formatters leave them.
    end = min(
        [key.line for key in keys.values() if key.line > repos.line]
        + [repos.document_end, len(lines)]
    )
    while not lines[end - 1].strip() or lines[end - 1].startswith("#"):
        end -= 1
    indent = " " * (2 if repos.item_column is None else repos.item_column)
    additions = _marked(textwrap.dedent(_entry(source)), indent)
    settled = {*keys, "default_stages"} if checks_messages else set(keys)
    if defaults := "".join(text for key, text in _DEFAULTS.items() if key not in settled):
        additions += _marked(defaults, "")
    return "".join([*lines[:end], additions.replace("\n", file.newline), *lines[end:]])


def _marked(text: str, indent: str) -> str:
    return textwrap.indent(f"{HASH.begin}\n{text}{HASH.end}\n", indent)


def _framework(project: Project, *arguments: str) -> bool:
    search = os.pathsep.join([os.environ.get("PATH", ""), sysconfig.get_path("scripts")])
    program = shutil.which("pre-commit", path=search)
    if program is None:
        return False
    command = [program, *arguments]
    return (
        subprocess.run(
            command, cwd=project.repo.root, stdin=subprocess.DEVNULL, capture_output=True
        ).returncode
        == 0
    )


def uninstall(project: Project, is_shared: bool) -> list[Step]:
    """`is_shared` says that another work tree still needs the hooks that the framework has installed."""
    try:
        file = load(project, CONFIG)
    except ScarlogError:
        return []
    if file is None or "scarlog" not in file.text:
        return []
    marks = [line.strip() for line in lines_of(file.text) if line.strip() in HASH]
    kept, inside = [], False
    for line in lines_of(file.text):
        inside = inside or line.strip() == HASH.begin
        kept += [] if inside else [line]
        inside = inside and line.strip() != HASH.end
    if not marks or marks != list(HASH) * (len(marks) // 2):
        return [
            Step(
                f"{CONFIG} names scarlog outside a pair of our markers: remove that by hand", False
            )
        ]
    text = "".join(kept)
    steps = [Step(f"removed the commit gate from {CONFIG}")]
    lost = lines_not_in(
        file.text,
        text,
        *HASH,
        *_DEFAULTS.values(),
        _entry(None),
        _entry(InstallSource("url", "revision")),
    )
    edited = [line for line in lost if not re.match(r"\s*(?:- repo: \S*scarlog|rev: )", line)]
    steps += keep_edits(project.repo, CONFIG, file, edited)
    text = text.replace(_WAS_EMPTY, "" if "- repo:" in text else " []")
    save(project, CONFIG, file.encode(text))
    # Without our `default_stages`, every hook would run on the message too.
    had_our_stages = "default_stages" in file.text and "default_stages" not in text
    if had_our_stages and "commit-msg" not in text and not is_shared:
        _framework(project, "uninstall", "--hook-type", "commit-msg")
    return steps
