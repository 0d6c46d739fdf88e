"""The merge driver: a block in .gitattributes names its files, and git's local config runs it."""

import os
import posixpath
import re

from scarlog.base.encoding import Decoded
from scarlog.base.errors import Unreadable
from scarlog.base.files import read_if_present
from scarlog.base.layout import YAML_ENDINGS
from scarlog.base.marked_blocks import HASH, Block, drop_block, find_block, put_block
from scarlog.base.system_text import text_of
from scarlog.base.text import lines_of
from scarlog.render.backups import lines_not_in
from scarlog.render.targets import BLOCK_FILES, COPILOT_FOLDER, CURSOR_FOLDER, Targets
from scarlog.setup.executable import FIND_EXECUTABLE
from scarlog.setup.step import Step, back_up_edits, left_for_outside
from scarlog.store.instructions.names import RULES_FOLDER
from scarlog.store.project import Project
from scarlog.vcs.commit_hooks import other_gated_trees
from scarlog.vcs.repo import Repo
from scarlog.vcs.setup import can_set_local_config, remove_local_section, set_local_config

_FILE = ".gitattributes"
_SECTION = "merge.scarlog"
_KEY = f"{_SECTION}.driver"
_ATTRIBUTE = " merge=scarlog"
_COMMENT = "# Merges rule by rule, in each clone that has run `scarlog init`.\n"
_MARK = "\ufeff"  # git skips a byte-order mark only at the file's start

_COMMAND = "; ".join(
    [
        f'scarlog=$(command -v "$({FIND_EXECUTABLE})") && "$scarlog" premerge -- %O %A %B %P',
        # The sides' names. Git before 2.44 does not know them, and leaves `%X` as it is.
        "case %X in %%X) set -- ours base theirs;; *) set -- %X %S %Y;; esac",
        # This runs whatever became of scarlog. Its exit code counts the conflicts, or is 255 for
        # a binary file, which git would take for a crash.
        'git merge-file --marker-size=%L -L "$1" -L "$2" -L "$3" %A %O %B || exit 1',
    ]
)


def install(project: Project) -> list[Step]:
    repo = project.repo
    try:
        file, block = _read_attributes(repo)
    except Unreadable as error:
        return [Step(f"no merge driver: {error.at(_FILE)}", done=False)]
    body = _COMMENT + "".join(f"{pattern}{_ATTRIBUTE}\n" for pattern in _patterns(project))
    steps = back_up_edits(repo, _FILE, file, _edited_lines(file, block))
    # Of two lines for one path the later wins, so ours go first and the user's own hold.
    text = put_block(file, HASH, body, block, at=0)
    has_changed = repo.write(_FILE, (file or Decoded()).encode(text))
    if repo.try_git("config", "--local", _KEY) != _COMMAND:
        if not can_set_local_config(repo):
            return [*steps, left_for_outside("no merge driver in this clone", "git's config")]
        set_local_config(repo, _KEY, _COMMAND)
        has_changed = True
    if has_changed:
        steps.append(Step(f"merge driver for rules: {_FILE} and git's local config"))
    return steps


def uninstall(project: Project) -> list[Step]:
    repo = project.repo
    steps = []
    # Work trees share git's config.
    if repo.try_git("config", "--local", _KEY) and not other_gated_trees(repo):
        remove_local_section(repo, _SECTION)
        steps.append(Step("removed the merge driver from git's local config"))
    if os.path.islink(repo.on_disk(_FILE)):  # `install` never wrote to it
        return steps
    try:
        file, block = _read_attributes(repo)
    except Unreadable as error:
        return [*steps, Step(f"left alone: {error.at(_FILE)}", done=False)]
    if file is None or block is None:
        return steps
    steps += back_up_edits(repo, _FILE, file, _edited_lines(file, block))
    rest = drop_block(file, block)
    if rest is None:
        repo.remove(_FILE)
    else:
        repo.write(_FILE, file.encode(rest))
    return [*steps, Step(f"removed the merge driver from {_FILE}")]


def _read_attributes(repo: Repo) -> tuple[Decoded | None, Block | None]:
    place = repo.on_disk(_FILE)
    if os.path.islink(place):
        raise Unreadable("it is a link, which git does not follow", "make it a plain file")
    data = read_if_present(place)
    if data is None:
        return None, None
    text = text_of(data)  # to git it is bytes, in any encoding
    file = Decoded(text.removeprefix(_MARK), mark=_MARK if text.startswith(_MARK) else "")
    return file, find_block(lines_of(file.text), HASH)


def _edited_lines(file: Decoded | None, block: Block | None) -> list[str]:
    """The lines in our block that we would not write."""
    if file is None or block is None:
        return []
    lines = lines_not_in(block.text_in(lines_of(file.text)), _COMMENT)
    return [line for line in lines if not line.endswith(_ATTRIBUTE)]


def _patterns(project: Project) -> list[str]:
    """They cover every target, so that choosing another needs no second `init`."""
    layout = project.layout
    places = [(layout.rules, f"/**/*{ending}") for ending in YAML_ENDINGS]
    places += [(path, "") for path in (layout.baseline, *BLOCK_FILES)]
    places += [(RULES_FOLDER, "/*.md"), (CURSOR_FOLDER, "/*.mdc"), (COPILOT_FOLDER, "/*.md")]
    for output in Targets(project).outputs():  # some may have a place of their own here
        folder, name = posixpath.split(output.path)
        if output.markers:
            places.append((output.path, ""))
        else:
            places.append((folder, f"/*{posixpath.splitext(name)[1]}"))
    patterns = [_pattern(_real(project, path), glob) for path, glob in places]
    return list(dict.fromkeys(patterns))


def _real(project: Project, path: str) -> str:
    """Git merges the file that a link leads to, under that file's own name."""
    try:
        return project.snapshot.resolve(path)
    except Unreadable:
        return path


def _pattern(path: str, glob: str) -> str:
    # A space would end the pattern, so `?` stands for it, as for the signs of a glob.
    return "/" + re.sub(r"[\s*\[\\]", "?", path) + glob
