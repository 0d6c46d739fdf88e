"""The scripts of the workflow, the action and the documented GitLab job, run as their hosts do."""

import re
import sys

import pytest
from ruamel.yaml import YAML

from scarlog.setup.gates.workflow import WORKFLOW
from tests.support.scratch import ROOT

load_yaml = YAML(typ="safe").load
_, ACTION_INSTALL, ACTION_CHECK = load_yaml(ROOT / "action.yml")["runs"]["steps"]
ACTION_EXAMPLE, GITLAB = map(
    load_yaml, re.findall(r"(?s)```yaml\n(.*?)```", (ROOT / "docs/ci.md").read_text())
)
PYTHON_PATH = "steps.python.outputs.python-path"


def run_step(repo, step, context, code=0, **variables):
    """`context` holds the value of each `${{ expression }}` that is not empty."""
    assert "${{" not in step["run"]
    env = {"RUNNER_TEMP": str(repo.root.parent), **variables}
    env["GITHUB_BASE_REF"] = context.get("github.base_ref", "")
    for name, expression in step["env"].items():
        env[name] = context.get(expression.strip("${ }"), "")
    return repo.run("bash", "-eo", "pipefail", "-c", step["run"], env=env, code=code)


def run_gitlab_job(repo, code, **variables):
    env = {f"CI_MERGE_REQUEST_{name}": value for name, value in variables.items()}
    env["CI_MERGE_REQUEST_TARGET_BRANCH_NAME"] = "main"
    return repo.run("sh", "-ec", "\n".join(GITLAB["scarlog"]["script"]), env=env, code=code)


def head(repo):
    return repo.git("rev-parse", "HEAD").stdout.strip()


def commit_change(repo, subject, path="src/total.py"):
    repo.write({path: f"CHANGED = {len(subject)}\n"}).commit_unchecked(subject)
    return head(repo)


@pytest.fixture
def clone(adopted):
    """With a workflow, and on a branch that starts at `origin/main`."""
    adopted.scarlog("init", "--source", "https://example.com/team/scarlog.git")
    adopted.commit_unchecked()
    adopted.git("update-ref", "refs/remotes/origin/main", "HEAD")
    adopted.git("switch", "-qc", "topic")
    return adopted


@pytest.fixture(params=["workflow", "action"])
def check_step(request, clone):
    if request.param == "action":
        return ACTION_CHECK
    return load_yaml(clone.read(WORKFLOW))["jobs"]["scarlog"]["steps"][-1]


def test_an_edited_title_and_a_merge_queue_start_the_job(clone):
    types = ["opened", "edited", "synchronize", "reopened"]
    events = {"pull_request": {"types": types}, "merge_group": None}
    assert load_yaml(clone.read(WORKFLOW))["on"] == ACTION_EXAMPLE["on"] == events


def test_the_title_is_judged_as_data(clone, check_step):
    commit_change(clone, "Round the total")
    context = {"github.base_ref": "main"}
    title = "github.event.pull_request.title"
    done = run_step(clone, check_step, {**context, title: "Fix the total"}, code=1)
    assert "missing-defect" in done.stdout
    done = run_step(clone, check_step, {**context, title: '--help "$(touch ran)" `touch ran`'})
    assert "Usage" not in done.stdout
    assert not (clone / "ran").exists()


def test_a_merge_queue_judges_each_pull_request_alone(clone, check_step):
    base = "github.event.merge_group.base_sha"
    main = head(clone)
    ahead = commit_change(clone, "Fix the total")
    run_step(clone, check_step, {base: main}, code=1)
    commit_change(clone, "Add a basket", "src/basket.py")
    run_step(clone, check_step, {base: ahead})


def test_the_action_imports_nothing_from_the_repository(clone):
    trap = "raise SystemExit('imported from the repository')\n"
    clone.write({f"{name}.py": trap for name in ("venv", "pip", "logging", "click", "scarlog")})
    # With pip, the new environment would take seconds. The error shows which Python looked for it.
    install = ACTION_INSTALL["run"].replace("-m venv", "-m venv --without-pip")
    context = {PYTHON_PATH: sys.executable}
    variables = {"PYTHONPATH": str(clone.root), "GITHUB_ACTION_PATH": str(ROOT)}
    done = run_step(clone, {**ACTION_INSTALL, "run": install}, context, code=1, **variables)
    assert "scarlog/bin/python: No module named pip" in done.stderr
    run_step(clone, ACTION_CHECK, context, **variables)


@pytest.mark.parametrize("step", [ACTION_INSTALL, ACTION_CHECK], ids=["install", "check"])
def test_the_action_names_pythons_libraries_and_not_the_current_folder(repo, tmp_path, step):
    python = tmp_path / "tools/bin/python"
    for program in (python, tmp_path / "scarlog/bin/scarlog"):
        program.parent.mkdir(parents=True)
        program.write_text('#!/bin/sh\necho "$LD_LIBRARY_PATH"; exit 1\n')
        program.chmod(0o755)
    done = run_step(repo, step, {PYTHON_PATH: str(python)}, code=1)
    assert done.stdout == f"{tmp_path}/tools/bin/../lib\n"


def test_gitlab_judges_the_title(clone):
    fork = head(clone)
    commit_change(clone, "Round the total")
    run_gitlab_job(clone, 0, DIFF_BASE_SHA=fork, TITLE="Round the total")
    run_gitlab_job(clone, 1, DIFF_BASE_SHA=fork, TITLE="Fix the total")


def test_gitlab_does_not_take_a_forks_main_for_the_target(clone):
    fork = head(clone)
    commit_change(clone, "Fix the total")
    clone.git("update-ref", "refs/remotes/origin/main", "HEAD")
    assert "missing-defect" in run_gitlab_job(clone, 1, DIFF_BASE_SHA=fork).stdout


def test_gitlab_judges_a_merged_result_against_the_commit_that_it_was_merged_with(clone):
    fork = head(clone)
    commit_change(clone, "Add a basket", "src/basket.py")
    clone.git("switch", "-q", "main")
    target = commit_change(clone, "Fix the total")
    clone.git("merge", "-q", "--no-ff", "--no-verify", "-m", "Merge topic", "topic")
    run_gitlab_job(clone, 0, DIFF_BASE_SHA=fork, TARGET_BRANCH_SHA=target)


def test_gitlab_runs_the_teams_other_jobs_in_the_same_pipeline():
    assert GITLAB["workflow"]["rules"][0] == GITLAB["scarlog"]["rules"][0]
    assert GITLAB["workflow"]["rules"][-1] == {"when": "always"}
