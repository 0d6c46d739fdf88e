"""duplicate-rule, similar-rule and conflicting-rules, as `check` and `rule add` report them."""

import json

import pytest

from tests.support.scratch import SENTENCE, area, shared_data

CHECKS = ("duplicate-rule", "similar-rule", "conflicting-rules")
REWORDED = "Do not use floats for money; keep amounts in integer cents."
TABS = {
    "id": "spaces",
    "never": "indent with tabs",
    "always": "indent with spaces",
    "because": "diffs jump",
}
SPACES = {
    "id": "tabs",
    "never": "indent with spaces",
    "always": "indent with tabs",
    "because": "widths differ",
}
GUIDE = """\
# Guide

Install it with `pip install shop-tools` before anything else.

- Never push to main.
- Never log card numbers.
- Always squash commits.
- Run the linter before each commit.
- Keep functions under 40 lines.
"""


def one_home(repo, *args):
    return [finding for finding in repo.findings(*args) if finding["check"] in CHECKS]


def homes(repo, *args):
    """Each finding as its check, its severity's initial and every place, the one to edit first."""
    return [
        " ".join(
            [
                f["check"],
                f["severity"][0].upper(),
                *(f"{p['path']}:{p['line']}" for p in [f, *f["related"]]),
            ]
        )
        for f in one_home(repo, *args)
    ]


def scoped(glob, text):
    return f"---\npaths: [{json.dumps(glob)}]\n---\n{text}\n"


def test_two_budgets_are_a_conflict_that_shows_both_places(repo):
    repo.write(
        {
            "CLAUDE.md": "# Lint\n\nWe lint on every push. The warning budget is 40.\n",
            ".claude/rules/ci.md": scoped("src/**", "# CI\n- The warning budget is 55"),
        }
    )
    assert homes(repo) == ["conflicting-rules E .claude/rules/ci.md:5 CLAUDE.md:3"]
    text = repo.scarlog("check", code=1).stdout
    assert "this says 55, where CLAUDE.md:3 says 40" in text
    assert "The warning budget is 40." in text
    assert "keep the one at CLAUDE.md:3" in text


def test_swapped_clauses_are_a_conflict_and_no_duplicate(adopted):
    adopted.write(
        {
            "rules/a.yaml": area(TABS),
            "AGENTS.md": "- Never spaces, always tabs, because widths differ.\n",
        }
    )
    adopted.write({"docs/CLAUDE.md": "- Never tabs, always spaces, because diffs jump.\n"})
    found = homes(adopted)
    assert "conflicting-rules E docs/CLAUDE.md:1 AGENTS.md:1" in found
    assert "conflicting-rules W AGENTS.md:1 rules/a.yaml:2" in found
    assert not [finding for finding in found if finding.startswith("duplicate-rule")]


@pytest.mark.parametrize(
    "opening", ["## Never do these", "## Don'ts", "## Things to avoid", "**Never:**", "## 禁止事项"]
)
def test_a_bare_bullet_under_a_ban_is_a_prohibition(repo, opening):
    repo.write(
        {
            "CLAUDE.md": f"{opening}\n\n- Push to main\n- Squash merge commits\n",
            "src/CLAUDE.md": "- Never push to main.\n- Always squash merge commits.\n",
        }
    )
    assert homes(repo) == [
        "duplicate-rule E src/CLAUDE.md:1 CLAUDE.md:3",
        "conflicting-rules E src/CLAUDE.md:2 CLAUDE.md:4",
    ]


@pytest.mark.parametrize(
    "opening", ["## Dos and don'ts", "## Never rewrite history", "## Never do these\nInstead:"]
)
def test_other_headings_ban_nothing(repo, opening):
    repo.write(
        {
            "CLAUDE.md": f"{opening}\n- Squash merge commits\n",
            "src/CLAUDE.md": "- Always squash merge commits\n",
        }
    )
    assert [finding["check"] for finding in one_home(repo)] == ["similar-rule"]


