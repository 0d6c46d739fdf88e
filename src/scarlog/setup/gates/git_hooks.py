"""The commit gate as plain git hooks, beside whatever hooks are there."""

import contextlib
import os
import re

from scarlog.base.encoding import Decoded
from scarlog.base.errors import Unreadable
from scarlog.base.files import read_if_present, write_atomic, write_private
from scarlog.base.layout import SETTINGS_PATHS
from scarlog.base.marked_blocks import HASH, Block, find_block, put_block
from scarlog.base.system_text import text_of
from scarlog.base.text import lines_of
from scarlog.render.backups import lines_not_in
from scarlog.setup.executable import FIND_EXECUTABLE, is_look_up
from scarlog.setup.step import Step, keep_edits
from scarlog.store.project import Project
from scarlog.vcs.commit_hooks import UNINSTALLED
from scarlog.vcs.repo import Repo
from scarlog.vcs.setup import hooks_folder, remove_local_section

ARGUMENTS = {"pre-commit": "--staged", "commit-msg": '--commit-msg "$1"'}
_MOVED = ".before-scarlog"
_CREATED = "#!/bin/sh\n# Created by `scarlog init`.\n"
_SHELL = re.compile(r"#!\s*\S*(?:/|env\s+)(?:ba|da|z|k|a)?sh\b")
# One script for many hooks tells by its own name which of them to be.
_READS_OWN_NAME = re.compile(
    rb"(?i)basename[^\n]{0,40}(?:\$\{?0|argv|__file|BASH_SOURCE|PROGRAM_NAME)|\$\{0##|(?:argv\[0\]|__file__)\)\.(?:name|stem)"
)
_BODY = """\
if [ -f {settings} ] || git cat-file -e :{settings} 2>/dev/null; then
  scarlog=$(command -v "$({find})" || true)
  if [ -n "$scarlog" ]; then
    "$scarlog" check {arguments} || exit $?
  else
    echo "scarlog is not installed here, so this commit was not checked" >&2
  fi
fi
"""
_CHAIN = f'if [ -x "$0{_MOVED}" ]; then exec "$0{_MOVED}" "$@"; fi\n'


def rejoin(repo: Repo) -> None:
    """Make the shared hooks check this work tree again."""
    with contextlib.suppress(FileNotFoundError):
        os.unlink(repo.private(UNINSTALLED))


def _folder(repo: Repo) -> str | None:
    folder = hooks_folder(repo)
    if folder.machine_wide or (os.path.exists(folder.path) and not os.path.isdir(folder.path)):
        return None
    # Husky regenerates `.husky/_`, whose scripts call those one level up.
    return (
        os.path.dirname(folder.path)
        if folder.path.endswith(os.path.join(".husky", "_"))
        else folder.path
    )


def install(project: Project) -> list[Step]:
    folder = _folder(project.repo)
    if folder is None:
        commands = " and ".join(
            f"`scarlog check {arguments}` to {name}" for name, arguments in ARGUMENTS.items()
        )
        return [
            Step(
                f"no commit gate: core.hooksPath is not this repository's own folder. Add {commands}",
                False,
            )
        ]
    steps = []
    for name, arguments in ARGUMENTS.items():
        path = os.path.join(folder, name)
        shown = project.repo.inside(path) or path
        try:
            if _install_hook(
                path,
                _BODY.format(
                    find=FIND_EXECUTABLE, settings=project.layout.settings, arguments=arguments
                ),
            ):
                steps.append(Step(f"commit gate: {shown}"))
        except Unreadable as error:
            steps.append(Step(f"the {name} hook was left alone: {error.at(shown)}", False))
    return steps


def _script(path: str) -> Decoded | None:
    """The hook's text, if it is a shell script of its own that runs now. Only such a one can take our block."""
    data = None if os.path.islink(path) else read_if_present(path)
    # To a shell a script is bytes, in any encoding.
    file = Decoded(text_of(data)) if data is not None and b"\0" not in data else None
    in_husky = os.path.basename(os.path.dirname(path)) == ".husky"
    runs = in_husky or os.access(path, os.X_OK) or HASH.begin.encode() in (data or b"")
    return (
        file
        if file and runs and (_SHELL.match(file.text) or not file.text.startswith("#!"))
        else None
    )


def _install_hook(path: str, body: str) -> bool:
    file = _script(path)
    if file is None and os.path.lexists(path):
        _move_aside(path)
    created = file is None
    file = file or Decoded(_CREATED)
    block = find_block(lines_of(file.text), HASH)
    if block and _edited_lines(file, block):
        raise Unreadable(
            "our block has been edited",
            "to have ours back, delete the block first",
            block.begin + 1,
        )
    # The block goes first, since the script may end in `exit` or `exec`.
    at = 1 if file.text.startswith("#!") and not created else None if created else 0
    text = put_block(file, HASH, body + _CHAIN * os.path.lexists(path + _MOVED), block, at)
    return write_atomic(path, file.encode(text), executable=created)


def _move_aside(path: str) -> None:
    name = os.path.basename(path)
    if os.path.lexists(path + _MOVED):
        raise Unreadable(f"it cannot be moved aside, because {name}{_MOVED} exists", "remove one")
    if _READS_OWN_NAME.search(read_if_present(path) or b""):
        remedy = f"have it run `scarlog check {ARGUMENTS[name]}`"
        raise Unreadable(
            "it reads its own name, so it would stop working if it were moved aside", remedy
        )
    os.rename(path, path + _MOVED)


def _edited_lines(file: Decoded, block: Block) -> list[str]:
    """The lines in our block that we would not write."""
    bodies = [
        _BODY.format(find=FIND_EXECUTABLE, settings=path, arguments=flags)
        for path in SETTINGS_PATHS
        for flags in ARGUMENTS.values()
    ]
    others = lines_not_in(block.text_in(lines_of(file.text)), _CHAIN, *bodies)
    return [line for line in others if not is_look_up(line)]


def uninstall(project: Project, others: list[Repo]) -> list[Step]:
    """`others` are the work trees that go on using scarlog. They share git's settings, and most often its hooks."""
    repo, steps = project.repo, []
    folder = _folder(repo)
    if not others:
        remove_local_section(repo, "scarlog")
    elif not os.path.exists(repo.private(UNINSTALLED)):
        write_private(repo.private(UNINSTALLED), b"")
        steps.append(Step(f"switched the commit gate off here; {others[0].root} keeps it"))
    if folder is None or folder in map(_folder, others):
        return steps
    # The pre-commit framework moves a hook that it finds to NAME.legacy.
    for name in [name + ending for name in ARGUMENTS for ending in ("", ".legacy")]:
        path = os.path.join(folder, name)
        shown = repo.inside(path) or path
        try:
            steps += _uninstall_hook(repo, path, shown)
        except Unreadable as error:
            steps.append(Step(f"left alone: {error.at(shown)}", False))
    return steps


def _uninstall_hook(repo: Repo, path: str, shown: str) -> list[Step]:
    file = _script(path)
    lines = lines_of(file.text) if file else []
    block = find_block(lines, HASH)
    if not file or not block:
        return []
    steps = [Step(f"removed the commit gate from {shown}")]
    steps += keep_edits(repo, shown, file, _edited_lines(file, block))
    rest = "".join(lines[: block.begin] + lines[block.end + 1 :])
    if rest.strip() != _CREATED.strip():
        write_atomic(path, file.encode(rest))
    elif os.path.lexists(path + _MOVED):
        os.replace(path + _MOVED, path)
    else:
        os.unlink(path)
    return steps
