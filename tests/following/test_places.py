"""An entry leads to its code after that has moved, and never to other code."""

import json

import pytest

from tests.support.hook_events import Agent
from tests.support.moving import defects_of, fix, function, module, move
from tests.support.scratch import Scratch, entry

BUG = "defects/bug.yaml"
OLD = "src/billing/tax.py"


@pytest.fixture
def shop(adopted):
    adopted.write({OLD: module("tax", "duty", "toll"), "src/billing/fee.py": module("fee")})
    adopted.commit_unchecked("Add billing")
    adopted.replace(OLD, "kind='duty'", "kind='duty', day=order.day")
    adopted.write({BUG: entry(where=f"{OLD}:11")}).commit_unchecked("Fix the duty")
    return adopted


def searched_files(repo):
    [hit] = json.loads(repo.scarlog("search", "PDF screen", "--format=json").stdout)["hits"]
    return hit["relations"]["file"]


@pytest.mark.parametrize("state", ["on disk", "staged", "committed"])
def test_every_reader_follows_a_rename(shop, state):
    assert searched_files(shop) == [OLD]
    assert BUG in Agent(shop).opened(OLD).context
    (shop / OLD).rename(shop / "src/levy.py")
    if state == "staged":
        shop.git("add", "-A")
    if state == "committed":
        shop.commit_unchecked("Rename")
    assert defects_of(shop, "src/levy.py") == ["bug"]
    assert searched_files(shop) == ["src/levy.py"]
    assert BUG in Agent(shop, session_id="second").opened("src/levy.py").context
    page = shop.scarlog("report", "--out", "-").stdout
    assert "src/levy.py" in page.partition("Hot files")[2].partition("</section>")[0]
    assert shop.found() == [f"stale-where {BUG}:2 W"]


def test_a_chain_of_renames_with_edits_is_followed(shop):
    move(shop, "src/billing", "src/money").commit_unchecked("Move")
    move(shop, "src/money/tax.py", "lib/levy.py").append("lib/levy.py", function("tip"))
    shop.commit_unchecked("Move again")
    assert fix(shop) == [f"{BUG}: `{OLD}` is now `lib/levy.py`"]
    assert shop.read(BUG) == entry(where="lib/levy.py:11")
    assert fix(shop) == []


def test_a_folder_is_followed(shop):
    shop.write({BUG: entry(where="src/billing/")}).commit_unchecked()
    fix(move(shop, "src/billing", "src/money"))
    assert shop.read(BUG) == entry(where="src/money/")


def test_removed_code_is_history(shop):
    shop.git("rm", "-q", OLD)
    shop.write({"src/billing/ship.py": module("ship")}).commit_unchecked("Drop the tax")
    assert shop.found() == []
    assert defects_of(shop, "src/billing/ship.py") == []


def test_a_split_leads_to_the_part_with_the_fix(shop):
    duty = module("duty").replace("kind='duty'", "kind='duty', day=order.day")
    shop.git("rm", "-q", OLD)
    shop.write({"src/rest.py": module("tax", "toll"), "src/duty.py": duty}).commit_unchecked()
    assert defects_of(shop, "src/rest.py") == []
    assert fix(shop) == [f"{BUG}: `{OLD}:11` is now `src/duty.py:5`"]


def test_a_function_is_followed_from_file_to_file(shop):
    duty = function("duty").replace("kind='duty'", "kind='duty', day=order.day")
    shop.write({OLD: module("tax", "toll")}).append("src/billing/fee.py", duty).commit_unchecked()
    assert defects_of(shop, OLD) == []
    assert fix(shop) == [f"{BUG}: `{OLD}:11` is now `src/billing/fee.py:11`"]
    shop.append("src/billing/fee.py", function("tip")).commit_unchecked()
    shop.write({"src/billing/fee.py": module("fee", "tip"), "src/duty.py": duty}).commit_unchecked()
    assert fix(shop) == [f"{BUG}: `src/billing/fee.py:11` is now `src/duty.py:2`"]


