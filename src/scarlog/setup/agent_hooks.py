"""`hooks install` and `hooks uninstall`."""

import contextlib
import os

from scarlog.agents.claude import settings as settings_file
from scarlog.agents.claude.settings import LOCAL, SHARED, ClientSettings
from scarlog.base.encoding import Decoded, decode
from scarlog.base.errors import ScarlogError, Unreadable, blaming
from scarlog.base.files import read_if_present, write_atomic, write_private
from scarlog.render.backups import lines_not_in
from scarlog.setup.executable import remember_executable
from scarlog.setup.step import Step, keep_edits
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
    with blaming(path):
        return file, settings_file.read_client_settings(file)


def install(repo: Repo, local: bool = False) -> list[Step]:
    from scarlog.bundling.compiler import compile_bundle
    from scarlog.local.bundle import ENTRIES_BUNDLE, RULES_BUNDLE

    with exclusive(repo):
        project, path = working_project(repo), LOCAL if local else SHARED
        project.require_adoption()
        file, settings = load_settings(project, path)  # any refusal comes before the first write
        launcher, policy, steps = project.layout.launcher, project.policy_path, []
        if (existing := load(project, launcher)) and _OUR_LAUNCHER not in existing.text:
            raise ScarlogError(
                f"{launcher} exists, and is not scarlog's", "rename it, and run this again"
            )
        for name in (launcher, policy, path):
            repo.refuse_broken_link(name)
        steps += _keep_edited_launcher(project, existing)
        if repo.write(real_path(project, launcher), launcher_script(), executable=True):
            steps.append(Step(f"wrote {launcher}"))
        if load(project, policy) is None and save(project, policy, starter_policy()):
            steps.append(Step(f"wrote {policy}"))
        if (wanted := settings_file.with_ours(settings, project.layout.prefix)) != settings:
            if file and not settings_file.our_events(settings):
                write_private(_original(repo, path), file.encode(file.text))
            steps += keep_edits(repo, path, file, settings_file.edited_entries(settings))
            save(project, path, settings_file.as_bytes(wanted, file))
            steps.append(Step(f"Claude Code hooks: {path}"))
        remember_executable(repo)
        steps += _keep_local(project) if local else []
    for name in (RULES_BUNDLE, ENTRIES_BUNDLE):
        compile_bundle(repo, name)
    faults = settings_file.bad_entries(settings)
    steps += [
        Step(f"Claude Code may ignore all of {path}, because {fault}", False) for fault in faults
    ]
    ignored = sorted(repo.ignored([launcher, policy, *([] if local else [SHARED])]))
    return steps + [
        Step(f"git ignores {name}, so it will not reach clones", False) for name in ignored
    ]


def _original(repo: Repo, path: str) -> str:
    """Where the file is kept as it was before we first wrote to it."""
    return repo.private("before-hooks", os.path.basename(path))


def _keep_edited_launcher(project: Project, script: Decoded | None) -> list[Step]:
    edited = lines_not_in(script.plain, launcher_script().decode()) if script else []
    return keep_edits(project.repo, project.layout.launcher, script, edited)


def _keep_local(project: Project) -> list[Step]:
    repo = project.repo
    if repo.ignored([LOCAL]) or project.snapshot.entries.get(LOCAL):
        return []
    exclude = os.path.join(repo.common_dir, "info", "exclude")
    write_atomic(exclude, (read_if_present(exclude) or b"") + f"\n/{LOCAL}\n".encode())
    return [Step(f"told git to ignore {LOCAL} in this clone")]


def remove_hooks(project: Project, paths: tuple[str, ...] = (SHARED, LOCAL)) -> list[Step]:
    """Take our entries out of the settings, and the launcher once nothing calls it. The policy stays.

    The caller holds `exclusive`. A file that cannot be read is reported and left alone.
    """
    steps, in_use = [], False
    for path in (SHARED, LOCAL):
        try:
            file, settings = load_settings(project, path)
        except ScarlogError as error:
            in_use = True
            steps.append(Step(f"left alone: {error.message}", False, failed=True))
            continue
        if settings_file.our_events(settings) and path in paths:
            steps += keep_edits(project.repo, path, file, settings_file.edited_entries(settings))
            _restore(project, path, file, settings_file.without_ours(settings))
            steps.append(Step(f"removed the Claude Code hooks from {path}"))
        else:
            in_use |= bool(settings_file.our_events(settings))
    launcher = project.layout.launcher
    # With `--local`, a committed launcher stays for the others who use it.
    in_use |= SHARED not in paths and bool(project.snapshot.entries.get(launcher))
    with contextlib.suppress(ScarlogError):
        if not in_use and (script := load(project, launcher)) and _OUR_LAUNCHER in script.text:
            steps += _keep_edited_launcher(project, script)
            project.repo.remove(real_path(project, launcher))
            steps.append(Step(f"removed {launcher}"))
    return steps


def _restore(project: Project, path: str, file: Decoded | None, rest: ClientSettings) -> None:
    """Byte for byte, unless the rest of the file has been changed since."""
    kept = _original(project.repo, path)
    original = read_if_present(kept)
    if original is not None and _says(original, path) == _without_empty(rest):
        save(project, path, original)
    elif rest or os.path.islink(project.repo.on_disk(path)):
        save(project, path, settings_file.as_bytes(rest, file))
    else:
        project.repo.remove(real_path(project, path))
    if original is not None:
        os.unlink(kept)


def _says(data: bytes, path: str) -> ClientSettings | None:
    try:
        return _without_empty(settings_file.read_client_settings(decode(data, path)))
    except Unreadable:
        return None


def _without_empty(settings: ClientSettings) -> ClientSettings:
    return {
        **settings,
        "hooks": {event: groups for event, groups in settings.get("hooks", {}).items() if groups},
    }


def uninstall(repo: Repo, local: bool = False) -> list[Step]:
    with exclusive(repo):
        return remove_hooks(working_project(repo), (LOCAL,) if local else (SHARED, LOCAL))
