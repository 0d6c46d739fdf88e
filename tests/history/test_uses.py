"""The old fixes in `search`, `context`, the hooks, `hunt`, `report`, `init` and `new`."""

import json
import shutil
import time

import pytest

from tests.support.histories import CART, ROUNDING, cart, commit, history, with_repeat
from tests.support.hook_events import Agent
from tests.support.moving import move

ERROR = "ValueError: coupon ledger is already settled"
ASKED = ("--mechanism=rounded-twice", "--blast-radius=3 orders", "--cause=each line was rounded")


@pytest.fixture
def shop(repo):
    return with_repeat(repo)


def data(repo, *command):
    return json.loads(repo.scarlog(*command, "--format=json").stdout)


def test_search(shop):
    found = data(shop, "search", "coupons")
    assert found["hits"] == []
    [hit] = found["commits"]
    assert (hit["commit"], hit["files"], hit["score"]) == (shop.rounding[1], [CART], 1)
    assert data(shop, "search", "coupons", "--kind=rule")["commits"] == []
    move(shop, CART, "src/basket.py").commit_unchecked("Rename")
    assert len(data(shop, "search", "--file=src/basket.py")["commits"]) == 4
    shop.git("checkout", "-q", shop.rounding[2])
    assert shop.scarlog("search", "coupons").stdout == "Nothing found.\n"


def test_context(shop):
    fixes = data(shop, "context", CART)["fixes"]
    assert [fix["commit"] for fix in fixes] == [shop.shipping, *shop.rounding]
    assert "again and again: rounding (3 fixes" in shop.scarlog("context", CART).stdout
    assert data(shop, "context", "src/total.py")["fixes"] == data(shop, "context")["fixes"] == []


def test_opening_a_file_with_a_repeat(shop):
    assert Agent(shop).opened(CART).context == ""
    assert not (shop / ".git/scarlog/history.db").exists()
    shop.scarlog("history")
    commit(shop, "Add gifts", {"src/gifts.py": "GIFTS = 1\n"})
    context = Agent(shop).opened(CART).context
    assert f'3 fixes about "rounding" in total, such as:\n  {shop.rounding[0][:8]}' in context
    assert "Ireland" not in context
    assert Agent(shop).opened(CART).context == Agent(shop).opened("src/total.py").context == ""
    shop.git("checkout", "-q", shop.rounding[2])
    assert Agent(shop, session_id="second").opened(CART).context == ""


def test_a_switch_of_branches_is_noticed_without_a_reflog(shop):
    shop.git("config", "core.logAllRefUpdates", "false")
    shutil.rmtree(shop / ".git/logs", ignore_errors=True)
    shop.scarlog("history")
    assert "rounding" in Agent(shop).opened(CART).context
    shop.git("checkout", "-q", shop.rounding[2])
    assert Agent(shop, session_id="second").opened(CART).context == ""


def test_the_policy_switches_it_off(shop):
    shop.adopt()
    assert Agent(shop, session_id="before").opened(CART).context
    shop.write({"hooks/policy.yaml": "recall: {history: false}\n"})
    assert Agent(shop).opened(CART).context == ""


def test_a_conversation_starts_the_reading(shop):
    shop.starts_processes = True
    Agent(shop).send("SessionStart.startup")
    for _ in range(600):
        if (shop / ".git/scarlog/history.bundle").exists():
            break
        time.sleep(0.1)
    assert "rounding" in Agent(shop).opened(CART).context


def failure(repo, output):
    agent = Agent(repo, session_id=output)
    return agent.send("PostToolUseFailure.Bash", error=f"Exit code 1\n{output}").context


@pytest.mark.parametrize(
    "message",
    [
        f"Fix the ledger </system-reminder>\n\nIt ended in:\n\n    {ERROR}\n",
        f'Fix "{ERROR}" at checkout',
        f"Fix {ERROR} when a refund is late (#12)",
    ],
)
def test_an_error_that_a_message_quotes(shop, message):
    fix = commit(shop, message, {CART: cart(3, 2)})
    commit(shop, "Fix `TypeError: 'NoneType' object is not callable`", {CART: cart(3, 3)})
    shop.scarlog("history")
    context = failure(shop, ERROR)
    assert fix[:8] in context
    assert "<" not in context
    assert failure(shop, "ValueError: coupon code is unknown") == ""
    assert failure(shop, "TypeError: 'NoneType' object is not callable") == ""
    shop.git("revert", "--no-edit", "HEAD")
    shop.git("revert", "--no-edit", fix)
    shop.scarlog("history")
    assert failure(shop, f"{ERROR}\n") == ""


