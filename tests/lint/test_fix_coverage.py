"""Which fixes of a branch need an entry, at the pull-request gate and in the commit hook."""

import shlex
import sys

import pytest

from tests.support.scratch import entry

TOTAL = "src/total.py"
MAIL = "src/mail.py"
NO_PIN = "'none: it needs a printer'"


@pytest.fixture
def shop(adopted):
    adopted.write({MAIL: "PORT = 25\n", "defects/old.yaml": entry()}).commit_unchecked()
    adopted.commit_unchecked()  # or the hook would count the entry as HEAD's
    adopted.git("switch", "-qc", "topic")
    return adopted


def fix(repo, message="Fix the total", path=TOTAL, line="ROUND = 2\n"):
    """Commit a change, and return the commit's id."""
    repo.append(path, line).commit_unchecked(message)
    return repo.git("rev-parse", "HEAD").stdout.strip()


def log(repo, name="new", **fields):
    return repo.write({f"defects/{name}.yaml": entry(**{"cause": name, **fields})})


def refused(repo, *args):
    """The files at which the pull-request gate wants an entry."""
    findings = repo.findings("--base", "main", *args)
    return [finding["path"] for finding in findings if finding["check"] == "missing-defect"]


def hook_refuses(repo, message, **options):
    repo.git("add", "-A")
    return bool(repo.findings("--commit-msg", "-", stdin=message, **options))


def test_one_entry_does_not_cover_an_unrelated_fix(shop):
    fix(log(shop))
    fix(shop, "Fix the port", MAIL)
    [finding] = shop.findings("--base", "main")
    assert finding["path"] == MAIL and "defects/new.yaml names none of" in finding["message"]


@pytest.mark.parametrize(
    ("where", "covers"),
    [
        ("src/mail.py:1", True),
        ("./src/mail.py", True),
        ("mail.py:1 (send)", True),
        ("src/total.py, src/mail.py", True),
        ("src/", True),
        ("ail.py", False),
        ("the mailer", False),
    ],
)
def test_what_where_has_to_name(shop, where, covers):
    fix(log(shop, where=where, pinned_by=NO_PIN), "Fix the port", MAIL)
    assert refused(shop) == ([] if covers else [MAIL])


def test_a_folder_covers_only_the_fix_that_brought_its_entry(shop):
    fix(log(shop, where="src"))
    fix(shop, "Fix the port", MAIL)
    assert refused(shop) == [MAIL]


@pytest.mark.parametrize(
    ("path", "test", "pin"),
    [
        ("tests/test_a.py", "def test_a(): ...\n", "tests/test_a.py::test_a"),
        ("a_test.go", "func TestPort(t *testing.T) {}\n", "TestPort"),
    ],
)
def test_the_pinning_test_may_be_the_file_in_common(shop, path, test, pin):
    shop.write({"b_test.go": "func TestOther(t *testing.T) {}\n"}).commit_unchecked()
    fix(log(shop, pinned_by=pin).write({path: test}), "Fix the port", MAIL)
    assert refused(shop) == []


@pytest.mark.parametrize(
    ("name", "changes", "covers"),
    [
        ("old", {"fix": "round once"}, True),
        ("moved", {"fix": "round once"}, True),
        ("moved", {}, False),
        ("old", {"title": "Retitled", "where": "src/total.py:2"}, False),
        ("old", {"fix": '"both call\n  invoice_total()"'}, False),
    ],
)
def test_an_old_entry_counts_only_if_it_is_rewritten(shop, name, changes, covers):
    (shop / "defects/old.yaml").unlink()
    shop.write({f"defects/{name}.yaml": entry(**changes)}).append(TOTAL, "ROUND = 2\n")
    assert hook_refuses(shop, "Fix the total") != covers
    shop.commit_unchecked("Fix the total")
    assert refused(shop) == ([] if covers else [TOTAL])


def test_an_entry_anywhere_on_the_branch_covers_the_fix_and_its_follow_ups(shop):
    log(shop).commit_unchecked("Log the bug")
    fix(shop, "Add a sender", MAIL)
    assert not hook_refuses(shop.append(TOTAL, "A = 1\n").append(MAIL, "B = 1\n"), "Fix the total")
    shop.commit_unchecked("Fix the total")
    assert not hook_refuses(shop.append(MAIL, "C = 1\n"), "Fix the total in mails too")
    shop.commit_unchecked("Fix the total in mails too")
    assert refused(shop) == []