@pytest.mark.parametrize(
    ("one", "other", "overlap"),
    [
        ("backend/**", "frontend/**", False),
        ("backend/**", "**/*.tsx", False),
        ("backend/**", "**/*.py", True),
        ("backend/**", "backend/api/*", True),
        ("later/**", "later/inner/**", True),
        ("later/**", "sooner/**", False),
    ],
)
def test_opposite_rules_conflict_only_where_their_paths_meet(adopted, one, other, overlap):
    adopted.write({"backend/api/app.py": "", "frontend/app.tsx": ""})
    adopted.write(
        {"rules/a.yaml": area(TABS, paths=[one]), "rules/b.yaml": area(SPACES, paths=[other])}
    )
    assert homes(adopted) == ["conflicting-rules E rules/b.yaml:3 rules/a.yaml:3"] * overlap


def test_a_new_file_can_bring_two_scopes_together(repo):
    repo.write(
        {"backend/app.py": "", "web/app.ts": "", "backend/CLAUDE.md": "Always use semicolons.\n"}
    )
    repo.write({".cursor/rules/ts.mdc": "---\nglobs: *.ts\n---\nNever use semicolons.\n"})
    assert homes(repo) == []
    repo.write({"backend/tool.ts": ""})
    assert homes(repo) == ["conflicting-rules E .cursor/rules/ts.mdc:4 backend/CLAUDE.md:1"]


@pytest.mark.parametrize(
    "text",
    [
        "- Always run `make lint` before a commit.\n- Always run `make test` before a commit.\n",
        "## Backend\n- Always use semicolons.\n## Frontend\n- Never use semicolons.\n",
        "For uploads:\n- The limit is 5 MB.\n\nFor exports:\n- The limit is 50 MB.\n",
        "## Usernames\n- Must be unique.\n## Order numbers\n- Must be unique.\n",
        "".join(f"- The retry delay is {n} seconds.\n" for n in (1, 2, 4, 8)),
        "".join(
            f"- Never break rule {n}, always keep rule {n}, because it matters.\n"
            for n in range(30)
        ),
        "| Never do | Always do |\n|-|-|\n| a | b |\n\ntext\n\n"
        "| Never do | Always do |\n|-|-|\n| c | d |\n",
        "- Never push to main.\n\n```\n- Never push to main.\n```\n"
        "<!-- - Always push to main. -->\n",
    ],
    ids=[
        "commands",
        "headings",
        "lead-ins",
        "fragments",
        "series",
        "numbered",
        "table heads",
        "code and comments",
    ],
)
def test_parallel_statements_are_no_finding(repo, text):
    assert homes(repo.write({"CLAUDE.md": text})) == []


def test_other_headings_in_one_file_make_a_conflict_doubtful(repo):
    repo.write(
        {"CLAUDE.md": "## Search\nThe page size is 20.\n## Invoices\nThe page size is 50.\n"}
    )
    assert homes(repo) == ["conflicting-rules W CLAUDE.md:4 CLAUDE.md:2"]


def test_a_whole_copy_is_one_finding(repo):
    repo.write({"CLAUDE.md": GUIDE, "AGENTS.md": GUIDE})
    assert homes(repo) == ["duplicate-rule E AGENTS.md:1 CLAUDE.md:1"]
    repo.write({"src/CLAUDE.md": "- Never log card numbers!\n"})
    assert homes(repo)[1:] == ["duplicate-rule E src/CLAUDE.md:1 CLAUDE.md:6"]


def test_a_link_is_no_copy(repo):
    repo.write({"CLAUDE.md": GUIDE})
    (repo / "AGENTS.md").symlink_to("CLAUDE.md")
    assert homes(repo) == []


def test_where_a_copy_has_drifted_is_a_conflict(repo):
    more = "- Write the changelog first.\n- Tag each release.\n"
    repo.write(
        {
            "CLAUDE.md": GUIDE + more,
            "AGENTS.md": GUIDE.replace("shop-tools", "shop").replace("40", "60") + more,
        }
    )
    assert homes(repo) == [
        "duplicate-rule E AGENTS.md:1 CLAUDE.md:1",
        "conflicting-rules W AGENTS.md:3 CLAUDE.md:3",
        "conflicting-rules E AGENTS.md:9 CLAUDE.md:9",
    ]
    assert (
        "says `pip install shop`, where CLAUDE.md:3 says `pip install shop-tools`"
        in one_home(repo)[1]["message"]
    )


@pytest.mark.parametrize(
    "path",
    [
        "src/CLAUDE.md",
        "docs/money.md",
        ".claude/rules/a.md",
        "AGENTS.md",
        ".cursorrules",
        ".github/copilot-instructions.md",
    ],
)
def test_a_rewording_is_found_in_every_kind_of_file(adopted, path):
    adopted.write({"rules/billing.yaml": area(), "docs/money.md": "", path: f"{REWORDED}\n"})
    adopted.append("CLAUDE.md", "\n@docs/money.md\n").scarlog("render")
    assert homes(adopted) == [f"similar-rule W {path}:1 rules/billing.yaml:2"]


