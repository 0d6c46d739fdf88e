"""What `init` and `uninstall` do for the merge driver."""

import pytest

from tests.support.scratch import Scratch


def driver_of(repo, path):
    return repo.git("check-attr", "merge", "--", path).stdout.split()[-1]


def is_configured(repo):
    return repo.git("config", "merge.scarlog.driver", code=None).returncode == 0


@pytest.mark.parametrize(
    "own",
    [
        b"CLAUDE.md merge=ours\n",
        b"\xef\xbb\xbf*.md merge=ours\r\n",
        b"# caf\xe9\nCLAUDE.md merge=ours",
    ],
)
def test_the_users_attributes_win_and_come_back_byte_for_byte(repo, own):
    repo.write({".gitattributes": own}).scarlog("init")
    assert driver_of(repo, "CLAUDE.md") == "ours"
    assert driver_of(repo, "rules/shop.yaml") == "scarlog"
    assert driver_of(repo, "src/rules/shop.yaml") == "unspecified"
    repo.scarlog("uninstall")
    assert (repo / ".gitattributes").read_bytes() == own
    assert not is_configured(repo)


def test_the_file_behind_a_link_gets_the_driver(repo):
    repo.write({"docs/for agents.md": "# Shop\n"})
    (repo / "CLAUDE.md").symlink_to("docs/for agents.md")
    repo.scarlog("init")
    assert driver_of(repo, "docs/for agents.md") == "scarlog"


def test_init_in_a_clone_configures_it_and_changes_no_file(adopted, tmp_path):
    adopted.git("clone", "-q", ".", tmp_path / "clone")
    clone = Scratch(tmp_path / "clone")
    assert "merge driver" in clone.scarlog("init").stdout
    assert is_configured(clone)
    assert clone.git("status", "--short").stdout == ""


def test_another_work_tree_keeps_the_driver(adopted, tmp_path):
    adopted.git("worktree", "add", "-q", tmp_path / "linked")
    adopted.scarlog("uninstall")
    assert is_configured(adopted)
    assert not (adopted / ".gitattributes").exists()


def test_a_line_that_was_added_to_the_block_is_backed_up(adopted):
    adopted.replace(".gitattributes", "# scarlog:end", "*.png binary\n# scarlog:end")
    assert "- *.png binary" in adopted.scarlog("init").stdout


def test_a_broken_block_or_a_link_is_left_alone(adopted):
    adopted.replace(".gitattributes", "# scarlog:end\n", "")
    broken = adopted.read(".gitattributes")
    assert "`# scarlog:end` is missing" in adopted.scarlog("init").stdout
    (adopted / ".gitattributes").rename(adopted / "attributes")
    (adopted / ".gitattributes").symlink_to("attributes")
    assert "it is a link" in adopted.scarlog("init").stdout
    adopted.scarlog("uninstall")
    assert adopted.read("attributes") == broken


def test_the_drivers_command_is_in_no_list(repo):
    assert "premerge" not in repo.scarlog("--help").stdout
    assert "merge driver" in repo.scarlog("premerge", "--help").stdout
