"""Finding files that are meant for scarlog but are not read.

The cause is a file's place, its name, or that git ignores it.
"""

import posixpath
from collections.abc import Iterator

from scarlog.base.encoding import searchable
from scarlog.base.errors import Unreadable
from scarlog.base.layout import (
    BESIDE_ENDINGS,
    MIB,
    NESTED,
    RECORD_LIMIT,
    SETTINGS_PATHS,
    YAML_ENDINGS,
    is_litter,
    stem,
)
from scarlog.base.text import nearest, plural, shell_word
from scarlog.model.findings import ERROR, WARNING, WHOLE_FILE, Finding
from scarlog.store.discovery import folders_with_records, has_our_keys, looks_like_area
from scarlog.store.project import Project

CHECK = "unused-source"
# Whoever gives a file such an ending means it not to be read.
_DISABLED_ENDINGS = (
    ".bak",
    ".orig",
    ".rej",
    ".old",
    ".off",
    ".disabled",
    ".example",
    ".sample",
    ".template",
    ".tmp",
)
# Settings below one of these are test data or another project's.
_SAMPLE_FOLDERS = {
    "test",
    "tests",
    "testdata",
    "fixtures",
    "examples",
    "templates",
    "vendor",
    "third_party",
}
_IGNORED = "git ignores this file, so scarlog does not use it"
_SEARCHED_BYTES = 20_000  # how much of a file is searched for our keys


def unused_files(project: Project) -> Iterator[Finding]:
    yield from _nested_projects(project)
    if project.layout.adopted:
        yield from _unread_records(project)
        yield from _unread_settings(project)
        yield from _in_other_layout(project)


def unused(path: str, message: str, remedy: str, severity: str = WARNING) -> Finding:
    return Finding(CHECK, path, 1, message, remedy, severity, span=WHOLE_FILE)


def _unread_records(project: Project) -> Iterator[Finding]:
    layout = project.layout
    snapshot = project.snapshot
    beside = [path for path in snapshot.paths if ".defect." in path and not is_litter(path)]
    paths = {*snapshot.listing(layout.rules), *snapshot.listing(layout.defects), *beside}
    for path in sorted(paths.difference(project.entry_paths)):
        if path.endswith(_DISABLED_ENDINGS):
            continue
        if _has_a_reader(project, path):
            if path not in snapshot:
                command = f"git add -f {shell_word(path)}"
                remedy = f"run `{command}`, or give it a name that git does not ignore"
                yield unused(path, _IGNORED, remedy)
        elif path.endswith(".md"):
            yield from _prose_without_area(project, path)
        else:
            yield from _misplaced_record(project, path)


def _has_a_reader(project: Project, path: str) -> bool:
    """Whether its place and its ending are those of a file that scarlog reads."""
    layout = project.layout
    folder = posixpath.dirname(path)
    is_among_areas = folder in (layout.rules, layout.library)
    if path.startswith(layout.templates + "/") or path in project.area_paths:
        return True
    if layout.is_among_areas(path) and not is_among_areas:
        return _has_a_reader_in_sub_folder(project, path)
    if path.endswith(".md"):
        return is_among_areas and any(area in project.snapshot for area in _area_paths_of(path))
    if path.startswith(layout.mechanisms + "/"):
        return folder == layout.mechanisms and path.endswith(YAML_ENDINGS)
    if is_among_areas or path.startswith((layout.defects + "/", layout.lessons + "/")):
        return path.endswith(YAML_ENDINGS)
    return path.endswith(BESIDE_ENDINGS)


def _has_a_reader_in_sub_folder(project: Project, path: str) -> bool:
    if path.endswith(".md"):
        return any(area in project.area_paths for area in _area_paths_of(path))
    if path.endswith(BESIDE_ENDINGS):
        return True
    is_ignored_yaml = path.endswith(YAML_ENDINGS) and path not in project.snapshot
    return is_ignored_yaml and looks_like_area(_start_of_file(project, path))


def _area_paths_of(prose: str) -> list[str]:
    """Where the area of a Markdown file would be."""
    return [prose.removesuffix(".md") + ending for ending in YAML_ENDINGS]


def _prose_without_area(project: Project, path: str) -> Iterator[Finding]:
    folder, name = posixpath.split(path)
    neighbours = [area for area in project.area_paths if posixpath.dirname(area) == folder]
    if not (neighbours or folder == project.layout.rules) or name.lower().startswith("readme"):
        return
    # An area that is on disk is one that git ignores, and has a finding of its own.
    if any(project.snapshot.peek(area) is not None for area in _area_paths_of(path)):
        return
    if guess := nearest(stem(path), map(stem, neighbours)):
        remedy = f"rename it to `{guess}.md`"
    else:
        remedy = f"add {folder}/{stem(path)}.yaml with a `title`"
    yield unused(path, "no area has this name, so no agent gets this text", remedy)