def test_the_entry_may_name_the_file_as_a_later_commit_renamed_it(shop):
    fix(shop, "Fix the port", MAIL)
    shop.git("mv", MAIL, "src/post.py")
    log(shop, where="src/post.py").commit_unchecked()
    assert refused(shop) == []


def test_on_the_default_branch_the_hook_takes_head_and_what_is_not_pushed(shop):
    shop.git("switch", "-q", "main")
    pushed = shop.git("rev-parse", "HEAD").stdout.strip()
    fix(log(shop))
    assert not hook_refuses(shop.append(TOTAL, "A = 1\n"), "Fix the total")
    shop.commit_unchecked()
    assert hook_refuses(shop.append(TOTAL, "B = 1\n"), "Fix the total")
    shop.git("remote", "add", "upstream", "../elsewhere")
    shop.git("update-ref", "refs/remotes/upstream/main", pushed)
    assert not hook_refuses(shop, "Fix the total")


@pytest.mark.parametrize(
    "how", [("merge", "--squash", "topic~1"), ("cherry-pick", "-n", "topic~2")]
)
@pytest.mark.parametrize("merges_back", [False, True])
def test_a_fix_that_has_reached_the_base_needs_no_entry_again(shop, how, merges_back):
    fix(shop)
    shop.replace(TOTAL, "ROUND = 2", "ROUND = 3").commit_unchecked("Round further")
    shop.write({TOTAL: "import os\n" + shop.read(TOTAL)}).commit_unchecked("Add an import")
    assert refused(shop) == [TOTAL]
    shop.git("switch", "-q", "main")
    shop.git(*how)
    fix(shop, "Fix the total (#1)", MAIL)
    shop.git("switch", "-q", "topic")
    if merges_back:
        shop.git("merge", "-q", "--no-verify", "--no-edit", "-Xours", "main")
    assert refused(shop) == []
    fix(shop, line="NEW = 1\n")
    assert refused(shop) == [TOTAL]


def test_a_cherry_pick_counts_after_the_base_has_changed_those_lines(shop):
    picked = fix(shop)
    shop.git("switch", "-q", "main")
    fix(shop, "Add a sender", MAIL)
    shop.git("cherry-pick", picked)
    shop.write({TOTAL: "from decimal import *\n"}).commit_unchecked()
    shop.git("switch", "-q", "topic")
    assert refused(shop) == []


@pytest.mark.parametrize("fixed", ["TAX = 21\n", "TAX = 20\nROUND = 2\n"])
def test_a_reverted_fix_needs_no_entry_until_it_is_reapplied(shop, fixed):
    shop.write({TOTAL: fixed}).commit_unchecked("Fix the total")
    shop.git("revert", "--no-edit", "HEAD")
    shop.write({TOTAL: "import os\nTAX = 20\n"}).commit_unchecked("Add an import")
    assert refused(shop) == []
    shop.write({TOTAL: f"import os\n{fixed}"}).commit_unchecked('Reapply "Fix the total"')
    assert refused(shop) == [TOTAL]


def test_a_fix_that_was_only_reworded_still_needs_its_entry(shop):
    fix(shop)
    shop.replace(TOTAL, "ROUND", "DIGITS").commit_unchecked("Rename a constant")
    assert refused(shop) == [TOTAL]


def test_the_hook_lets_a_fix_take_back_what_the_branch_broke(shop):
    shop.write({TOTAL: "TAX = 0\n"}).commit_unchecked()
    assert not hook_refuses(shop.write({TOTAL: "TAX = 20\n"}), "Fix the tax")


def test_a_fix_from_before_adoption_needs_no_entry(repo):
    repo.git("switch", "-qc", "develop")
    fix(repo)
    assert refused(repo) == [TOTAL]  # the gate also works without `init`
    repo.scarlog("init")
    repo.commit_unchecked("Adopt scarlog")
    assert refused(repo) == []
    fix(repo, line="NEW = 1\n")
    assert refused(repo) == [TOTAL]


def test_a_later_commit_excuses_the_fix_that_it_names(shop):
    fix(shop)
    fix(shop, "Fix the port", MAIL)
    shop.commit_unchecked("Explain\n\nNo-Defect: which of the two?")
    assert refused(shop) == [MAIL, TOTAL]
    command = shop.findings("--base", "main")[0]["help"].split("`")[-2]
    shop.run("sh", "-c", command)
    assert refused(shop) == [MAIL, TOTAL]  # `<why>` is no reason
    shop.run("sh", "-c", command.replace("<why>", "the provider moved"))
    assert refused(shop) == [TOTAL]
    shop.commit_unchecked("Explain\n\nNo-Defect: the law changed")
    assert refused(shop) == []


