"""Whether git and CI run scarlog."""

from collections.abc import Iterator

from scarlog.base.files import read_if_present
from scarlog.base.text import listing
from scarlog.model.findings import ERROR
from scarlog.setup.doctor.diagnosis import NOTE, OK, Diagnosis
from scarlog.setup.executable import can_find_executable
from scarlog.setup.gates.workflow import WORKFLOW
from scarlog.store.project import Project
from scarlog.vcs.commit_hooks import runs_scarlog


def check_gates(project: Project) -> Iterator[Diagnosis]:
    repo = project.repo
    if missing := [name for name in ("pre-commit", "commit-msg") if not runs_scarlog(repo, name)]:
        message = f"git does not run scarlog at {listing(missing)} in this clone"
        yield Diagnosis(
            "commit-gate", ERROR, message, "run `scarlog init`; a hook file must be executable"
        )
    elif not can_find_executable(repo):
        yield Diagnosis(
            "commit-gate", ERROR, "the git hooks cannot find scarlog", "run `scarlog init` again"
        )
    else:
        yield Diagnosis("commit-gate", OK, "git runs scarlog at pre-commit and commit-msg")
    places = [
        *project.snapshot.under(".github/workflows"),
        ".gitlab-ci.yml",
        ".circleci/config.yml",
        "Jenkinsfile",
    ]
    gates = [path for path in places if b"scarlog" in (read_if_present(repo.on_disk(path)) or b"")]
    if gates:
        yield Diagnosis(
            "pull-request-gate", OK, f"{WORKFLOW if WORKFLOW in gates else gates[0]} runs scarlog"
        )
    else:
        remedy = "run `scarlog init --source GIT_URL`, or `scarlog check --base` in your own CI"
        yield Diagnosis("pull-request-gate", NOTE, "no CI job was found that runs scarlog", remedy)
