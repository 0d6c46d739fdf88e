"""`hooks install` and `hooks uninstall`."""

import contextlib
import os

from scarlog.agents.claude import settings as settings_file
from scarlog.agents.claude.settings import LOCAL, SHARED, ClientSettings
from scarlog.base.encoding import Decoded, decode
from scarlog.base.errors import ScarlogError, Unreadable, naming_file
from scarlog.base.files import read_if_present, write_atomic, write_private
from scarlog.render.backups import lines_not_in
from scarlog.setup.executable import remember_executable
from scarlog.setup.step import Step, back_up_edits
from scarlog.store.project import Project, working_project
from scarlog.store.records.policy import starter_policy
from scarlog.store.writing import exclusive, load, real_path, save
from scarlog.vcs.repo import Repo

_OUR_LAUNCHER = "# Written by `scarlog hooks install`"


def launcher_script() -> bytes:
    with open(os.path.join(os.path.dirname(__file__), "files", "run"), "rb") as stream:
        return stream.read()


def load_settings(project: Project, path: str) -> tuple[Decoded | None, ClientSettings]:
    file = load(project, path)
    with naming_file(path):
        return file, settings_file.read_client_settings(file)


def install(repo: Repo, local: bool = False) -> list[Step]:
    from scarlog.bundling.compiler import compile_bundle
    from scarlog.local.bundle import ENTRIES_BUNDLE, RULES_BUNDLE

    path = LOCAL if local else SHARED
    with exclusive(repo):
        project = working_project(repo)
        # Any refusal comes before the first write.
        project.require_adoption()
        file, settings = load_settings(project, path)
        launcher = _load_our_launcher(project)
        our_files = [project.layout.launcher, project.policy_path]
        for name in (*our_files, path):
            repo.refuse_broken_link(name)

        steps = _back_up_edited_launcher(project, launcher)
        steps += _write_launcher_and_policy(project)
        steps += _add_to_settings(project, path, file, settings)
        remember_executable(repo)
        if local:
            steps += _ignore_local_settings(project)
    for name in (RULES_BUNDLE, ENTRIES_BUNDLE):
        compile_bundle(repo, name)

    for fault in settings_file.bad_entries(settings):
        steps.append(Step(f"Claude Code may ignore all of {path}, because {fault}", done=False))
    to_commit = our_files if local else [*our_files, SHARED]
    for name in sorted(repo.ignored(to_commit)):
        steps.append(Step(f"git ignores {name}, so it will not reach clones", done=False))
    return steps


def _load_our_launcher(project: Project) -> Decoded | None:
    """Raises ScarlogError if another file has its place."""
    path = project.layout.launcher
    script = load(project, path)
    if script and _OUR_LAUNCHER not in script.text:
        raise ScarlogError(f"{path} exists, and is not scarlog's", "rename it, and run this again")
    return script


def _write_launcher_and_policy(project: Project) -> list[Step]:
    steps = []
    launcher = project.layout.launcher
    if project.repo.write(real_path(project, launcher), launcher_script(), executable=True):
        steps.append(Step(f"wrote {launcher}"))
    policy = project.policy_path
    if load(project, policy) is None and save(project, policy, starter_policy()):
        steps.append(Step(f"wrote {policy}"))
    return steps


def _add_to_settings(
    project: Project, path: str, file: Decoded | None, settings: ClientSettings
) -> list[Step]:
    wanted = settings_file.with_ours(settings, project.layout.prefix)
    if wanted == settings:
        return []
    if file and not settings_file.our_events(settings):
        write_private(_place_of_original(project.repo, path), file.encode(file.text))
    steps = back_up_edits(project.repo, path, file, settings_file.edited_entries(settings))
    save(project, path, settings_file.as_bytes(wanted, file))
    return [*steps, Step(f"Claude Code hooks: {path}")]


def _place_of_original(repo: Repo, path: str) -> str:
    """Where the file is kept as it was before we first wrote to it."""
    return repo.private("before-hooks", os.path.basename(path))


def _back_up_edited_launcher(project: Project, script: Decoded | None) -> list[Step]:
    if not script:
        return []
    edited = lines_not_in(script.plain, launcher_script().decode())
    return back_up_edits(project.repo, project.layout.launcher, script, edited)


def _ignore_local_settings(project: Project) -> list[Step]:
    repo = project.repo
    if repo.ignored([LOCAL]) or project.snapshot.entries.get(LOCAL):
        return []
    exclude_file = os.path.join(repo.common_dir, "info", "exclude")
    patterns = read_if_present(exclude_file) or b""
    write_atomic(exclude_file, patterns + f"\n/{LOCAL}\n".encode())
    return [Step(f"told git to ignore {LOCAL} in this clone")]


def uninstall(repo: Repo, local: bool = False) -> list[Step]:
    paths = (LOCAL,) if local else (SHARED, LOCAL)
    with exclusive(repo):
        return remove_hooks(working_project(repo), paths)


def remove_hooks(project: Project, paths: tuple[str, ...] = (SHARED, LOCAL)) -> list[Step]:
    """Take our entries out of the settings, and the launcher once nothing calls it.

    The policy stays. A file that cannot be read is reported and left alone. The caller holds
    `exclusive`.
    """
    steps = []
    launcher_in_use = False
    for path in (SHARED, LOCAL):
        try:
            file, settings = load_settings(project, path)
        except ScarlogError as error:
            launcher_in_use = True
            steps.append(Step(f"left alone: {error.message}", done=False, failed=True))
            continue
        if not settings_file.our_events(settings):
            continue
        if path not in paths:
            launcher_in_use = True
            continue
        steps += back_up_edits(project.repo, path, file, settings_file.edited_entries(settings))
        _restore_settings(project, path, file, settings_file.without_ours(settings))
        steps.append(Step(f"removed the Claude Code hooks from {path}"))

    launcher = project.layout.launcher
    # With `--local`, a committed launcher stays for the others who use it.
    if launcher_in_use or (SHARED not in paths and project.snapshot.entries.get(launcher)):
        return steps
    with contextlib.suppress(ScarlogError):
        if script := _load_our_launcher(project):
            steps += _back_up_edited_launcher(project, script)
            project.repo.remove(real_path(project, launcher))
            steps.append(Step(f"removed {launcher}"))
    return steps


def _restore_settings(
    project: Project, path: str, file: Decoded | None, rest: ClientSettings
) -> None:
    """Byte for byte, unless the rest of the file has been changed since."""
    place = _place_of_original(project.repo, path)
    original = read_if_present(place)
    if original is not None and _holds_settings(original, path, rest):
        save(project, path, original)
    elif rest or os.path.islink(project.repo.on_disk(path)):
        save(project, path, settings_file.as_bytes(rest, file))
    else:
        project.repo.remove(real_path(project, path))
    if original is not None:
        os.unlink(place)


def _holds_settings(data: bytes, path: str, settings: ClientSettings) -> bool:
    try:
        parsed = settings_file.read_client_settings(decode(data, path))
    except Unreadable:
        return False
    return _without_empty_events(parsed) == _without_empty_events(settings)


def _without_empty_events(settings: ClientSettings) -> ClientSettings:
    hooks = {event: groups for event, groups in settings.get("hooks", {}).items() if groups}
    return {**settings, "hooks": hooks}
