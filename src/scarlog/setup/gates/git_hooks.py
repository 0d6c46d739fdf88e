"""The commit gate as plain git hooks, beside whatever hooks are there."""

import contextlib
import os
import re
from itertools import product

from scarlog.base.encoding import Decoded
from scarlog.base.errors import Unreadable
from scarlog.base.files import read_if_present, write_atomic, write_private
from scarlog.base.layout import SETTINGS_PATHS
from scarlog.base.marked_blocks import HASH, Block, find_block, put_block
from scarlog.base.system_text import text_of
from scarlog.base.text import lines_of
from scarlog.render.backups import lines_not_in
from scarlog.setup.executable import FIND_EXECUTABLE, is_executable_lookup
from scarlog.setup.step import Step, back_up_edits
from scarlog.store.project import Project
from scarlog.vcs.commit_hooks import (
    LEGACY_ENDING,
    UNINSTALLED,
    editable_hooks_folder,
    has_uninstalled,
)
from scarlog.vcs.repo import Repo
from scarlog.vcs.setup import hooks_folder, remove_local_section

_ARGUMENTS = {"pre-commit": "--staged", "commit-msg": '--commit-msg "$1"'}
_MOVED = ".before-scarlog"
_CREATED = "#!/bin/sh\n# Created by `scarlog init`.\n"
_SHELL_SHEBANG = re.compile(r"#!\s*\S*(?:/|env\s+)(?:ba|da|z|k|a)?sh\b")
# One script for many hooks tells by its own name which of them to be.
_READS_OWN_NAME = re.compile(
    rb"(?i)basename[^\n]{0,40}(?:\$\{?0|argv|__file|BASH_SOURCE|PROGRAM_NAME)"  # any language
    rb"|\$\{0##"  # a shell's `${0##*/}`
    rb"|(?:argv\[0\]|__file__)\)\.(?:name|stem)"  # Python's pathlib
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
_RUN_MOVED_HOOK = f'if [ -x "$0{_MOVED}" ]; then exec "$0{_MOVED}" "$@"; fi\n'


def clear_uninstalled_mark(repo: Repo) -> None:
    """Make the shared hooks check this work tree again."""
    with contextlib.suppress(FileNotFoundError):
        os.unlink(repo.private(UNINSTALLED))


def _own_hooks_folder(repo: Repo) -> str | None:
    """None if other repositories use the folder too, or if the path is a file such as /dev/null."""
    folder = hooks_folder(repo)
    if folder.machine_wide:
        return None
    if os.path.exists(folder.path) and not os.path.isdir(folder.path):
        return None
    return editable_hooks_folder(folder.path)


def _body(settings_path: str, hook: str) -> str:
    return _BODY.format(find=FIND_EXECUTABLE, settings=settings_path, arguments=_ARGUMENTS[hook])


def install(project: Project) -> list[Step]:
    folder = _own_hooks_folder(project.repo)
    if folder is None:
        commands = [f"`scarlog check {flags}` to {hook}" for hook, flags in _ARGUMENTS.items()]
        problem = "core.hooksPath is not this repository's own folder"
        return [Step(f"no commit gate: {problem}. Add {' and '.join(commands)}", done=False)]
    steps = []
    for hook in _ARGUMENTS:
        path = os.path.join(folder, hook)
        shown = project.repo.path_from_root(path) or path
        try:
            if _install_hook(path, _body(project.layout.settings, hook)):
                steps.append(Step(f"commit gate: {shown}"))
        except Unreadable as error:
            steps.append(Step(f"the {hook} hook was left alone: {error.at(shown)}", done=False))
    return steps


def _shell_script(path: str) -> Decoded | None:
    """The hook's text, if it can take our block: it is a shell script, runs, and is no link."""
    if os.path.islink(path):
        return None
    data = read_if_present(path)
    if data is None or b"\0" in data:
        return None
    text = text_of(data)  # to a shell a script is bytes, in any encoding
    if text.startswith("#!") and not _SHELL_SHEBANG.match(text):
        return None
    in_husky = os.path.basename(os.path.dirname(path)) == ".husky"  # it needs no executable bit
    if in_husky or os.access(path, os.X_OK) or HASH.begin in text:
        return Decoded(text)
    return None


def _install_hook(path: str, body: str) -> bool:
    """Returns whether the file changed."""
    file = _shell_script(path)
    is_new = file is None
    if file is None:
        if os.path.lexists(path):
            _move_aside(path)
        file = Decoded(_CREATED)
    block = find_block(lines_of(file.text), HASH)
    if block and _edited_lines(file, block):
        remedy = "to have ours back, delete the block first"
        raise Unreadable("our block has been edited", remedy, block.begin + 1)
    if os.path.lexists(path + _MOVED):
        body += _RUN_MOVED_HOOK
    # In someone's script the block goes first, since the script may end in `exit` or `exec`.
    if is_new:
        position = None  # the end
    elif file.text.startswith("#!"):
        position = 1
    else:
        position = 0
    text = put_block(file, HASH, body, block, position)
    return write_atomic(path, file.encode(text), executable=is_new)


def _move_aside(path: str) -> None:
    name = os.path.basename(path)
    if os.path.lexists(path + _MOVED):
        raise Unreadable(f"it cannot be moved aside, because {name}{_MOVED} exists", "remove one")
    if _READS_OWN_NAME.search(read_if_present(path) or b""):
        remedy = f"have it run `scarlog check {_ARGUMENTS[name]}`"
        message = "it reads its own name, so it would stop working if it were moved aside"
        raise Unreadable(message, remedy)
    os.rename(path, path + _MOVED)


def _edited_lines(file: Decoded, block: Block) -> list[str]:
    """The lines in our block that we would not write."""
    bodies = [_body(path, hook) for path, hook in product(SETTINGS_PATHS, _ARGUMENTS)]
    others = lines_not_in(block.text_in(lines_of(file.text)), _RUN_MOVED_HOOK, *bodies)
    return [line for line in others if not is_executable_lookup(line)]


def uninstall(project: Project, others: list[Repo]) -> list[Step]:
    """`others` are the work trees that go on using scarlog.

    They share git's settings, and most often its hooks.
    """
    repo = project.repo
    steps = []
    folder = _own_hooks_folder(repo)
    if not others:
        remove_local_section(repo, "scarlog")
    elif not has_uninstalled(repo):
        write_private(repo.private(UNINSTALLED), b"")
        steps.append(Step(f"switched the commit gate off here; {others[0].root} keeps it"))
    if folder is None or folder in map(_own_hooks_folder, others):
        return steps
    for hook, ending in product(_ARGUMENTS, ("", LEGACY_ENDING)):
        path = os.path.join(folder, hook + ending)
        shown = repo.path_from_root(path) or path
        try:
            steps += _uninstall_hook(repo, path, shown)
        except Unreadable as error:
            steps.append(Step(f"left alone: {error.at(shown)}", done=False))
    return steps


def _uninstall_hook(repo: Repo, path: str, shown: str) -> list[Step]:
    file = _shell_script(path)
    if file is None:
        return []
    lines = lines_of(file.text)
    block = find_block(lines, HASH)
    if block is None:
        return []
    steps = [Step(f"removed the commit gate from {shown}")]
    steps += back_up_edits(repo, shown, file, _edited_lines(file, block))
    rest = "".join(lines[: block.begin] + lines[block.end + 1 :])
    if rest.strip() != _CREATED.strip():
        write_atomic(path, file.encode(rest))
    elif os.path.lexists(path + _MOVED):
        os.replace(path + _MOVED, path)
    else:
        os.unlink(path)
    return steps
