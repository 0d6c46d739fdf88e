"""What only Windows gets wrong."""

import os
import shutil

import pytest

from scarlog.base.errors import Unreadable
from scarlog.vcs.repo import open_repo
from scarlog.vcs.work_tree import WorkTree
from tests.support.hook_events import RULES, Agent

pytestmark = pytest.mark.skipif(os.name != "nt", reason="for Windows")


def test_a_git_exe_in_the_repository_is_not_run(repo):
    shutil.copy(os.environ["COMSPEC"], repo / "git.exe")
    assert repo.write({"CLAUDE.md": "- Never push on Fridays.\n"}).found() == [
        "rule-form CLAUDE.md:1 W"
    ]


@pytest.mark.parametrize(
    "path", ["..\\secret", "src\\..\\..\\secret", "C:/secret", ".git./config", "GIT~1/config"]
)
def test_no_spelling_leads_out(repo, path):
    with pytest.raises(Unreadable, match="leads out"):
        WorkTree(open_repo(repo.root)).resolve(path)


def test_a_second_install_changes_nothing(adopted):
    adopted.scarlog("hooks", "install")
    assert "wrote" not in adopted.scarlog("hooks", "install").stdout


def test_a_path_as_git_bash_spells_it(adopted):
    adopted.write(RULES).scarlog("hooks", "install")
    drive, rest = (adopted / "vendor/a.py").as_posix().split(":")
    assert "leave-vendor" in Agent(adopted).bash(f"echo 1 > /{drive.lower()}{rest}").denied
