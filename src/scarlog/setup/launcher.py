"""`hooks/run`, which finds `scarlog-hook` for every agent."""

import contextlib
import os
import posixpath

from scarlog.base.encoding import Decoded
from scarlog.base.errors import ScarlogError, naming_file
from scarlog.base.marked_blocks import HASH, drop_block, find_block, put_block
from scarlog.base.text import lines_of
from scarlog.render.backups import lines_not_in
from scarlog.setup.step import Step, back_up_edits
from scarlog.store.project import Project
from scarlog.store.writing import load, real_path, save

_OURS = "Written by `scarlog hooks install`"
# Under `core.autocrlf`, git would check it out with line ends that sh cannot run.
_ATTRIBUTES = "/run text eol=lf\n"


def launcher_script() -> bytes:
    with open(os.path.join(os.path.dirname(__file__), "files", "run"), "rb") as stream:
        return stream.read()


def attributes_path(project: Project) -> str:
    return posixpath.join(posixpath.dirname(project.layout.launcher), ".gitattributes")


def load_our_file(project: Project, path: str) -> Decoded | None:
    """Raises ScarlogError if another file has its place."""
    file = load(project, path)
    if file and _OURS not in file.text:
        raise ScarlogError(f"{path} exists, and is not scarlog's", "rename it, and run this again")
    return file


def write_launcher(project: Project) -> list[Step]:
    path = project.layout.launcher
    steps = _back_up_edited(project, load_our_file(project, path))
    attributes = attributes_path(project)
    file = load(project, attributes)
    with naming_file(attributes):
        block = find_block(lines_of(file.text), HASH) if file else None
    has_changed = project.repo.write(real_path(project, path), launcher_script(), executable=True)
    text = put_block(file, HASH, _ATTRIBUTES, block)
    has_changed |= save(project, attributes, (file or Decoded()).encode(text))
    return [*steps, Step(f"wrote {path}")] if has_changed else steps


def remove_launcher(project: Project) -> list[Step]:
    path = project.layout.launcher
    steps = []
    with contextlib.suppress(ScarlogError):
        if script := load_our_file(project, path):
            steps += _back_up_edited(project, script)
            project.repo.remove(real_path(project, path))
            steps.append(Step(f"removed {path}"))
            _remove_attributes(project)
    return steps


def _remove_attributes(project: Project) -> None:
    path = attributes_path(project)
    file = load(project, path)
    if not file or not (block := find_block(lines_of(file.text), HASH)):
        return
    rest = drop_block(file, block)
    if rest is None:
        project.repo.remove(real_path(project, path))
    else:
        save(project, path, file.encode(rest))


def _back_up_edited(project: Project, script: Decoded | None) -> list[Step]:
    if not script:
        return []
    edited = lines_not_in(script.plain, launcher_script().decode())
    return back_up_edits(project.repo, project.layout.launcher, script, edited)