def _misplaced_record(project: Project, path: str) -> Iterator[Finding]:
    """A record with the wrong ending, or in a sub-folder that is not read."""
    layout = project.layout
    kind = "rules" if path.startswith(layout.rules + "/") else "defects"

    def looks_like_record() -> bool:
        return has_our_keys(kind, _start_of_file(project, path))

    if not path.endswith(YAML_ENDINGS):
        if _has_mistyped_ending(path) or (layout.is_record(path) and looks_like_record()):
            message = "this file is not read, because of its ending"
            yield unused(path, message, "rename it to end in `.yaml`")
    elif kind == "defects":
        message = "a mechanism in a sub-folder is not read"
        yield unused(path, message, f"move it to {layout.mechanisms}/")
    elif looks_like_record():
        if layout.is_among_areas(path):
            message = "this area cannot be read, so no agent gets its rules"
            yield unused(path, message, f"keep it under {RECORD_LIMIT // MIB} MiB")
        else:
            message = "an area in this folder is not read, so no agent gets its rules"
            yield unused(path, message, f"move it to {layout.rules}/")


def _has_mistyped_ending(path: str) -> bool:
    """True for `.ymal`, `.YAML` or `.yaml.txt`, but not for another format such as `.xml`."""
    _, *endings = posixpath.basename(path).lower().split(".")
    for ending in endings[-2:]:
        letters = set(ending)
        if letters <= set("yaml ") and len(letters) >= len("yml"):
            return True
    return False


def _start_of_file(project: Project, path: str) -> str:
    try:
        data = project.snapshot.peek(project.snapshot.resolve(path)) or b""
    except Unreadable:
        return ""
    return searchable(data[:_SEARCHED_BYTES])


def _unread_settings(project: Project) -> Iterator[Finding]:
    """An ignored, second or misnamed copy of the settings, the baseline or the hooks' policy."""
    snapshot = project.snapshot
    for used in (project.layout.settings, project.layout.baseline, project.policy_path):
        without_ending, _ = posixpath.splitext(used)
        for path in snapshot.listing(posixpath.dirname(used)):
            if not path.startswith(f"{without_ending}.") or path.endswith(_DISABLED_ENDINGS):
                continue
            if path == used:
                if path not in snapshot:
                    yield unused(path, _IGNORED, f"run `git add -f {path}`")
            elif path.endswith(YAML_ENDINGS) or _has_mistyped_ending(path):
                message = f"this file is not read: scarlog reads {used}"
                yield unused(path, message, f"move what it says to {used}")


def _in_other_layout(project: Project) -> Iterator[Finding]:
    """Records at the top level where scarlog lives in `.scarlog/`, and the other way round."""
    layout = project.layout
    if layout.prefix:
        paths = _our_top_level_files(project)
    else:
        paths = project.snapshot.under(NESTED.rstrip("/"))
    message = f"this file is not read, because the settings are in {layout.settings}"
    for path in paths:
        if path.endswith(YAML_ENDINGS) and not path.endswith(BESIDE_ENDINGS):
            yield unused(path, message, f"move it to {layout.prefix}{path.removeprefix(NESTED)}")


def _our_top_level_files(project: Project) -> list[str]:
    """Other tools have `rules/` and `defects/` too, so only files with our keys count there."""
    snapshot = project.snapshot
    paths = []
    for folder in folders_with_records(snapshot):
        for path in snapshot.under(folder):
            if path.endswith(YAML_ENDINGS) and has_our_keys(folder, _start_of_file(project, path)):
                paths.append(path)
    for path in SETTINGS_PATHS:
        if not path.startswith(NESTED) and path in snapshot:
            paths.append(path)
    return paths


def _nested_projects(project: Project) -> Iterator[Finding]:
    """Settings in a sub-folder, as in a part of a monorepo that was a repository of its own.

    If the root has not adopted scarlog, nothing at all is checked, so this is an error.
    """
    snapshot = project.snapshot
    endings = tuple(f"/{path}" for path in SETTINGS_PATHS)
    severity = WARNING if project.layout.adopted else ERROR
    for path in snapshot.paths:
        if not path.endswith(endings) or path in SETTINGS_PATHS:
            continue
        prefix = path.rpartition("lint/")[0]
        if _SAMPLE_FOLDERS.intersection(prefix.split("/")):
            continue
        files = snapshot.under(f"{prefix}defects") + snapshot.under(f"{prefix}rules")
        records = [file for file in files if file.endswith(YAML_ENDINGS)]
        message = (
            "scarlog reads its files at the repository's root, "
            f"so {prefix} and its {plural(len(records), 'record')} are not checked"
        )
        remedy = (
            "move its `defects`, `rules` and `lint` to the root, "
            "and put the folder in front of their paths"
        )
        yield unused(path, message, remedy, severity)
