"""Whether git and CI run scarlog."""

from scarlog.base.files import read_if_present
from scarlog.base.text import listing
from scarlog.model.findings import ERROR
from scarlog.setup.doctor.diagnosis import NOTE, OK, Diagnosis
from scarlog.setup.executable import can_find_executable
from scarlog.setup.gates.workflow import WORKFLOW
from scarlog.store.project import Project
from scarlog.vcs.commit_hooks import runs_scarlog
from scarlog.vcs.repo import Repo

_OTHER_CI_FILES = (".gitlab-ci.yml", ".circleci/config.yml", "Jenkinsfile")


def check_commit_gate(repo: Repo) -> Diagnosis:
    missing = [hook for hook in ("pre-commit", "commit-msg") if not runs_scarlog(repo, hook)]
    if missing:
        message = f"git does not run scarlog at {listing(missing)} in this clone"
        remedy = "run `scarlog init`; a hook file must be executable"
        return Diagnosis("commit-gate", ERROR, message, remedy)
    if not can_find_executable(repo):
        message = "the git hooks cannot find scarlog"
        return Diagnosis("commit-gate", ERROR, message, "run `scarlog init` again")
    return Diagnosis("commit-gate", OK, "git runs scarlog at pre-commit and commit-msg")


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
