"""The checks on rules and instruction files, and waiving them."""

import pytest

from scarlog.lint.orders import is_order
from tests.support.scratch import SENTENCE, area, entry

FORMLESS = "- Never push on Fridays.\n"


def lines(count):
    return "".join(f"Note {n}.\n" for n in range(count))


def scoped(*globs):
    return "---\npaths:\n" + "".join(f"  - '{glob}'\n" for glob in globs) + "---\nA note.\n"


@pytest.mark.parametrize(
    "text",
    [
        "Never push",
        "**Always** lint",
        "Git: do not rebase",
        "Don’t guess",
        "Use uv, never pip",
        "Ids must be unique",
        "❌ never `eval`",
        "You should always lint",
        "[ ] Always process input",
        "Secrets NEVER leave",
        "Never embed keys",
    ],
)
def test_orders(text):
    assert is_order(text)


@pytest.mark.parametrize(
    "text",
    [
        "The API always returns JSON",
        "It builds, and never touches the cache",
        "`never` is a type",
        "A must-have",
        "Always-on mode",
        "`id` (always required)",
        'The banner says "do not enter"',
        "Older clients do not send it",
        "Run whenever you like",
        "Skip it when you don't need it",
    ],
)
def test_descriptions(text):
    assert not is_order(text)


def test_rule_form_reads_every_kind_of_instruction_file(repo):
    names = [
        ".claude/CLAUDE.md",
        ".claude/rules/a/b.md",
        ".cursor/rules/a.mdc",
        ".github/copilot-instructions.md",
        "AGENTS.md",
        "docs/imported.md",
        "pkg/CLAUDE.md",
    ]
    repo.write(
        {
            name: f"- Never {word}.\n"
            for name, word in zip(names, ["ab", "cd", "ef", "gh", "ij", "kl", "mn"], strict=True)
        }
    )
    repo.write(
        {
            "README.md": FORMLESS,
            "CLAUDE.md": (
                f"@docs/imported.md\n\nNever in prose.\n\n```\n{FORMLESS}```\n- {SENTENCE}\n"
            ),
        }
    )
    assert repo.found() == [f"rule-form {name}:1 W" for name in names]


def test_rule_form_points_at_an_areas_prose_not_at_its_copy(adopted):
    adopted.write(
        {"rules/a.yaml": area(paths=["src/**"]), "rules/a.md": f"See @gone.md\n{FORMLESS}"}
    ).scarlog("render")
    assert adopted.found() == ["broken-import rules/a.md:1", "rule-form rules/a.md:2"]


@pytest.mark.parametrize(
    ("changes", "expected"),
    [
        ({"because": None}, ["rule-form rules/a.yaml:2"]),
        ({"always": "TODO"}, ["rule-form rules/a.yaml:4"]),
        ({"id": None}, ["rule-form rules/a.yaml:2"]),
        ({"case": None}, ["rule-case rules/a.yaml:2"]),
        ({"case": "n/a"}, ["rule-case rules/a.yaml:2"]),
        ({"defects": ["gone"]}, ["rule-case rules/a.yaml:7"]),
        ({"because": "it is {{ facts.gone }}"}, ["rule-case rules/a.yaml:5"]),
        ({"case": None, "defects": "a"}, []),
    ],
)
def test_yaml_rules(adopted, changes, expected):
    adopted.write({"rules/a.yaml": area(changes), "defects/a.yaml": entry()}).scarlog(
        "render", code=None
    )
    assert adopted.found() == expected


def test_an_entry_can_break_only_a_rule_that_exists(repo):
    assert repo.write({"defects/a.yaml": entry(broke="[gone]")}).found() == [
        "rule-case defects/a.yaml:8"
    ]


def test_a_scope_under_the_wrong_key_is_not_dropped_in_silence(adopted):
    assert adopted.write({"rules/a.yaml": "globs: [src]\n" + area()}).found() == [
        "unreadable rules/a.yaml:1"
    ]


def test_duplicates_across_yaml_and_markdown_name_both_homes(adopted):
    adopted.add_rule()
    adopted.write(
        {
            "pkg/CLAUDE.md": (
                "* **NEVER** store money as a float; _always_ store\n"
                "  integer cents because sums drift\n"
            )
        }
    )
    (finding,) = adopted.findings()
    assert (finding["check"], finding["path"]) == ("duplicate-rule", "pkg/CLAUDE.md")
    assert finding["related"] == [{"path": "rules/billing.yaml", "line": 4}]


