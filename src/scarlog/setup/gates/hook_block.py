"""Our block in a hook's script, beside whatever else the script does."""

import os
import re
from itertools import product

from scarlog.base.encoding import Decoded
from scarlog.base.errors import Unreadable
from scarlog.base.files import read_if_present, write_atomic
from scarlog.base.layout import SETTINGS_PATHS
from scarlog.base.marked_blocks import HASH, Block, drop_block, find_block, put_block
from scarlog.base.read_only import is_read_only
from scarlog.base.system_text import text_of
from scarlog.base.text import lines_of
from scarlog.render.backups import lines_not_in
from scarlog.setup.executable import (
    FIND_EXECUTABLE,
    HOW_TO_INSTALL,
    NOT_CHECKED,
    is_executable_lookup,
)
from scarlog.setup.step import Step, back_up_edits, left_for_outside
from scarlog.store.project import Project
from scarlog.vcs.hook_scripts import (
    FRAMEWORKS,
    LEGACY_ENDING,
    author_of,
    leads_to_scarlog,
    read_script,
)
from scarlog.vcs.repo import Repo

ARGUMENTS = {"pre-commit": "--staged", "commit-msg": '--commit-msg "$1"'}
# Further conditions for the block to run.
IN_HUSKY = '[ "${HUSKY-}" != 0 ]'  # a script of ours does not load Husky 8's own test of this
UNTIL_FRAMEWORK_RUNS = '[ "${0##*.}" != legacy ]'  # once installed, it runs scarlog itself

_MOVED = ".before-scarlog"
_SET_ASIDE = (LEGACY_ENDING, ".old")  # by a framework, and by Lefthook
_CREATED = "#!/bin/sh\n# Created by `scarlog init`.\n"
_SHELL_SHEBANG = re.compile(r"#!\s*\S*(?:/|env\s+)(?:ba|da|z|k|a)?sh\b")
# One script for many hooks tells by its own name which of them to be.
_READS_OWN_NAME = re.compile(
    rb"(?i)basename[^\n]{0,40}(?:\$\{?0|argv|__file|BASH_SOURCE|PROGRAM_NAME)"  # any language
    rb"|\$\{0##"  # a shell's `${0##*/}`
    rb"|(?:argv\[0\]|__file__)\)\.(?:name|stem)"  # Python's pathlib
)
_LOADS_HUSKY = re.compile(r"\s*(?:\.|source)\s.*/husky\.sh")
_IS_ADOPTED = "[ -f {0} ] || git cat-file -e :{0} 2>/dev/null"
_BODY = f"""\
if {{condition}}; then
  scarlog=$(command -v "$({FIND_EXECUTABLE})" || true)
  if [ -n "$scarlog" ]; then
    "$scarlog" check {{arguments}} || exit $?
  else
    echo "{NOT_CHECKED}" >&2
    echo "{HOW_TO_INSTALL}" >&2
  fi
fi
"""
_MOVED_HOOK = f'"${{0%{LEGACY_ENDING}}}{_MOVED}"'
_RUN_MOVED_HOOK = f'if [ -x {_MOVED_HOOK} ]; then exec {_MOVED_HOOK} "$@"; fi\n'


def is_adopted_test(settings_path: str) -> str:
    """Shell that is false on a branch from before `init`. A sparse checkout lacks the file."""
    return _IS_ADOPTED.format(settings_path)


def _body(settings_path: str, hook: str, only_if: str) -> str:
    condition = is_adopted_test(settings_path)
    if only_if:
        condition += f" && {only_if}"
    return _BODY.format(condition=condition, arguments=ARGUMENTS[hook])


def _without_block(script: str) -> str:
    return re.sub(f"(?s){HASH.begin}.*{HASH.end}", "", script)


def is_someone_elses(path: str, manager: str) -> bool:
    """Whether the hook does a job that neither we nor this manager gave it."""
    script = _without_block(read_script(path)).strip()
    if os.path.lexists(path + _MOVED):
        return True
    is_run = os.access(path, os.X_OK)
    return is_run and script != _CREATED.strip() and author_of(script) != manager


def runs_twice(repo: Repo, hook: str) -> bool:
    """Whether a framework runs scarlog, and also the plain hook that it set aside."""
    path = repo.git_path(f"hooks/{hook}")
    script = read_script(path)
    set_aside = read_script(path + LEGACY_ENDING)
    if HASH.begin not in set_aside or UNTIL_FRAMEWORK_RUNS in set_aside:
        return False
    return author_of(script) in FRAMEWORKS and leads_to_scarlog(repo, script, hook)


