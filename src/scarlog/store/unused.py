"""Files that are meant for scarlog and are not read: for their place, their name, or because git ignores them."""

from collections.abc import Iterator

from scarlog.base.encoding import searchable
from scarlog.base.errors import Unreadable
from scarlog.base.layout import (
    BESIDE_ENDINGS,
    NESTED,
    SETTINGS_PATHS,
    YAML_ENDINGS,
    is_litter,
    stem,
)
from scarlog.base.text import nearest, plural, shell_word
from scarlog.model.findings import ERROR, WARNING, WHOLE_FILE, Finding
from scarlog.store.discovery import folders_with_records, has_our_keys
from scarlog.store.project import Project

CHECK = "unused-source"
# Whoever gives a file such an ending means it not to be read.
_SET_ASIDE = (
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


def unused_files(project: Project) -> Iterator[Finding]:
    yield from _in_sub_folders(project)
    if not project.layout.adopted:
        return
    layout, snapshot = project.layout, project.snapshot
    beside = [path for path in snapshot.paths if ".defect." in path and not is_litter(path)]
    paths = {*snapshot.listing(layout.rules), *snapshot.listing(layout.defects), *beside}
    for path in sorted(paths.difference(project.entry_paths)):
        if path.endswith(_SET_ASIDE):
            continue
        if not _has_a_reader(project, path):
            yield from _misplaced(project, path)
        elif path not in snapshot:
            remedy = (
                f"run `git add -f {shell_word(path)}`, or give it a name that git does not ignore"
            )
            yield unused(path, "git ignores this file, so scarlog does not use it", remedy)
    yield from _stray_settings(project)
    yield from _other_layout(project)


def unused(path: str, message: str, remedy: str, severity: str = WARNING) -> Finding:
    return Finding(CHECK, path, 1, message, remedy, severity, span=WHOLE_FILE)


def _has_a_reader(project: Project, path: str) -> bool:
    """Whether its place and its ending are those of a file that scarlog reads."""
    layout, folder = project.layout, path.rpartition("/")[0]
    if path.startswith(layout.templates + "/"):
        return True
    if path.endswith(".md"):
        return folder in (layout.rules, layout.library) and _has_area(project, path)
    if path.startswith(layout.mechanisms + "/"):
        return folder == layout.mechanisms and path.endswith(YAML_ENDINGS)
    at_any_depth = path.startswith((layout.defects + "/", layout.lessons + "/"))
    if at_any_depth or folder in (layout.rules, layout.library):
        return path.endswith(YAML_ENDINGS)
    return path.endswith(BESIDE_ENDINGS)


def _has_area(project: Project, prose: str) -> bool:
    return any(prose.removesuffix(".md") + ending in project.snapshot for ending in YAML_ENDINGS)


def _misplaced(project: Project, path: str) -> Iterator[Finding]:
    layout = project.layout
    folder, _, name = path.rpartition("/")
    if path.endswith(".md"):
        if (
            folder == layout.rules
            and not name.lower().startswith("readme")
            and not _is_ignored_pair(project, path)
        ):
            near = nearest(stem(path), map(stem, project.area_paths))
            remedy = (
                f"rename it to `{near}.md`"
                if near
                else f"add {folder}/{stem(path)}.yaml with a `title`"
            )
            yield unused(path, "no area has this name, so no agent gets this text", remedy)
        return
    kind = "rules" if path.startswith(layout.rules + "/") else "defects"
    if not path.endswith(YAML_ENDINGS):
        if _has_mistyped_ending(name) or (
            layout.is_record(path) and has_our_keys(kind, _text(project, path))
        ):
            yield unused(
                path, "this file is not read, because of its ending", "rename it to end in `.yaml`"
            )
    elif kind == "defects":
        yield unused(
            path, "a mechanism in a sub-folder is not read", f"move it to {layout.mechanisms}/"
        )
    elif has_our_keys(kind, _text(project, path)):
        flat = path.removeprefix(layout.rules + "/").replace("/", "-")
        remedy = f"move it to {layout.rules}/{flat}"
        yield unused(
            path, "an area in a sub-folder is not read, so no agent gets its rules", remedy
        )


def _is_ignored_pair(project: Project, prose: str) -> bool:
    """Prose whose area git ignores. The finding on the area says all."""
    return any(
        project.snapshot.peek(prose.removesuffix(".md") + ending) is not None
        for ending in YAML_ENDINGS
    )


def _has_mistyped_ending(name: str) -> bool:
    """For a name without a YAML ending: `.ymal`, `.YAML` or `.yaml.txt`, but not another format such as `.xml`."""
    endings = name.lower().split(".")[1:]
    is_near = [set(ending) <= set("yaml ") and len(set(ending)) >= 3 for ending in endings[-2:]]
    return any(is_near)


def _text(project: Project, path: str) -> str:
    try:
        data = project.snapshot.peek(project.snapshot.resolve(path)) or b""
    except Unreadable:
        return ""
    return searchable(data[:20_000])


def _stray_settings(project: Project) -> Iterator[Finding]:
    """A second or misnamed copy of the settings, the baseline or the hooks' policy."""
    snapshot = project.snapshot
    for used in (project.layout.settings, project.layout.baseline, project.policy_path):
        start = used.rpartition(".")[0] + "."
        for path in snapshot.listing(used.rpartition("/")[0]):
            if not path.startswith(start) or path.endswith(_SET_ASIDE):
                continue
            if path == used and path not in snapshot:
                yield unused(
                    path,
                    "git ignores this file, so scarlog does not use it",
                    f"run `git add -f {path}`",
                )
            elif path != used and (
                path.endswith(YAML_ENDINGS) or _has_mistyped_ending(path.rpartition("/")[2])
            ):
                yield unused(
                    path,
                    f"this file is not read: scarlog reads {used}",
                    f"move what it says to {used}",
                )


def _other_layout(project: Project) -> Iterator[Finding]:
    """Records at the top level where scarlog lives in `.scarlog/`, and the other way round."""
    snapshot, layout = project.snapshot, project.layout
    if layout.prefix:
        # Other tools have `rules/` and `defects/` too, so only files with our keys count.
        paths = [
            path
            for folder in folders_with_records(snapshot)
            for path in snapshot.under(folder)
            if path.endswith(YAML_ENDINGS) and has_our_keys(folder, _text(project, path))
        ]
        paths += [
            path for path in SETTINGS_PATHS if not path.startswith(NESTED) and path in snapshot
        ]
    else:
        paths = snapshot.under(NESTED.rstrip("/"))
    for path in paths:
        if path.endswith(YAML_ENDINGS) and not path.endswith(BESIDE_ENDINGS):
            remedy = f"move it to {layout.prefix}{path.removeprefix(NESTED)}"
            yield unused(
                path,
                f"this file is not read, because the settings are in {layout.settings}",
                remedy,
            )


def _in_sub_folders(project: Project) -> Iterator[Finding]:
    """A monorepo's part that was a repository of its own. Where the root has no scarlog, nothing at all is checked."""
    endings = tuple(f"/{path}" for path in SETTINGS_PATHS)
    severity = WARNING if project.layout.adopted else ERROR
    for path in [
        path
        for path in project.snapshot.paths
        if path.endswith(endings) and path not in SETTINGS_PATHS
    ]:
        home = path.rpartition("lint/")[0]
        if _SAMPLE_FOLDERS.isdisjoint(home.split("/")):
            records = project.snapshot.under(f"{home}defects") + project.snapshot.under(
                f"{home}rules"
            )
            count = plural(sum(record.endswith(YAML_ENDINGS) for record in records), "record")
            message = f"scarlog reads its files at the repository's root, so {home} and its {count} are not checked"
            remedy = "move its `defects`, `rules` and `lint` to the root, and put the folder in front of their paths"
            yield unused(path, message, remedy, severity)