def test_one_id_in_two_areas(adopted):
    adopted.write(
        {
            "rules/a.yaml": area(),
            "rules/b.yaml": area({"never": "log local time", "always": "log UTC"}),
        }
    )
    adopted.scarlog("render")
    assert adopted.found() == ["duplicate-rule rules/b.yaml:2"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"CLAUDE.md": lines(200)}, []),
        ({"CLAUDE.md": lines(201).rstrip()}, ["budget CLAUDE.md:201"]),
        ({"CLAUDE.md": f"---\na: b\n---\n<!--\n{lines(50)}-->\n{lines(200)}"}, []),
        ({"CLAUDE.md": f"```\n<!--\n{lines(200)}-->\n```\n"}, ["budget CLAUDE.md:201"]),
        ({"pkg/CLAUDE.md": "é" * 12_501}, ["budget pkg/CLAUDE.md:1"]),
        ({"AGENTS.md": lines(201)}, ["budget AGENTS.md:201"]),
        ({"AGENTS.md": lines(9000), "CLAUDE.md": "# Shop\n"}, ["agents-budget AGENTS.md:3080 W"]),
        (
            {"CLAUDE.md": lines(8) + "@docs/big.md\n", "docs/big.md": lines(10_000)},
            ["budget CLAUDE.md:1"],
        ),
        ({"CLAUDE.md": "@a.md @b.md\n", "a.md": "@b.md @CLAUDE.md\n", "b.md": "x" * 30_000}, []),
        ({".claude/rules/a.md": lines(5000)}, ["budget .claude/rules/a.md:1"]),
        ({".claude/rules/a.md": scoped("src/**") + lines(5000)}, []),
        (
            {".claude/rules/a.md": scoped("src/**") + "@../../big.md\n", "big.md": lines(5000)},
            ["budget big.md:1"],
        ),
        ({"pkg/CLAUDE.md": "@big.md\n", "pkg/big.md": lines(5000)}, []),
    ],
)
def test_budget_counts_what_really_loads(repo, files, expected):
    assert repo.write(files).found() == expected


def test_rules_behind_a_linked_folder_count_once(repo):
    repo.write({"shared/a.md": FORMLESS, ".claude/settings.json": "{}"})
    (repo / ".claude/rules").symlink_to("../shared")
    assert repo.found() == ["rule-form shared/a.md:1 W"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({".claude/rules/a.md": "# No frontmatter\n\n---\nText.\n"}, []),
        ({".claude/rules/a.md": "---\ndescription: always on\n---\n"}, []),
        ({".claude/rules/a.md": "---\nglobs: '*.py'\nalwaysApply: true\n---\n"}, []),
        (
            {".claude/rules/a.md": "---\ntitle: a\nglobs: '*.py'\n---\n"},
            ["frontmatter .claude/rules/a.md:3"],
        ),
        ({".claude/rules/a.mdc": scoped("src/**")}, ["frontmatter .claude/rules/a.mdc:1"]),
        ({".claude/rules/a.md": scoped("gone/**")}, ["dead-glob .claude/rules/a.md:3"]),
        (
            {".claude/rules/a.md": scoped("SRC/**", "gone/**", "!x")},
            ["dead-glob .claude/rules/a.md:4 W"],
        ),
        ({".claude/rules/a.md": scoped("*.{py,pyi}")}, []),
        ({".claude/rules/a.md": scoped("build/**/*.js"), ".gitignore": "build/\n"}, []),
        (
            {"src/.claude/rules/a.md": scoped("/total.py", "src/total.py")},
            ["dead-glob src/.claude/rules/a.md:4 W"],
        ),
    ],
)
def test_scopes(repo, files, expected):
    assert repo.write(files).found() == expected


@pytest.mark.parametrize(
    ("glob", "repair"),
    [("./src/**", "/src/**"), ("app/[id]/**", "app/\\[id\\]/**"), ("src\\*.py", "src/*.py")],
)
def test_a_dead_glob_in_an_area_is_reported_there_with_its_repair(adopted, glob, repair):
    adopted.write(
        {"app/[id]/page.tsx": "", "rules/a.yaml": "title: A\n" + area(paths=[glob])}
    ).scarlog("render")
    (finding,) = adopted.findings()
    assert (finding["check"], finding["path"], finding["line"]) == ("dead-glob", "rules/a.yaml", 2)
    assert f"write `{repair}`" in finding["help"]