def add(project: Project, folder: str, hook: str, only_if: str = "") -> list[Step]:
    """Have the hook run scarlog once: by our block, unless it does so without."""
    repo = project.repo
    path = os.path.join(folder, hook)
    script = read_script(path)
    if IN_HUSKY in script:
        only_if = IN_HUSKY
    in_husky = only_if == IN_HUSKY
    is_run = in_husky or os.access(path, os.X_OK)
    if is_run and leads_to_scarlog(repo, _without_block(script), hook):
        removed = remove(repo, folder, hook)
        return [step for step in removed if not step.done]
    if author_of(script) in FRAMEWORKS and HASH.begin not in script and not in_husky:
        path += LEGACY_ENDING  # the framework's next install would erase a block in its own script
        only_if = ""
    shown = repo.path_from_root(path) or path
    try:
        if _put(path, _body(project.layout.settings, hook, only_if), in_husky):
            return [Step(f"commit gate: {shown}")]
    except Unreadable as error:
        return [Step(f"the {hook} hook was left alone: {error.at(shown)}", done=False)]
    except OSError:
        if not is_read_only(path):
            raise
        return [left_for_outside("no commit gate", shown)]
    return []


def _shell_script(path: str) -> Decoded | None:
    """The hook's text, if it can take our block: it is a shell script, and no link."""
    if os.path.islink(path):
        return None
    data = read_if_present(path)
    if data is None or b"\0" in data:
        return None
    text = text_of(data)  # to a shell a script is bytes, in any encoding
    if text.startswith("#!") and not _SHELL_SHEBANG.match(text):
        return None
    return Decoded(text)


def _put(path: str, body: str, in_husky: bool) -> bool:
    """Returns whether the file changed."""
    file = _shell_script(path)
    # Husky's scripts need no executable bit. Any other hook without it has been switched off.
    if file and not (in_husky or os.access(path, os.X_OK) or HASH.begin in file.text):
        file = None
    is_new = file is None
    if file is None:
        if os.path.lexists(path):
            _move_aside(path)
        file = Decoded(_CREATED)
    lines = lines_of(file.text)
    block = find_block(lines, HASH)
    if block and _edited_lines(file, block):
        remedy = "to have ours back, delete the block first"
        raise Unreadable("our block has been edited", remedy, block.begin + 1)
    if os.path.lexists(_moved_path(path)):
        body += _RUN_MOVED_HOOK
    if block and block.begin < _first_free_line(lines):
        file = Decoded(drop_block(file, block) or "")
        lines = lines_of(file.text)
        block = None
    # In someone's script the block goes first, since the script may end in `exit` or `exec`.
    position = None if is_new else _first_free_line(lines)
    text = put_block(file, HASH, body, block, position)
    return write_atomic(path, file.encode(text), executable=is_new)


def _first_free_line(lines: list[str]) -> int:
    """Husky 8's husky.sh starts the script again, so a line above it would run twice."""
    for index, line in enumerate(lines):
        if _LOADS_HUSKY.match(line):
            return index + 1
    return 1 if lines and lines[0].startswith("#!") else 0


def _moved_path(path: str) -> str:
    """Where we moved the hook that was there, even if a manager has since set ours aside."""
    return os.path.splitext(path)[0] + _MOVED


def _move_aside(path: str) -> None:
    name = os.path.basename(path).removesuffix(LEGACY_ENDING)
    if os.path.lexists(_moved_path(path)):
        raise Unreadable(f"it cannot be moved aside, because {name}{_MOVED} exists", "remove one")
    if _READS_OWN_NAME.search(read_if_present(path) or b""):
        remedy = f"have it run `scarlog check {ARGUMENTS[name]}`"
        message = "it reads its own name, so it would stop working if it were moved aside"
        raise Unreadable(message, remedy)
    os.rename(path, _moved_path(path))


def _edited_lines(file: Decoded, block: Block) -> list[str]:
    """The lines in our block that we would not write."""
    variants = product(SETTINGS_PATHS, ARGUMENTS, ("", IN_HUSKY, UNTIL_FRAMEWORK_RUNS))
    bodies = [_body(*variant) for variant in variants]
    others = lines_not_in(block.text_in(lines_of(file.text)), *bodies)
    return [line for line in others if not is_executable_lookup(line) and _MOVED not in line]


def remove(repo: Repo, folder: str, hook: str) -> list[Step]:
    steps = []
    for ending in ("", *_SET_ASIDE):
        path = os.path.join(folder, hook + ending)
        shown = repo.path_from_root(path) or path
        try:
            steps += _remove_from(repo, path, shown)
        except Unreadable as error:
            steps.append(Step(f"left alone: {error.at(shown)}", done=False))
    return steps


def _remove_from(repo: Repo, path: str, shown: str) -> list[Step]:
    file = _shell_script(path)
    if file is None:
        return []
    block = find_block(lines_of(file.text), HASH)
    if block is None:
        return []
    steps = [Step(f"removed the commit gate from {shown}")]
    steps += back_up_edits(repo, shown, file, _edited_lines(file, block))
    rest = drop_block(file, block)
    if rest is not None and rest.strip() != _CREATED.strip():
        write_atomic(path, file.encode(rest))
    elif os.path.lexists(_moved_path(path)):
        os.replace(_moved_path(path), path)
    else:
        os.unlink(path)
    return steps
