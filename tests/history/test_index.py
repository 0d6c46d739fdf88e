"""The index gives what a rebuilt one gives, whatever has happened to the history."""

import shutil

import pytest

from scarlog.history import updating
from tests.support.histories import CART, cart, commit, history, subjects, with_repeat
from tests.support.moving import move
from tests.support.scratch import Scratch


@pytest.fixture
def shop(repo):
    history(with_repeat(repo))
    return repo


def same_as_rebuilt(repo):
    kept = history(repo)
    shutil.rmtree(repo / ".git/scarlog")
    assert history(repo) == kept
    return kept


def test_a_later_run_reads_only_new_commits(shop, monkeypatch):
    read = []
    real = updating.read_commits
    monkeypatch.setattr(updating, "read_commits", lambda r, ids: read.extend(ids) or real(r, ids))
    new = commit(shop, "Fix the tax", {"src/total.py": "TAX = 21\n"})
    assert subjects(shop)[0] == "Fix the tax"
    shop.git("checkout", "-q", "HEAD~2")
    assert len(subjects(shop)) == 3
    assert read == [new]


def test_a_branch_a_rebase_and_a_merge(shop):
    shop.git("checkout", "-qb", "work", "HEAD~2")
    old = commit(shop, "Fix the tax", {"src/total.py": "TAX = 21\n"})
    assert same_as_rebuilt(shop)["repeats"] == []
    shop.git("rebase", "-q", "main")
    shop.git("reflog", "expire", "--expire=now", "--all")
    shop.git("gc", "-q", "--prune=now")
    assert old not in [fix["commit"] for fix in same_as_rebuilt(shop)["fixes"]]
    shop.git("checkout", "-q", "main")
    assert "Fix the tax" not in subjects(shop)
    shop.git("merge", "-q", "--no-ff", "-m", "Merge the fix of the tax", "work")
    data = same_as_rebuilt(shop)
    assert (len(data["fixes"]), data["commits"]) == (5, 7)


def test_renames_keep_a_repeat_together(shop):
    move(shop, CART, "shop/basket.py")
    assert len(subjects(shop, "shop/basket.py")) == 4  # before it is committed
    shop.commit_unchecked("Move the cart")
    commit(shop, "Fix rounding for francs", {"shop/basket.py": cart(4, 1), CART: "OTHER = 1\n"})
    [repeat] = same_as_rebuilt(shop)["repeats"]
    assert (len(repeat["commits"]), repeat["files"]) == (4, ["shop/basket.py"])
    assert subjects(shop, CART) == ["Fix rounding for francs"]


def test_removed_code_has_no_repeat(shop):
    shop.git("rm", "-q", CART)
    shop.commit_unchecked("Drop the cart")
    assert history(shop)["repeats"] == []
    assert len(subjects(shop, CART)) == 4


def test_a_damaged_index_is_built_again(shop):
    good = history(shop)
    (shop / ".git/scarlog/history.db").write_bytes(b"damaged" * 999)
    assert history(shop) == good


def clone(repo, tmp_path, option):
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("config", "uploadpack.allowAnySHA1InWant", "true")
    repo.git("clone", "-q", option, repo.root.as_uri(), tmp_path / "clone")
    return Scratch(tmp_path / "clone")


def test_a_shallow_clone_says_so_until_it_is_deepened(shop, tmp_path):
    shallow = clone(shop, tmp_path, "--depth=2")
    assert "git fetch --unshallow" in shallow.scarlog("history").stderr
    assert subjects(shallow) == ["Fix the zone of Ireland"]
    shallow.git("fetch", "-q", "--unshallow")
    assert history(shallow) == history(shop)


@pytest.mark.parametrize(("kind", "fixes"), [("blob:none", 4), ("tree:0", 0)])
def test_a_partial_clone_says_so_and_fetches_nothing(shop, tmp_path, kind, fixes):
    partial = clone(shop, tmp_path, f"--filter={kind}")
    packs = sorted((partial / ".git/objects/pack").iterdir())
    for command in (["history"], ["search", "rounding"], ["context", CART]):
        assert "partial clone lacks" in partial.scarlog(*command).stderr
    assert len(subjects(partial)) == fixes
    assert sorted((partial / ".git/objects/pack").iterdir()) == packs
