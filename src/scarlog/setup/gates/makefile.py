"""The `make rules` gate."""

import os
import re
from typing import NamedTuple

from scarlog.base.encoding import Decoded, searchable
from scarlog.base.errors import ScarlogError
from scarlog.base.files import read_if_present
from scarlog.base.layout import FOLDERS
from scarlog.base.marked_blocks import HASH, drop_block, find_block
from scarlog.base.text import lines_of
from scarlog.render.backups import lines_not_in
from scarlog.render.output import Output
from scarlog.render.write import Update
from scarlog.setup.executable import FIND_EXECUTABLE
from scarlog.setup.gates.makefile_targets import (
    has_pattern_rule,
    has_rule,
    phony_targets,
    targets,
    with_includes,
)
from scarlog.setup.step import Step
from scarlog.store.project import Project
from scarlog.store.writing import load

_NAMES = ("GNUmakefile", "makefile", "Makefile")  # in the order that make tries them
_FIND_LINE = f'SCARLOG ?= "$(shell {FIND_EXECUTABLE})"'
# The recipe follows a semicolon, so it works whatever `.RECIPEPREFIX` is.
_RECIPE = "; @$(SCARLOG) render && $(SCARLOG) check"
_FORCE = "scarlog-force"
_FOLDER = f"(?:{'|'.join(FOLDERS)})"
# Every line that `_body` can write.
_OUR_LINES = (
    re.escape(_FIND_LINE),
    rf"\.PHONY:(?: (?:scarlog-rules|{_FORCE}|{_FOLDER}))+",
    rf"(?:scarlog-)?rules: {re.escape(_RECIPE)}",
    rf"{_FOLDER}(?: {_FOLDER})*: {_FORCE}",
)
_OUR_LINE = re.compile("|".join(_OUR_LINES))


class _Makefile(NamedTuple):
    hand_written: str
    our_block: str


def _file_name(project: Project) -> str:
    for name in _NAMES:
        if name in project.snapshot:
            return name
    return "Makefile"


def _read(project: Project, name: str) -> _Makefile:
    """Raises ScarlogError if the file cannot take a block."""
    if project.repo.ignored([name]):
        raise ScarlogError(f"git ignores {name}, so a build tool probably writes it")
    file = load(project, name) or Decoded()
    lines = lines_of(file.plain)
    block = find_block(lines, HASH)
    if block is None:
        return _Makefile(hand_written=file.plain, our_block="")
    hand_written = drop_block(Decoded(file.plain), block) or ""
    return _Makefile(hand_written, block.text_in(lines))


def _edited_lines(block: str) -> list[str]:
    lines = [line for line in block.splitlines() if line.strip()]
    return [line for line in lines if not _OUR_LINE.fullmatch(line.strip())]


def install(project: Project) -> list[Step]:
    try:
        return _install(project, _file_name(project))
    except ScarlogError as error:
        remedy = "Run `scarlog render && scarlog check` instead"
        return [Step(f"no `make rules`: {error.message}. {remedy}", done=False)]


def _install(project: Project, name: str) -> list[Step]:
    makefile = _read(project, name)
    if _edited_lines(makefile.our_block):
        problem = f"our block in {name} has been edited, and was left alone"
        return [Step(f"{problem}. To have ours back, delete it", done=False)]
    text = with_includes(project.snapshot, name, makefile.hand_written)
    target = "rules"
    note = ""
    if target in targets(text):
        if "scarlog" in makefile.hand_written:  # their own target runs us
            return []
        target = "scarlog-rules"
        note = " (it has a `rules` target already)"
    top_level_folders = () if project.layout.prefix else FOLDERS
    body = _body(target, text, top_level_folders)
    output = Output(name, body, markers=HASH, former=makefile.our_block)
    if not Update(project, [output]).apply().written:
        return []
    return [Step(f"make {target}: {name}{note}")]


def _body(target: str, makefile: str, folders: tuple[str, ...]) -> str:
    """Our target, and what keeps the user's targets running beside our folders.

    Once the folder `lint` exists, make would call a `lint` target up to date and never run it.
    """
    phony = [target]
    forced = []
    for folder in folders:
        if folder == target:
            continue
        if has_rule(makefile, folder):
            phony.append(folder)
        elif has_pattern_rule(makefile, folder):
            # Make tries no pattern rule on a phony target, so this gets a phony prerequisite.
            forced.append(folder)
    if forced:
        phony.append(_FORCE)
    body = f"{_FIND_LINE}\n.PHONY: {' '.join(phony)}\n{target}: {_RECIPE}\n"
    if forced:
        body += f"{' '.join(forced)}: {_FORCE}\n"
    return body


def targets_in_the_way(project: Project) -> list[str]:
    """Our folders' names that are make targets, and that no block of ours could keep running."""
    on_disk = project.repo.on_disk
    present = [name for name in _NAMES if os.path.isfile(on_disk(name))]
    if not present:
        return []
    name = present[0]
    data = read_if_present(on_disk(name)) or b""
    text = with_includes(project.snapshot, name, Decoded(searchable(data)).plain)
    if ".DEFAULT" in targets(text):  # it serves every name that has no rule and no file
        return [folder for folder in FOLDERS if not has_rule(text, folder)]
    if _can_take_block(project, name):
        return []
    not_phony = [folder for folder in FOLDERS if folder not in phony_targets(text)]
    return [name for name in not_phony if has_rule(text, name) or has_pattern_rule(text, name)]


def _can_take_block(project: Project, name: str) -> bool:
    try:
        _read(project, name)
    except ScarlogError:
        return False
    return True


def uninstall(project: Project) -> list[Step]:
    name = _file_name(project)
    try:
        block = _read(project, name).our_block if name in project.snapshot else ""
        unedited = "\n".join(lines_not_in(block, *_edited_lines(block)))
        applied = Update(project, [Output(name, None, markers=HASH, former=unedited)]).apply()
    except ScarlogError as error:
        return [Step(f"left alone: {error.message}", done=False)]
    steps = []
    if applied.written or applied.removed:
        steps.append(Step(f"removed `make rules` from {name}"))
    steps += [Step(backup.text, done=False) for backup in applied.backups]
    return steps