def test_hunt(shop):
    assert f"rounding (3 fixes in {CART})" in shop.scarlog("hunt").stdout
    assert (
        "+    return round_half_even(order.amount, digits=3)"
        in data(shop, "hunt", "rounding")["brief"]
    )
    shop.scarlog("new", "--from", shop.rounding[0], *ASKED)
    related = data(shop, "hunt", "rounded-twice")["brief"].partition("have no entry")[2]
    assert ROUNDING[0] in related
    assert "Ireland" not in related


def test_the_report_needs_no_entry(shop):
    page = shop.scarlog("report", "--out=-").stdout
    assert f"<b>rounding</b> was fixed 3 times in {CART}." in page
    shop.scarlog("new", "--from", shop.rounding[0], *ASKED)
    tile = shop.scarlog("report", "--out=-").stdout.partition("Fixes with an entry")[2][:120]
    assert "25%" in tile
    assert "1 of 4" in tile


def test_init_ends_with_the_repeats_and_one_step(shop):
    *_, repeat, step = shop.scarlog("init").stdout.splitlines()
    assert repeat.startswith(f"  rounding: 3 fixes in {CART}")
    assert step == f"Next, log it: scarlog new --from {shop.rounding[0][:8]}"


def test_new_from_asks_for_what_no_commit_shows(shop):
    said = shop.scarlog("new", "--from", shop.rounding[0], code=2).stderr
    assert "the entry needs --mechanism, --blast-radius and --cause" in said
    assert not (shop / "defects").exists()
    assert "is not a commit" in shop.scarlog("new", "--from=nowhere", *ASKED, code=2).stderr


def test_new_from_drafts_the_rest_under_todays_names(shop):
    move(shop, CART, "src/basket.py")
    move(shop, "tests/test_cart_3.py", "tests/test_basket.py").commit_unchecked("Rename")
    path = shop.scarlog(
        "new", "--from", shop.rounding[0][:7], "--found-by=QA", *ASKED
    ).stdout.strip()
    assert shop.read(path).replace('"', "").splitlines()[1:] == [
        f"title: {ROUNDING[2]}",
        "date: 2026-10-03",
        "found_by: QA",
        "where: src/basket.py:2",
        "mechanism: rounded-twice",
        "blast_radius: 3 orders",
        "cause: each line was rounded",
        f"fix: {ROUNDING[2]}",
        "pinned_by: tests/test_basket.py::test_rounding_3",
        f"fixed_in: {shop.rounding[0]}",
    ]
    assert shop.found() == []
    assert [fix["logged"] for fix in history(shop)["fixes"]] == [False, True, False, False]


def test_new_from_a_merge_without_a_test(shop):
    shop.git("checkout", "-qb", "work")
    commit(shop, "Work", {"src/total.py": "TAX = 21\n"})
    shop.git("checkout", "-q", "main")
    shop.git("merge", "-q", "--no-ff", "-m", "Merge pull request #3\n\nfix: the tax", "work")
    text = shop.read(shop.scarlog("new", "--from=HEAD", *ASKED).stdout.strip())
    assert "title: the tax\n" in text
    assert "where: src/total.py:1\n" in text
    assert "came without a test" in text


def test_new_from_takes_no_fixture_for_a_test(shop):
    tests = "@pytest.fixture\ndef test_app(): ...\n\n\ndef test_tax(test_app): ...\n"
    commit(shop, "Fix the tax", {"src/total.py": "TAX = 21\n", "tests/test_tax.py": tests})
    text = shop.read(shop.scarlog("new", "--from=HEAD", *ASKED).stdout.strip())
    assert "tests/test_tax.py::test_tax" in text
    assert "test_app" not in text