@pytest.mark.parametrize(
    ("text", "broken"),
    [
        *[
            (text, True)
            for text in (
                "See @docs/gone.md.",
                "**@gone.md**",
                "@./gone",
                "@src/gone.py",
                "@.env",
                "@~/.ssh/id_rsa",
                "@src/",
            )
        ],
        *[
            (text, False)
            for text in (
                "```\n@tool(name)\n@gone.md\n```",
                "Use @scope/pkg",
                "Ask @handle",
                "Mail dev@example.md",
                "`@gone.md`",
                "(@gone.md)",
                "\\@gone.md",
                "<!-- @gone.md -->",
                "@src/total.py#top",
                "@~/notes.md",
                "@../outside.md",
                "@mine.md",
                "@.env.example",
                "Import @/lib/cart.ts or @vendor/chart.js",
                "@my\\ notes.md",
            )
        ],
    ],
)
def test_imports(repo, text, broken):
    repo.write(
        {
            "CLAUDE.md": f"# Shop\nText.\n{text}\n",
            ".gitignore": "mine.md\n.env\n",
            "my notes.md": "",
        }
    )
    assert repo.found() == ["broken-import CLAUDE.md:3"] * broken


def test_imports_go_four_hops_deep_from_the_importing_file(repo):
    repo.write(
        {"CLAUDE.md": "@docs/1.md\n", **{f"docs/{n}.md": f"@{n + 1}.md\n" for n in range(1, 6)}}
    )
    assert repo.found() == ["broken-import docs/4.md:1"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("- Never push. <!-- scarlog: ignore rule-form: a quote -->\n- Always lint.\n", [2]),
        ("<!-- scarlog: ignore rule-form: a quote -->\n\n- Never push.\n- Always lint.\n", [4]),
        ("<!-- scarlog: ignore rule-form -->\n- Never push.\n", [2]),
        ("<!-- scarlog: ignore budget: another check -->\n- Never push.\n", [2]),
        ("- Never push. `<!-- scarlog: ignore rule-form: quoted -->`\n", [1]),
        ("- Never push. scarlog: ignore rule-form: not a comment\n", [1]),
    ],
)
def test_a_waiver_needs_a_comment_a_name_and_a_reason(repo, text, expected):
    assert repo.write({"CLAUDE.md": text}).found() == [
        f"rule-form CLAUDE.md:{line} W" for line in expected
    ]


def test_waivers_in_yaml_and_for_a_whole_file(repo):
    repo.write(
        {
            "defects/a.yaml": entry(blast_radius="some  # scarlog: ignore blast-radius: imported"),
            "CLAUDE.md": lines(300) + "<!-- scarlog: ignore budget: being split -->\n",
        }
    )
    assert repo.found() == []


def test_checks_can_be_regraded(adopted):
    adopted.write({"a/CLAUDE.md": FORMLESS, "defects/a.yaml": entry(blast_radius="some")})
    adopted.write(
        {"lint/scarlog.yaml": "checks:\n  rule-form: warning\n  blast-radius: off\n  budgte: off\n"}
    )
    assert adopted.found() == ["rule-form a/CLAUDE.md:1 W", "unreadable lint/scarlog.yaml:4 W"]
    adopted.scarlog("check", "--strict", code=1)


@pytest.mark.parametrize(
    "text",
    [
        "budget: {lines: many}",
        "budget: {line: 9}",
        "index: shared",
        "fix_pattern: '('",
        "checks: [a]",
        "version: x",
    ],
)
def test_a_bad_setting_is_an_error(adopted, text):
    assert adopted.write({"lint/scarlog.yaml": f"# Ours.\n{text}\n"}).found() == [
        "unreadable lint/scarlog.yaml:2"
    ]


@pytest.mark.parametrize("command", ["check", "render", "init"])
def test_a_newer_format_asks_for_an_upgrade(adopted, command):
    assert (
        "upgrade scarlog"
        in adopted.write({"lint/scarlog.yaml": "version: 2\n"}).scarlog(command, code=2).stderr
    )


def test_switching_one_check_off_leaves_a_lessons_other_faults(adopted):
    adopted.write(
        {
            "lint/scarlog.yaml": "checks: {unreadable: off}\n",
            "rules/lessons/a.yaml": "kind: decision\n",
        }
    )
    assert adopted.found() == ["lesson-fields rules/lessons/a.yaml:1"]
