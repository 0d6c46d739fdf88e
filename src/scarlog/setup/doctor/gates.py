"""Whether git and CI run scarlog."""

from scarlog.base.files import read_if_present
from scarlog.base.text import listing
from scarlog.model.findings import ERROR, WARNING
from scarlog.setup.doctor.diagnosis import NOTE, OK, Diagnosis
from scarlog.setup.executable import can_find_executable
from scarlog.setup.gates.hook_block import runs_twice
from scarlog.setup.gates.managers.table import manager_in_use
from scarlog.setup.gates.workflow import WORKFLOW
from scarlog.store.project import Project
from scarlog.vcs.commit_hooks import why_not_run
from scarlog.vcs.hook_scripts import HOOK_FLAGS

_INIT = "run `scarlog init`"
_OTHER_CI_FILES = (".gitlab-ci.yml", ".circleci/config.yml", "Jenkinsfile")


def check_commit_gate(project: Project) -> Diagnosis:
    repo = project.repo
    manager, config = manager_in_use(project) or (None, "")
    not_joined = manager.hooks_without_us(project, config) if manager else []
    if manager and (fault := manager.fault(project, config)):
        remedy = f"install or upgrade {manager.NAME}, and {_INIT}"
        return Diagnosis("commit-gate", ERROR, fault, remedy)

    reasons = {hook: reason for hook in HOOK_FLAGS if (reason := why_not_run(repo, hook))}
    if reasons:
        why = listing(dict.fromkeys(reasons.values()))
        message = f"git does not run scarlog at {listing(reasons)} in this clone: {why}"
        remedy = _INIT
        if "switches it off" in why:
            remedy = "remove that switch"
        elif "not executable" in why:
            remedy = "make it executable with `chmod +x`"
        elif manager and not not_joined:
            remedy = f"run `{manager.INSTALL}` for {manager.NAME}, or `scarlog init`"
        return Diagnosis("commit-gate", ERROR, message, remedy)
    if not can_find_executable(repo):
        return Diagnosis("commit-gate", ERROR, "the git hooks cannot find scarlog", _INIT)
    if twice := [hook for hook in HOOK_FLAGS if runs_twice(repo, hook)]:
        return Diagnosis("commit-gate", WARNING, f"scarlog runs twice at {listing(twice)}", _INIT)

    message = "git runs scarlog at pre-commit and commit-msg"
    if manager and not_joined:
        message += (
            f", but {config} does not at {listing(not_joined)}: "
            f"other clones lack the gate, and the next install of {manager.NAME} may remove it here"
        )
        return Diagnosis("commit-gate", WARNING, message, f"{_INIT}, and add any lines it shows")
    if manager:
        message += f", and {config} has the gate for {manager.NAME}"
    return Diagnosis("commit-gate", OK, message)


def check_pull_request_gate(project: Project) -> Diagnosis:
    gates = []
    for path in (*project.snapshot.under(".github/workflows"), *_OTHER_CI_FILES):
        content = read_if_present(project.repo.on_disk(path)) or b""
        if b"scarlog" in content:
            gates.append(path)
    if not gates:
        remedy = "run `scarlog init --source GIT_URL`, or `scarlog check --base` in your own CI"
        return Diagnosis("pull-request-gate", NOTE, "no CI job was found that runs scarlog", remedy)
    shown = WORKFLOW if WORKFLOW in gates else gates[0]
    return Diagnosis("pull-request-gate", OK, f"{shown} runs scarlog")