def test_a_finding_names_every_home_and_which_to_keep(repo):
    repo.write({"CLAUDE.md": f"- {SENTENCE}\n", "src/CLAUDE.md": REWORDED})
    repo.write({"tests/CLAUDE.md": "Store money as integer cents, never as floats."})
    assert homes(repo) == [
        "similar-rule W src/CLAUDE.md:1 CLAUDE.md:1 tests/CLAUDE.md:1",
        "similar-rule W tests/CLAUDE.md:1 CLAUDE.md:1 src/CLAUDE.md:1",
    ]
    assert one_home(repo)[0]["help"].startswith("keep the one at CLAUDE.md:1, and remove this")


NO_CARDS = "- Never log card numbers.\n"


def test_one_rule_for_two_kinds_of_file_needs_a_wider_home(repo):
    repo.write({".claude/rules/a.md": scoped("**/*.py", NO_CARDS)})
    repo.write({".claude/rules/b.md": scoped("tests/**", NO_CARDS), "tests/a.js": "x\n"})
    (finding,) = one_home(repo)
    assert "give it a scope that covers both" in finding["help"]


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (NO_CARDS, NO_CARDS),
        (NO_CARDS, "- Never log card numbers, always log their last digits.\n"),
        (NO_CARDS, "Do not log any card number.\n"),
        (NO_CARDS + "- Always use cents.\n", NO_CARDS + "- Always use cents.\n"),
    ],
)
def test_sibling_packages_may_say_the_same(repo, one, other):
    repo.write({"src/CLAUDE.md": one, "tests/CLAUDE.md": other})
    repo.write({".claude/rules/web.md": scoped("web/**", one), "web/a.js": "x\n"})
    assert one_home(repo) == []


def test_a_package_may_not_repeat_the_one_above_it(repo):
    repo.write(dict.fromkeys(["a/CLAUDE.md", "b/CLAUDE.md", "b/c/CLAUDE.md"], NO_CARDS))
    assert [finding["message"] for finding in one_home(repo)] == [
        "this rule is also at b/CLAUDE.md:1"
    ]


def test_chinese_and_japanese(repo):
    repo.write(
        {
            "CLAUDE.md": (
                "- 禁止在日志中记录用户密码。\n- 提交前必须运行全部测试\n- 警告の上限は40件です。\n"
            ),
            "src/CLAUDE.md": "- **禁止**在日志中记录用户密码！\n- 提交代码前务必运行全部测试\n"
            "- 警告の上限は５５件です。\n",
        }
    )
    assert homes(repo) == [
        "duplicate-rule E src/CLAUDE.md:1 CLAUDE.md:1",
        "similar-rule W src/CLAUDE.md:2 CLAUDE.md:2",
        "conflicting-rules E src/CLAUDE.md:3 CLAUDE.md:3",
    ]


def test_a_rule_is_compared_with_its_facts_filled_in(adopted):
    limit = {"never": "accept an upload over {{ facts.limit }}", "always": "reject it early"}
    adopted.write({"rules/a.yaml": area(limit), "rules/facts.yaml": "limit: 25 MB\n"})
    adopted.write({"src/CLAUDE.md": "Never accept an upload over 25 MB, always reject it early.\n"})
    assert homes(adopted) == ["similar-rule W src/CLAUDE.md:1 rules/a.yaml:2"]
    adopted.write({"rules/facts.yaml": "limit: 50 MB\n"})
    assert homes(adopted) == ["conflicting-rules E src/CLAUDE.md:1 rules/a.yaml:2"]


@pytest.mark.parametrize("path", ["CLAUDE.md", "src/CLAUDE.md"])
def test_a_waiver_at_either_home_counts(repo, path):
    repo.write({"CLAUDE.md": "The page size is 20.\n", "src/CLAUDE.md": "The page size is 50.\n"})
    repo.replace(path, "The", "<!-- scarlog: ignore conflicting-rules: src overrides it -->\nThe")
    assert homes(repo) == []


