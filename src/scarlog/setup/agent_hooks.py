"""`hooks install` and `hooks uninstall`."""

import os
from collections.abc import Iterator, Sequence

from scarlog.agents.claude.wiring import LOCAL, LOCAL_WIRING
from scarlog.agents.hook_files import bad_entries
from scarlog.agents.senders import CLAUDE, MARK
from scarlog.agents.wiring import Wiring, all_wirings
from scarlog.base.errors import ScarlogError
from scarlog.base.files import read_if_present, write_atomic
from scarlog.setup.agent_files import AgentFile, SettingsFile, open_agent_file
from scarlog.setup.executable import remember_executable
from scarlog.setup.launcher import attributes_path, load_our_file, remove_launcher, write_launcher
from scarlog.setup.step import Step
from scarlog.store.project import Project, working_project
from scarlog.store.records.policy import starter_policy
from scarlog.store.writing import exclusive, load, save
from scarlog.vcs.repo import Repo


def every_wiring() -> list[Wiring]:
    return [*all_wirings(), LOCAL_WIRING]


def install(repo: Repo, wirings: Sequence[Wiring]) -> list[Step]:
    from scarlog.bundling.compiler import compile_bundle
    from scarlog.local.bundle import ENTRIES_BUNDLE, RULES_BUNDLE

    with exclusive(repo):
        project = working_project(repo)
        # Any refusal comes before the first write.
        project.require_adoption()
        files = [open_agent_file(project, wiring) for wiring in wirings]
        load_our_file(project, project.layout.launcher)
        paths = [project.layout.launcher, attributes_path(project), project.policy_path]
        paths += [wiring.path for wiring in wirings]
        for path in paths:
            repo.refuse_broken_link(path)

        steps = write_launcher(project) + _write_policy(project)
        for file in files:
            steps += _wire(project, file)
        remember_executable(repo)
        if LOCAL in paths:
            steps += _ignore_local_settings(project)
    for name in (RULES_BUNDLE, ENTRIES_BUNDLE):
        compile_bundle(repo, name)

    for path in sorted(repo.ignored([path for path in paths if path != LOCAL])):
        text = f"git ignores {path}, so it will not reach clones; run `git add -f {path}`"
        steps.append(Step(text, done=False))
    return steps


def _write_policy(project: Project) -> list[Step]:
    policy = project.policy_path
    if load(project, policy) is None and save(project, policy, starter_policy()):
        return [Step(f"wrote {policy}")]
    return []


def _wire(project: Project, file: AgentFile) -> Iterator[Step]:
    wiring = file.wiring
    if not file.is_current:
        yield from file.install()
        yield Step(f"{wiring.title} hooks: {wiring.path}")
        yield Step(f"in {wiring.title}, {wiring.trust}", done=False)
        if advice := missing_target(project, wiring):
            yield Step(advice, done=False)
    if isinstance(file, SettingsFile) and wiring.name == CLAUDE:
        for fault in bad_entries(file.settings):
            yield Step(f"Claude Code may ignore all of {wiring.path}, because {fault}", done=False)


def missing_target(project: Project, wiring: Wiring) -> str:
    if not wiring.target or wiring.target in project.settings.targets:
        return ""
    return (
        f"{wiring.title} gets the guards, but not the text of the rules: "
        f"add `{wiring.target}` to `targets` in {project.layout.settings}, and render"
    )


def _ignore_local_settings(project: Project) -> list[Step]:
    repo = project.repo
    if repo.ignored([LOCAL]) or project.snapshot.entries.get(LOCAL):
        return []
    exclude_file = os.path.join(repo.common_dir, "info", "exclude")
    patterns = read_if_present(exclude_file) or b""
    write_atomic(exclude_file, patterns + f"\n/{LOCAL}\n".encode())
    return [Step(f"told git to ignore {LOCAL} in this clone")]


def uninstall(repo: Repo, wirings: Sequence[Wiring]) -> list[Step]:
    with exclusive(repo):
        return remove_hooks(working_project(repo), wirings)


def remove_hooks(project: Project, wirings: Sequence[Wiring] = ()) -> list[Step]:
    """Take our entries out of these files or of all, and the launcher once nothing calls it.

    The policy stays. A file that cannot be read is reported and left alone. The caller holds
    `exclusive`.
    """
    steps = []
    launcher_in_use = False
    for wiring in every_wiring():
        is_named = not wirings or wiring in wirings
        try:
            file = open_agent_file(project, wiring)
        except ScarlogError as error:
            if may_call_us(project, wiring):
                launcher_in_use = True
                steps += [Step(f"left alone: {error.message}", done=False, failed=True)] * is_named
            continue
        if file.is_wired and is_named:
            steps += file.uninstall()
            steps.append(Step(f"removed the {wiring.title} hooks from {wiring.path}"))
        elif file.is_wired:
            launcher_in_use = True

    # With `--local`, a committed launcher stays for the others who use it.
    is_personal = list(wirings) == [LOCAL_WIRING]
    if launcher_in_use or (is_personal and project.snapshot.entries.get(project.layout.launcher)):
        return steps
    return steps + remove_launcher(project)


def may_call_us(project: Project, wiring: Wiring) -> bool:
    """For a file that cannot be read. Another agent's faulty settings are not our concern."""
    try:
        data = read_if_present(project.repo.on_disk(wiring.path)) or b""
    except (ScarlogError, OSError):
        return wiring.name == CLAUDE
    return wiring.name == CLAUDE or MARK.encode() in data
