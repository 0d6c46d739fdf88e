import os
import re
import shutil

import pytest
from hypothesis import settings

from tests.support.scratch import OUTER_ENVIRONMENT, SCRIPTS, Scratch

# Every run of a property test tries the same examples.
settings.register_profile("seeded", derandomize=True, database=None, deadline=None)
settings.load_profile("seeded")

_GITCONFIG = """\
[user]
name = Dev
email = dev@example.com
[protocol "file"]
allow = always
[gc]
auto = 0
"""


@pytest.fixture(scope="session", autouse=True)
def cleared_environment(tmp_path_factory):
    """No test sees the developer's home folder, git configuration or variables."""
    home = tmp_path_factory.mktemp("home")
    (home / ".gitconfig").write_text(_GITCONFIG)
    path = os.pathsep.join([str(SCRIPTS), OUTER_ENVIRONMENT["PATH"]])
    os.environ.clear()
    if os.name == "nt":
        kept = {
            name: OUTER_ENVIRONMENT[name] for name in ("SYSTEMROOT", "COMSPEC", "PATHEXT", "TEMP")
        }
        os.environ.update(kept, USERPROFILE=str(home))
    os.environ.update(
        HOME=str(home), PATH=path, LANG="C.UTF-8", GIT_CONFIG_NOSYSTEM="1", SCARLOG_DEBUG="1"
    )
    # `make test-newest` runs every test in reftable repositories.
    if ref_format := OUTER_ENVIRONMENT.get("TEST_REF_FORMAT"):
        os.environ["GIT_DEFAULT_REF_FORMAT"] = ref_format
    yield
    os.environ.update(OUTER_ENVIRONMENT)


def _shop(root):
    repo = Scratch.create(root)
    repo.write(
        {"src/total.py": "TAX = 20\n", "tests/test_total.py": "def test_pdf():\n    assert True\n"}
    )
    repo.commit("Start")
    return repo


@pytest.fixture
def empty(tmp_path):
    """A repository with no file and no commit."""
    return Scratch.create(tmp_path / "repo")


@pytest.fixture
def repo(tmp_path):
    """A small project that has not adopted scarlog."""
    return _shop(tmp_path / "repo")


@pytest.fixture(scope="session")
def adopted_original(tmp_path_factory, cleared_environment):
    repo = _shop(tmp_path_factory.mktemp("adopted") / "repo")
    repo.scarlog("init")
    # With the default skills, so that a test can replace the settings and need no render.
    settings = re.sub(r"(?m)^skills:.*\n", "", repo.read("lint/scarlog.yaml"))
    repo.write({"lint/scarlog.yaml": settings}).scarlog("render")
    repo.commit("Adopt scarlog")
    return repo


@pytest.fixture
def adopted(tmp_path, adopted_original):
    """The small project after `init` and a commit, with its git hooks in place."""
    shutil.copytree(adopted_original.root, tmp_path / "repo", symlinks=True)
    repo = Scratch(tmp_path / "repo")
    repo._clock += 1000
    return repo
