"""The main job from end to end, for a user who has installed scarlog somewhere else."""

import os
import shutil
import subprocess
import sys
import zipfile
from functools import partial

import pytest

from scarlog import __version__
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


@pytest.fixture(scope="module")
def wheel(published, tmp_path_factory):
    folder = tmp_path_factory.mktemp("dist")
    published.run(sys.executable, "-m", "build", "--wheel", "--no-isolation", "--outdir", folder)
    (built,) = folder.iterdir()
    return built


def use_programs_in(repo, folder):
    """Make `scarlog` mean the one in this folder, and hide the checkout's own."""
    others = [entry for entry in os.environ["PATH"].split(os.pathsep) if entry != str(SCRIPTS)]
    repo.env["PATH"] = os.pathsep.join([str(folder), *others])


def install(repo, folder, *arguments):
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    scripts = folder / SCRIPTS.name
    repo.env = network_environment()
    repo.run(scripts / "pip", "install", "--quiet", *arguments)
    shutil.copy(shutil.which("pre-commit"), scripts)
    use_programs_in(repo, scripts)


@pytest.mark.installs
def test_installed_from_a_wheel_with_no_compiler(repo, wheel, tmp_path):
    names = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert names == {"scarlog", f"scarlog-{__version__}.dist-info"}
    install(repo, tmp_path / "env", "--only-binary=:all:", wheel)
    assert __version__ in repo.scarlog("--version").stdout
    assert "scarlog init --source" in repo.scarlog("init").stdout
    go_through(repo)
    assert not (repo / ".github").exists()


@pytest.mark.installs
def test_installed_by_pipx(repo, published, tmp_path):
    url = published.root.as_uri()
    folders = {"PIPX_HOME": str(tmp_path / "pipx"), "PIPX_BIN_DIR": str(tmp_path / "bin")}
    repo.run("pipx", "install", f"git+{url}", env=network_environment() | folders)
    use_programs_in(repo, tmp_path / "bin")
    go_through(repo)
    assert url in repo.read(".github/workflows/scarlog.yml")


@pytest.mark.installs
def test_run_by_uvx(repo, published, tmp_path, monkeypatch):
    """No `scarlog` is on PATH, so the git hooks and `make rules` have to find the one that ran."""
    url = published.root.as_uri()
    uvx = (shutil.which("uvx"), "--quiet", "--python", sys.executable, "--from", f"git+{url}")
    repo.env = network_environment() | {"UV_CACHE_DIR": str(tmp_path / "cache")}
    use_programs_in(repo, tmp_path / "nothing")
    monkeypatch.setattr(repo, "scarlog", partial(repo.run, *uvx, "scarlog"))
    go_through(repo)
    assert url in repo.read(".github/workflows/scarlog.yml")


@pytest.mark.installs
def test_installed_from_a_git_url_and_run_by_the_framework(repo, published, tmp_path):
    url, commit = published.root.as_uri(), published.git("rev-parse", "HEAD").stdout.strip()
    install(repo, tmp_path / "env", f"git+{url}")
    repo.write({".pre-commit-config.yaml": FRAMEWORK_CONFIG}).commit()
    go_through(repo)
    assert f"pip install 'git+{url}@{commit}'" in repo.read(".github/workflows/scarlog.yml")
    assert url in repo.read(".pre-commit-config.yaml")
    assert commit in repo.read(".pre-commit-config.yaml")