@pytest.mark.parametrize("path", [MAIL, "tests/test_total.py"])
def test_the_trailer_of_another_fix_excuses_only_that_one(shop, path):
    first = fix(shop)
    fix(shop, f"Fix the port\n\nNo-Defect: it moved after {first}", path)
    assert refused(shop) == [TOTAL]


@pytest.mark.parametrize(
    ("body", "excuses"),
    [
        ("No-Defect:\n  the law changed", True),
        ("no-defect :\r\n\tthe law changed\r\n", True),
        ("Rule-Exception: missing-defect:\n vendored code", True),
        ("No-Defect: the law changed\n\nSigned by a tool.", True),
        ("The rate is new.\nNo-Defect: the law changed", True),
        ("No-Defect:\nSigned-off-by: Dev <dev@example.com>", False),
        ("We could have ended this with\nNo-Defect: a reason, but there\nwas a bug.", False),
        ("Quoted:\n\n    No-Defect: the law changed", False),
    ],
)
def test_trailers(shop, body, excuses):
    assert hook_refuses(shop.append(TOTAL, "A = 1\n"), f"Fix the rate\n\n{body}") != excuses


def test_a_line_that_starts_with_a_hash_is_a_comment_only_where_git_strips_it(shop):
    message = "#12 Add a field\n\nFix the total"
    shop.append(TOTAL, "A = 1\n")
    assert hook_refuses(shop, message)
    shop.commit(message)
    shop.git("config", "commit.cleanup", "strip")
    assert "missing-defect" in shop.append(TOTAL, "B = 1\n").commit(message, code=1).output


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a hook know of --amend")
def test_an_empty_commit_is_no_amend_whatever_its_subject_and_second(shop):
    same_second = {"GIT_AUTHOR_DATE": "@1790000000 +0000"}
    shop.append(TOTAL, "A = 1\n").commit("Fix the total", "--no-verify", env=same_second)
    shop.commit("Fix the total", env=same_second)
    shop.git("reset", "-q", "HEAD^")
    assert "missing-defect" in shop.commit("Fix the total", "--amend", code=1).output


def test_the_title_is_judged_as_the_squash_will_be(shop):
    fix(shop, "wip")
    assert refused(shop) == refused(shop, "--title", "Add rounding") == []
    assert refused(shop, "--title", "Fix the total") == [TOTAL]
    shop.commit_unchecked("Explain\n\nNo-Defect: the law changed")
    assert refused(shop, "--title", "Fix the total") == []
    shop.git("reset", "-q", "HEAD^")
    log(shop).commit_unchecked()
    assert refused(shop, "--title", "Fix the total") == []
    assert "needs --base" in shop.scarlog("check", "--title", "Fix it", code=2).stderr


@pytest.mark.parametrize("is_committed", [False, True])
def test_the_refusal_hands_over_a_command_with_what_git_knows(shop, is_committed):
    message = "fix(pdf): don't round $twice\n\nRound once,\nat the end.\n\nFixes #12"
    shop.append(TOTAL, "ROUND = 2\n").append("tests/test_total.py", "def test_once(): ...\n")
    shop.git("add", "-A")
    if is_committed:
        shop.commit_unchecked(message)
        fix(shop, "Add a sender", MAIL)
        [finding] = shop.findings("--base", "main")
    else:
        [finding] = shop.findings("--commit-msg", "-", stdin=message)
    _, command, rest = finding["help"].split("`", 2)
    assert rest.startswith(" with --mechanism, --blast-radius and --cause added")
    by_hand = ["--mechanism=rounded-twice", "--blast-radius=3 of 36", "--cause=two sums"]
    text = shop.read(shop.scarlog(*shlex.split(command)[1:], *by_hand).stdout.strip())
    assert "title: don't round $twice\n" in text
    assert "fix: don't round $twice. Round once, at the end.\n" in text
    assert "src/total.py:2\n" in text and "tests/test_total.py::test_once\n" in text
    assert "issue #12" in text
    assert not hook_refuses(shop, message)
    shop.commit_unchecked(message)
    assert refused(shop) == []
