"""`scarlog history`: what it finds, and what it does not call a finding."""

import pytest

from tests.support.histories import CART, ROUNDING, cart, commit, history, subjects, with_repeat
from tests.support.hook_events import token
from tests.support.moving import move
from tests.support.scratch import entry


@pytest.fixture
def shop(repo):
    return with_repeat(repo)


def test_the_first_screen(shop):
    before = shop.files()
    lines = shop.scarlog("history").stdout.splitlines()
    assert lines[0] == "4 fixes in 6 commits. 3 (75%) came with a test, and none has an entry."
    assert lines[3].startswith(f" 1. rounding: 3 fixes in {CART} (total), 2026-")
    assert lines[7] == f"      log it: scarlog new --from {shop.rounding[0][:8]}"
    assert shop.files() == before


def test_the_json(shop):
    data = history(shop)
    third, second, first = shop.rounding
    assert data["fixes"][1] == {
        "commit": third,
        "date": "2026-10-03",
        "subject": ROUNDING[2],
        "files": [CART],
        "tests": ["tests/test_cart_3.py"],
        "logged": False,
    }
    [repeat] = data["repeats"]
    assert (repeat["topic"], repeat["commits"], repeat["files"]) == (
        "rounding",
        shop.rounding,
        [CART],
    )
    assert data["refixes"] == [{"commit": third, "of": second}, {"commit": second, "of": first}]


@pytest.mark.parametrize(
    "subjects",
    [
        ("Fix an error", "Fix another error", "Fix the error again"),
        ("Fix the cart", "Fix a crash in the cart", "Fix cart on Sundays"),
        ("fix(checkout): coupons", "fix(checkout): the footer", "fix(checkout): Irish zones"),
        ("Fix coupons (#12)", "Fix the footer, see https://a.example/x", "Fix zones (#12)"),
    ],
)
def test_these_are_no_topics(repo, subjects):
    for number, subject in enumerate(subjects):
        commit(repo, subject, {CART: cart(number)})
    assert len(history(repo)["fixes"]) == 3
    assert history(repo)["repeats"] == []


def test_one_word_in_three_places_is_no_repeat(repo):
    for number, subject in enumerate(ROUNDING):
        commit(repo, subject, {f"src/part{number}.py": cart(number)})
    assert history(repo)["repeats"] == []


def test_a_repeat_in_chinese(repo):
    for number, subject in enumerate(["fix: 退款舍入", "fix: 优惠券的舍入", "fix: 舍入日元"]):
        commit(repo, subject, {CART: cart(number)})
    assert [repeat["topic"] for repeat in history(repo)["repeats"]] == ["舍入"]


def test_only_a_recent_fix_is_fixed_again(shop):
    late = commit(shop, "Fix the zone of Malta", {CART: cart(3, shipping=2)}, days_later=40)
    assert late not in [link["commit"] for link in history(shop)["refixes"]]


@pytest.mark.parametrize(
    "message",
    [
        "Take it back\n\nThis reverts commit HASH.",
        'Revert "Fix the zone of Malta (#7)" (#8)',
        "revert: Fix the zone of Malta",
        "Revert the zones\n\nReverts shop/shop#7",
    ],
)
def test_a_reverted_fix(shop, message):
    fix = commit(shop, "Fix the zone of Malta (#7)", {CART: cart(3, shipping=2)})
    revert = commit(shop, message.replace("HASH", fix), {CART: cart(3, shipping=1)})
    feature = commit(shop, "Add gifts", {"src/gifts.py": "GIFTS = 1\n"})
    shop.git("revert", "--no-edit", feature)
    assert history(shop)["reverts"] == [{"commit": revert, "of": fix}]


@pytest.mark.parametrize(
    ("subject", "is_fix"),
    [
        ("SHOP-12 Checkout fails when the basket is empty", True),
        ("NPE in the basket", True),
        ("Basket does not keep its coupon", True),
        ("Add a basket", False),
        ("feat: warn when the coupon is wrong", False),
        ("Show a hint if the basket does not exist", False),
        ("Fix lint", False),
    ],
)
def test_it_also_takes_probable_fixes_and_the_gate_does_not(repo, subject, is_fix):
    commit(repo, subject, {"src/total.py": "TAX = 21\n"})
    assert subjects(repo) == [subject] * is_fix
    assert repo.found("--base=HEAD~") == []


