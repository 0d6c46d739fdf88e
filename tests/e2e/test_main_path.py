"""The main job from end to end, for a user who has installed scarlog somewhere else."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support.scratch import (
    FRAMEWORK_CONFIG,
    ROOT,
    SCRIPTS,
    SENTENCE,
    Scratch,
    network_environment,
)


def go_through(repo, *init_options):
    repo.adopt(*init_options)
    repo.git("switch", "-qc", "topic")
    repo.write({"src/total.py": "TAX = 21\n"})
    assert "missing-defect" in repo.commit("Fix the total", code=1).output
    path = repo.new(title="PDF total differs").stdout.strip()
    repo.commit("Fix the total")
    repo.add_rule("billing", "--paths", "src/**", case=None, defect=path)
    assert "All checks passed" in repo.run("make", "rules").stdout
    assert f"- {SENTENCE} (case: {path})\n" in repo.read(".claude/rules/billing.md")
    repo.commit("Add the rule")
    assert repo.found("--base", "main") == []
    repo.append("CLAUDE.md", "- Never push on Fridays.\n")
    assert "rule-form" in repo.commit("Add a note", code=1).output


def test_with_plain_git_hooks(repo):
    go_through(repo)


def test_with_the_pre_commit_framework(repo):
    repo.write({".pre-commit-config.yaml": FRAMEWORK_CONFIG}).commit()
    go_through(repo)
    assert "pre-commit.com" in repo.read(".git/hooks/commit-msg")
    assert repo.read(".git/runs") == "ran\n" * 5  # once for each attempt, and never on the message


@pytest.fixture(scope="module")
def published(tmp_path_factory):
    """This checkout as it stands, in a git repository of its own."""
    copy = Scratch.create(tmp_path_factory.mktemp("published") / "scarlog")
    shutil.copytree(ROOT / "src", copy / "src", ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "README.md", ".pre-commit-hooks.yaml"):
        shutil.copy(ROOT / name, copy / name)
    copy.commit("Publish")
    return copy


def install(repo, folder, requirement):
    """Make `scarlog` mean a fresh installation, and hide the checkout's own."""
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    repo.env = network_environment()
    repo.run(folder / "bin" / "pip", "install", "--quiet", requirement)
    (folder / "bin" / "pre-commit").symlink_to(SCRIPTS / "pre-commit")
    others = [entry for entry in os.environ["PATH"].split(os.pathsep) if entry != str(SCRIPTS)]
    repo.env["PATH"] = os.pathsep.join([str(folder / "bin"), *others])


@pytest.mark.installs
def test_installed_from_a_wheel(repo, published, tmp_path):
    published.run(
        sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", tmp_path / "dist"
    )
    (wheel,) = (tmp_path / "dist").iterdir()
    names = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {name for name in names if not name.endswith(".dist-info")} == {"scarlog"}
    install(repo, tmp_path / "env", wheel)
    assert "scarlog init --source" in repo.scarlog("init").stdout
    go_through(repo)
    assert not (repo / ".github").exists()


@pytest.mark.installs
def test_installed_from_a_git_url_and_run_by_the_framework(repo, published, tmp_path):
    url, commit = published.root.as_uri(), published.git("rev-parse", "HEAD").stdout.strip()
    install(repo, tmp_path / "env", f"git+{url}")
    repo.write({".pre-commit-config.yaml": FRAMEWORK_CONFIG}).commit()
    go_through(repo)
    assert f"pip install 'git+{url}@{commit}'" in repo.read(".github/workflows/scarlog.yml")
    assert url in repo.read(".pre-commit-config.yaml")
    assert commit in repo.read(".pre-commit-config.yaml")