def test_an_entry_stays_when_other_code_leaves_its_file(shop):
    shop.replace(OLD, function("toll"), "").replace(OLD, "day=order.day", "day=today()")
    shop.write({"src/toll.py": module("toll")}).commit_unchecked()
    assert shop.found() == []
    assert defects_of(shop, OLD) == ["bug"]


def test_two_places_in_one_file_go_to_their_own_parts(shop):
    shop.write({BUG: entry(where=f"[{OLD} (tax), {OLD} (toll)]")}).commit_unchecked()
    shop.git("rm", "-q", OLD)
    fix(shop.write({"src/a.py": module("tax", "duty"), "src/b.py": module("toll")}))
    assert shop.read(BUG) == entry(where="[src/a.py (tax), src/b.py (toll)]")


def test_a_split_that_nothing_decides_is_left_to_a_person(shop):
    shop.write({"defects/old.yaml": entry(where=OLD, cause="other")})
    shop.git("rm", "-q", BUG)
    shop.commit_unchecked("Log an old bug")
    shop.git("rm", "-q", OLD)
    shop.write({"src/a.py": module("tax", "duty"), "src/b.py": module("toll")})
    assert fix(shop) == []
    [finding] = shop.findings()
    assert finding["message"] == f"`{OLD}` was split into `src/a.py` and `src/b.py`"


def test_a_name_that_is_used_again_belongs_to_the_new_file(shop):
    move(shop, OLD, "src/levy.py").commit_unchecked("Rename")
    shop.write({OLD: module("vat"), "defects/new.yaml": entry(where=f"{OLD}:5", cause="other")})
    shop.commit_unchecked("Add VAT")
    assert defects_of(shop, OLD) == ["new"]
    assert fix(shop) == [f"{BUG}: `{OLD}` is now `src/levy.py`"]


def test_a_shallow_clone_reports_nothing_that_it_cannot_see(shop, tmp_path):
    move(shop, OLD, "src/levy.py").commit_unchecked("Rename")
    shop.git("clone", "-q", "--depth=1", shop.root.as_uri(), tmp_path / "clone")
    assert Scratch(tmp_path / "clone").found() == []


def test_a_partial_clone_is_checked_without_the_old_contents(repo, tmp_path):
    repo.write({OLD: module("tax", "duty", "toll"), "old.txt": "gone\n"}).commit()
    repo.git("rm", "-q", "old.txt")
    repo.write({BUG: entry(where=f"{OLD}:11")}).commit()
    repo.git("rm", "-q", OLD)
    repo.write({"src/a.py": module("tax", "duty"), "src/b.py": module("toll")}).commit()
    repo.git("config", "uploadpack.allowFilter", "true")
    repo.git("config", "uploadpack.allowAnySHA1InWant", "true")
    repo.git("clone", "-q", "--filter=blob:none", repo.root.as_uri(), tmp_path / "clone")
    clone = Scratch(tmp_path / "clone")
    clone.git("cat-file", "-p", f"HEAD~:{OLD}")
    assert clone.found() == [f"stale-where {BUG}:2 W"]


def test_a_hunt_still_knows_the_logged_line(shop):
    mechanism = "defects/mechanisms/one-fact-two-places.yaml"
    shop.write({mechanism: "hunt: 'day=order'\n"}).commit_unchecked()
    move(shop, OLD, "src/levy.py").write({"src/levy.py": "import os\n" + shop.read("src/levy.py")})
    assert "src/levy.py" not in shop.commit_unchecked().output + shop.scarlog("hunt").stdout


def test_following_a_move_is_no_entry_for_a_new_fix(shop):
    shop.commit_unchecked("Other work")
    shop.git("checkout", "-qb", "work")
    fix(move(shop, OLD, "src/levy.py").replace("src/levy.py", "kind='toll'", "kind='road'"))
    assert "missing-defect" in shop.commit("Fix the toll", code=1).output
    shop.commit_unchecked("Fix the toll")
    assert [one["check"] for one in shop.findings("--base=main")] == ["missing-defect"]
