"""The `make rules` gate."""

import contextlib
import os
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase

from scarlog.base.encoding import Decoded, searchable
from scarlog.base.errors import ScarlogError, Unreadable
from scarlog.base.files import read_if_present
from scarlog.base.layout import FOLDERS
from scarlog.base.marked_blocks import HASH, drop_block, find_block
from scarlog.base.text import lines_of
from scarlog.render.backups import lines_not_in
from scarlog.render.output import Output
from scarlog.render.write import Update
from scarlog.setup.executable import FIND_EXECUTABLE
from scarlog.setup.step import Step
from scarlog.store.project import Project
from scarlog.store.writing import load

_NAMES = ("GNUmakefile", "makefile", "Makefile")  # in the order that make tries them
_TARGETS = re.compile(r"(?m)^([^\s:#=][^:#=\n]*)::?(?![:=])")
_INCLUDE = re.compile(r"(?m)^[ \t]*[s-]?include[ \t]+([^#\n]*)")
_VARIABLE = re.compile(r"\$[({](?!wildcard )[^(){}]*[)}]|(?<=\w)\)")
# The recipe follows a semicolon, so it works whatever `.RECIPEPREFIX` is.
_BODY = """\
SCARLOG ?= "$(shell {find})"
.PHONY: {phony}
{target}: ; @$(SCARLOG) render && $(SCARLOG) check
"""
_FORCE = "scarlog-force"
_FOLDER = f"(?:{'|'.join(FOLDERS)})"
_OUR_LINE = re.compile(
    rf"{re.escape(_BODY.partition(chr(10))[0].format(find=FIND_EXECUTABLE))}|"
    rf"\.PHONY:(?: (?:scarlog-rules|{_FORCE}|{_FOLDER}))+|"
    rf"(?:scarlog-)?rules{re.escape(_BODY.partition('{target}')[2].strip())}|"
    rf"{_FOLDER}(?: {_FOLDER})*: {_FORCE}|"
)


def _name(project: Project) -> str:
    return next((name for name in _NAMES if name in project.snapshot), "Makefile")


def install(project: Project) -> list[Step]:
    name = _name(project)
    try:
        theirs, ours = _parts(project, name)
        if _edited_lines(ours):
            return [
                Step(
                    f"our block in {name} has been edited, and was left alone. To have ours back, delete it",
                    False,
                )
            ]
        text = _with_includes(project, name, theirs)
        taken = "rules" in _targets(text)
        if taken and "scarlog" in theirs:
            return []
        target = "scarlog-rules" if taken else "rules"
        body = _body(target, text, () if project.layout.prefix else FOLDERS)
        done = Update(project, [Output(name, body, markers=HASH, former=ours)]).apply()
    except ScarlogError as error:
        return [
            Step(
                f"no `make rules`: {error.message}. Run `scarlog render && scarlog check` instead",
                False,
            )
        ]
    note = " (it has a `rules` target already)" if taken else ""
    return [Step(f"make {target}: {name}{note}")] if done.written else []


def _body(target: str, makefile: str, folders: tuple[str, ...]) -> str:
    """Once the folder `lint` exists, make would call a `lint` target up to date and never run it."""
    others = [folder for folder in folders if folder != target]
    named = [folder for folder in others if _has_rule(makefile, folder)]
    # Make tries no pattern rule on a phony target, so these get a phony prerequisite instead.
    matched = [
        folder for folder in others if folder not in named and _has_pattern_rule(makefile, folder)
    ]
    phony = [target, *named, _FORCE] if matched else [target, *named]
    body = _BODY.format(find=FIND_EXECUTABLE, target=target, phony=" ".join(phony))
    return f"{body}{' '.join(matched)}: {_FORCE}\n" if matched else body


def targets_in_the_way(project: Project) -> list[str]:
    """The names of our folders that `make` serves now, and that no block of ours could keep running."""
    on_disk = project.repo.on_disk
    name = next((name for name in _NAMES if os.path.isfile(on_disk(name))), None)
    if name is None:
        return []
    text = _with_includes(
        project, name, Decoded(searchable(read_if_present(on_disk(name)) or b"")).plain
    )
    if ".DEFAULT" in _targets(text):
        return [folder for folder in FOLDERS if not _has_rule(text, folder)]
    try:
        _parts(project, name)
    except ScarlogError:
        phony = " ".join(re.findall(r"(?m)^\.PHONY\s*:(.*)", text)).split()
        served = [
            folder
            for folder in FOLDERS
            if _has_rule(text, folder) or _has_pattern_rule(text, folder)
        ]
        return [folder for folder in served if folder not in phony]
    return []


def _targets(makefile: str) -> list[str]:
    return " ".join(_TARGETS.findall(makefile)).split()


def _has_rule(makefile: str, name: str) -> bool:
    """By its own name, or through a variable, as in `TASKS = lint test` and `$(TASKS):`."""
    targets = _targets(makefile)
    variables = [
        found[1] for target in targets if (found := re.fullmatch(r"\$[({]([\w-]+)[)}]", target))
    ]
    joined = makefile.replace("\\\n", " ")
    values = [
        value
        for variable in variables
        for value in re.findall(rf"(?m)^{variable}\s*[:?+]*=(.*)", joined)
    ]
    return name in targets or name in " ".join(values).split()


def _has_pattern_rule(makefile: str, name: str) -> bool:
    return any(
        fnmatchcase(name, target.replace("%", "?*"))
        for target in _targets(makefile)
        if "%" in target
    )


def _edited_lines(block: str) -> list[str]:
    return [line for line in block.splitlines() if not _OUR_LINE.fullmatch(line.strip())]


def _with_includes(project: Project, name: str, text: str) -> str:
    return "\n".join([text, *_included(project, name, text)])


def _included(project: Project, name: str, text: str) -> Iterator[str]:
    """The text of each file that the makefile may include. Variables are not known, so a file counts by its name."""
    seen, pending = {name}, [text]
    while pending:
        words = " ".join(
            _INCLUDE.findall(_VARIABLE.sub("*", pending.pop().replace("\\\n", " ")))
        ).split()
        names = {word.rpartition("/")[2] for word in words}
        patterns = {*(name for name in names if name.strip("*")), *(["*.mk"] if words else [])}
        for path in project.snapshot.paths if patterns else ():
            if path not in seen and any(
                fnmatchcase(path.rpartition("/")[2], pattern) for pattern in patterns
            ):
                seen.add(path)
                with contextlib.suppress(Unreadable):
                    pending.append(project.snapshot.searchable_text(path))
                    yield pending[-1]


def _parts(project: Project, name: str) -> tuple[str, str]:
    """The hand-written text, and that of our block. Raises ScarlogError if the file cannot take a block."""
    if project.repo.ignored([name]):
        raise ScarlogError(f"git ignores {name}, so a build tool probably writes it")
    file = load(project, name) or Decoded()
    lines = lines_of(file.plain)
    block = find_block(lines, HASH)
    if block is None:
        return file.plain, ""
    return drop_block(Decoded(file.plain), block) or "", block.text_in(lines)


def uninstall(project: Project) -> list[Step]:
    name = _name(project)
    try:
        ours = _parts(project, name)[1] if name in project.snapshot else ""
        unedited = "\n".join(lines_not_in(ours, *_edited_lines(ours)))
        done = Update(project, [Output(name, None, markers=HASH, former=unedited)]).apply()
    except ScarlogError as error:
        return [Step(f"left alone: {error.message}", False)]
    steps = [Step(f"removed `make rules` from {name}")] if done.written or done.removed else []
    return steps + [Step(backup.text, False) for backup in done.backups]