def test_a_teams_pattern_decides_alone(shop):
    assert len(subjects(shop)) == 4
    shop.write({"lint/scarlog.yaml": "fix_pattern: Ireland\n"})
    assert subjects(shop) == ["Fix the zone of Ireland"]


def test_paths_and_since(shop):
    commit(shop, "Fix the tax", {"src/total.py": "TAX = 21\n"})
    assert subjects(shop, "src/total.py") == ["Fix the tax"]
    assert history(shop, "total.py", cwd="src")["repeats"] == []
    assert len(subjects(shop, "src", "--since=2026-10-03")) == 3
    assert history(shop, "--since=2026-10-03")["repeats"] == []
    assert len(history(shop, "--since=2026-09")["repeats"]) == 1
    assert len(subjects(shop, "--since=900 years ago")) == 5
    assert "no date or period" in shop.scarlog("history", "--since=soon", code=2).stderr
    assert "not in the repository" in shop.scarlog("history", "scr", code=2).stderr


def test_a_package_has_its_own_limit(shop, monkeypatch):
    for module in ("history.building", "cli.commands.history"):
        monkeypatch.setattr(f"scarlog.{module}.MOST_FIXES", 4)
    for number in range(4):
        commit(shop, f"Fix an error {number}", {"web/page.py": cart(number)})
    assert history(shop)["repeats"] == []
    assert [repeat["topic"] for repeat in history(shop, "src")["repeats"]] == ["rounding"]


def test_the_next_step_moves_on(shop):
    shop.write({"defects/bug.yaml": entry(where=CART, fixed_in=shop.rounding[1][:9])})
    data = history(shop)
    assert [fix["logged"] for fix in data["fixes"]] == [False, False, True, False]
    assert data["repeats"][0]["next"].startswith(
        f"scarlog rule add AREA --paths {CART} --defect bug"
    )
    shop.add_rule("cart", "--defect=bug")
    assert "it has the rule `money-in-cents`" in shop.scarlog("history").stdout


def test_an_entry_logs_the_fix_that_it_came_with_or_just_after(shop):
    commit(shop, "Log it", {"defects/a.yaml": entry(where=CART)}, days_later=0)
    commit(shop, "Fix the tax", {"src/total.py": "TAX = 21\n", "defects/b.yaml": entry()})
    commit(shop, "Fix gifts", {"src/gifts.py": "A = 1\n", "defects/c.yaml": entry(where=CART)}, 9)
    move(shop, "src/total.py", "src/tax.py").commit_unchecked("Rename")
    logged = [fix["subject"] for fix in history(shop)["fixes"] if fix["logged"]]
    assert logged == ["Fix the tax", "Fix the zone of Ireland"]


def test_commit_text_is_inert(repo):
    subject = f"Fix \x1b]0;x\x07rounding \u202e with {token()} \U000e0041<script>"
    for number in range(3):
        commit(repo, f"{subject} {number}", {CART: cart(number)})
    commands = (["history"], ["search", "rounding"], ["context", CART], ["report", "--out=-"])
    for command in commands:
        said = repo.scarlog(*command).output
        assert "rounding" in said
        for harmful in ("\x1b", "\u202e", "\U000e0041", token()):
            assert harmful not in said
    assert said.count("<script>") == 1  # the page's own
    for path in (repo / ".git/scarlog").glob("*.*"):
        assert token().encode() not in path.read_bytes()


@pytest.mark.parametrize("is_declared", [True, False])
def test_a_message_in_another_encoding(repo, tmp_path, is_declared):
    repo.write({"src/total.py": "TAX = 21\n"}).git("add", "-A")
    tree, parent = repo.git("write-tree").stdout.strip(), repo.git("rev-parse", "HEAD").stdout
    who = "Dev <dev@example.com> 1790000000 +0000"
    header = f"tree {tree}\nparent {parent}author {who}\ncommitter {who}\n"
    text = header + "encoding ISO-8859-1\n" * is_declared + "\nFix the café's tax\n"
    (tmp_path / "commit").write_bytes(text.encode("latin-1"))
    made = repo.git("hash-object", "-w", "-t", "commit", tmp_path / "commit").stdout.strip()
    repo.git("update-ref", "HEAD", made)
    [subject] = subjects(repo)
    assert subject == "Fix the café's tax" if is_declared else subject.startswith("Fix the caf")


def test_a_repository_without_commits(empty):
    assert empty.scarlog("history").stdout == "No fix was found in 0 commits.\n"