def test_the_baseline_holds_through_moves_and_rewording_but_not_a_new_value(repo):
    repo.write({"CLAUDE.md": f"The warning budget is 40.\n\n{SENTENCE}\n"})
    repo.write({"src/CLAUDE.md": f"The warning budget is 55.\n\n{REWORDED}\n"}).adopt()
    assert homes(repo) == []
    repo.replace(
        "src/CLAUDE.md", "The warning budget is 55.", "# Notes\n\nKeep the warning budget at 55."
    )
    assert homes(repo) == []
    repo.replace("src/CLAUDE.md", "55", "70")
    assert homes(repo) == ["conflicting-rules E src/CLAUDE.md:3 CLAUDE.md:1"]


def test_results_depend_on_neither_the_cache_nor_the_hash_seed(repo):
    repo.write(
        {
            "CLAUDE.md": f"{GUIDE}- {SENTENCE}\n",
            "src/CLAUDE.md": f"- {REWORDED}\n- Never squash commits.\n",
        }
    )
    runs = []
    for seed in "1", "2":
        runs += [repo.findings(env={"PYTHONHASHSEED": seed}) for _ in ("cold", "warm")]
        (repo / ".git/scarlog/cache/comparison").unlink()
    assert runs[1:] == runs[:1] * 3
    assert len(homes(repo)) == 2


def test_staged_text_is_what_is_compared(repo):
    repo.write(
        {"CLAUDE.md": "The page size is 20.\n", "src/CLAUDE.md": "The page size is 50.\n"}
    ).git("add", "-A")
    repo.write({"src/CLAUDE.md": "Nothing here.\n"})
    assert (len(homes(repo)), len(homes(repo, "--staged"))) == (0, 1)


@pytest.mark.parametrize(
    ("changes", "problem"),
    [
        ({"because": "floats round"}, "has a home already, at"),
        (
            {"never": "use floats for money", "always": "keep amounts in integer cents"},
            "in other words, at",
        ),
        ({"never": "store integer cents", "always": "store money as a float"}, "contradicts"),
    ],
)
def test_rule_add_refuses_and_names_the_home(adopted, changes, problem):
    adopted.write({"rules/billing.yaml": area()}).scarlog("render")
    before = adopted.files()
    # The new id sorts first, so the draft has the old rule further down.
    assert f"{problem} rules/billing.yaml:2\n" in adopted.add_rule(id="a", code=1, **changes).stderr
    assert adopted.files() == before


def test_rule_add_goes_through_with_a_reason_that_check_accepts(adopted):
    adopted.write({"src/CLAUDE.md": REWORDED})
    assert "add `--distinct" in adopted.add_rule(code=1).stderr
    assert "needs a reason" in adopted.add_rule("billing", "--distinct", " ", code=2).stderr
    adopted.add_rule("billing", "--distinct", "that one is about\nthe ledger")
    assert (
        "money-in-cents  # scarlog: ignore similar-rule: that one is about the ledger\n"
        in adopted.read("rules/billing.yaml")
    )
    assert adopted.found() == []
    assert (
        "--distinct"
        not in adopted.add_rule("other", "--distinct", "it is not", id="again", code=1).stderr
    )


def test_rule_add_mentions_a_doubtful_conflict_and_allows_other_paths(adopted):
    adopted.write({"src/CLAUDE.md": "Never spaces, always tabs.\n"})
    assert "opposite of" not in adopted.add_rule("tests", "--paths", "tests/**", **TABS).output
    adopted.git("clean", "-fdq", "rules", ".claude")
    assert "seems to say the opposite of" in adopted.add_rule("style", **TABS).output


@pytest.mark.parametrize(
    ("name", "check", "places"),
    [
        (
            "AppSprout-dev__RLE",
            "similar-rule",
            {"CLAUDE.md:115", "CLAUDE.md:314", ".claude/rules/llm-providers.md:10"},
        ),
        ("7nohe__confluence-md", "conflicting-rules", {"CLAUDE.md:7", "AGENTS.md:7"}),
    ],
)
def test_known_faults_of_public_repositories(empty, name, check, places):
    source = shared_data("instructions") / "repos" / name
    for path in source.rglob("*.txt"):
        empty.write(
            {path.relative_to(source).as_posix().replace("dot-", ".")[:-4]: path.read_bytes()}
        )
    assert places in [
        set(finding.split()[2:]) for finding in homes(empty) if finding.startswith(check)
    ]
