"""Facts, restated-fact, and the checks on mechanisms and cited paths."""

import pytest

from scarlog.matching.mechanism_names import same_shapes
from tests.support.scratch import area, entry

FLOOR = {
    "never": "let coverage fall below {{ facts.floor }}%",
    "always": "add a test, not {{ other }}",
}


def test_changing_the_file_that_holds_a_fact_makes_the_rule_stale(adopted):
    adopted.write(
        {
            "pyproject.toml": "[tool.coverage.report]\nfail_under = 85\n",
            "rules/facts.yaml": (
                "floor: {file: pyproject.toml, key: tool.coverage.report.fail_under}\n"
            ),
            "rules/tests.yaml": area(FLOOR, paths=["tests/**"]),
        }
    ).scarlog("render")
    assert "below 85%, always add a test, not {{ other }}," in adopted.read(
        ".claude/rules/tests.md"
    )
    adopted.commit()
    assert adopted.replace("pyproject.toml", "85", "90").found() == [
        "stale-output rules/tests.yaml:1"
    ]
    assert adopted.found("--staged") == []
    adopted.scarlog("render")
    assert "below 90%" in adopted.read(".claude/rules/tests.md")


@pytest.mark.parametrize(
    ("fact", "name", "text", "value"),
    [
        ("3.10", "x", "", "3.10"),
        ("'@.env <b>'", "x", "", "`@.env` \\<b>"),
        ("{file: a.toml, key: a.b}", "a.toml", "a.b = 3.10\n", "3.10"),
        ("{file: a.json, key: 'a.b.c[1]'}", "a.json", '{"a.b": {"c": [1, 1.50]}}', "1.50"),
        ("{file: a.yml, key: a}", "a.yml", "a: [no, 010]\n", "no, 010"),
        ("{file: a.py, regex: '^FLOOR = (\\d+)'}", "a.py", "X = 1\nFLOOR = 7\n", "7"),
        ("{file: a.toml, key: a, regex: '[\\d.]+'}", "a.toml", 'a = ">=3.11"\n', "3.11"),
    ],
)
def test_where_a_fact_can_come_from(repo, fact, name, text, value):
    repo.write(
        {name: text, "rules/facts.yaml": f"floor: {fact}\n", "rules/a.yaml": area(FLOOR)}
    ).scarlog("render")
    assert f"below {value}%" in repo.read("CLAUDE.md")


@pytest.mark.parametrize(
    "fact",
    [
        "",
        "{file: a.toml}",
        "{file: a.toml, key: gone}",
        "{file: a.toml, key: a}",
        "{file: gone.toml, key: a}",
        "{file: bad.toml, key: a}",
        "{file: a.toml, regex: 'gone'}",
        "{file: a.toml, regex: '('}",
        "{file: ../outside, regex: '.+'}",
        "{file: .env, regex: '.+'}",
    ],
)
def test_a_fact_that_cannot_be_read_stops_the_render(adopted, tmp_path, fact):
    (tmp_path / "outside").write_text("private\n")
    adopted.write(
        {"a.toml": "a.b = 1\n", "bad.toml": "[", ".env": "private\n", ".gitignore": ".env\n"}
    )
    adopted.write({"rules/facts.yaml": f"# Ours.\nfloor: {fact}\n", "rules/a.yaml": area(FLOOR)})
    assert adopted.found() == ["rule-case rules/facts.yaml:2"]
    assert "private" not in adopted.scarlog("render", code=2).output


@pytest.mark.parametrize(
    ("text", "restated"),
    [
        ("Files stop at 25MB.", True),
        ("Coverage stays above 85%.", True),
        ("We deploy to eu-west-1.", True),
        ("Files stop at 125 MB, or 2.25 MB.", False),
        ("Lines have 85 columns.", False),
        ("Coverage was 85.5 in #85.", False),
        ("The main thing is speed.", False),
    ],
)
def test_restated_facts(repo, text, restated):
    facts = "upload_limit: 25 MB\ncoverage_floor: 85\nregion: eu-west-1\ndefault_branch: main\n"
    repo.write({"rules/facts.yaml": facts, "CLAUDE.md": f"Notes,\nand more.\n{text}\n"})
    assert repo.found() == ["restated-fact CLAUDE.md:3 W"] * restated


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("one-fact-two-places", "one-fact-in-two-places", True),
        ("off-by-one", "off-by-1-error", True),
        ("stale-cache", "cache-staled", True),
        ("timezone-assumed", "time-zone-assumed", True),
        ("unchecked-return", "uncheked-return", True),
        ("missing-null-check", "missing-auth-check", False),
        ("read-before-write", "write-before-read", False),
        ("input-validated", "input-not-validated", False),
        ("locked-file", "unlocked-file", False),
        ("swallowed-error", "swallowed-signal", False),
        ("lost-lock", "lost-clock", False),
    ],
)
def test_names_for_one_shape(one, other, same):
    assert bool(same_shapes([one, other])) == same


def test_the_rarer_name_gets_the_finding_and_an_alias_settles_it(repo):
    names = {"a": "one fact in two places", "b": "one-fact-two-places", "c": "One_Fact_Two_Places"}
    repo.write(
        {f"defects/{name}.yaml": entry(mechanism=mechanism) for name, mechanism in names.items()}
    )
    assert repo.found() == ["similar-mechanism defects/a.yaml:3 W"]
    repo.write({"defects/mechanisms/one-fact-two-places.yaml": "aliases: one fact in two places\n"})
    assert repo.found() == ["repeated-mechanism defects/c.yaml:3 W"]
    repo.add_rule("billing", "--defect", "b", defect="a")
    assert repo.found() == []


@pytest.mark.parametrize(
    ("text", "stale"),
    [
        *[
            (text, True)
            for text in (
                "See `src/gone.py`.",
                "See src/gone.py:12.",
                "See [it](gone.md#top).",
                "See [it](mdc:src/gone).",
                "In `src/gone/`.",
                "Run `python src/gone.py --fast`.",
                "| a | `./tests/gone.py::test_a` |\n|---|---|",
            )
        ],
        *[
            (text, False)
            for text in (
                "See `src/total.py:1` and [it](src/total.py).",
                "Branch from `release/3.x` or `src/next`.",
                "Run `path/to/file.py`.",
                "```\nsrc/\n├── gone.py\nsrc/gone.py\n```",
                "Output is in `src/made/app.js`.",
                "Open `src/gen/a.py`.",
                "Open `dist/app.js`.",
                "Use `src/<name>.py` or `src/*.ts`.",
                "Create `src/new.py`.",
                "See `react/package.json` and/or Node.js.",
                "See [it](https://example.com/src/gone.py) or [this](#top).",
                "See `~/src/a.py` or `/etc/a.toml` or `../other/src/a.py`.",
            )
        ],
    ],
)
def test_stale_paths(repo, text, stale):
    repo.write({"CLAUDE.md": f"# Shop\n\n{text}\n", ".gitignore": "gen/\n"})
    assert repo.found() == ["stale-path CLAUDE.md:3 W"] * stale


def test_a_nested_file_cites_from_itself_its_package_or_the_root(repo):
    cited = (
        "`./a.py`, `lib/a.py`, `../b.py`, `tests/test_b.py`, `src/total.py`,\nand `lib/gone.py`.\n"
    )
    repo.write(
        {"pkg/lib/CLAUDE.md": cited, "pkg/lib/a.py": "", "pkg/b.py": "", "pkg/tests/test_b.py": ""}
    )
    assert repo.found() == ["stale-path pkg/lib/CLAUDE.md:2 W"]


def test_a_rule_cites_at_its_source_and_its_reason_may_name_the_past(adopted):
    adopted.add_rule(always="call `src/money.py`", because="`src/old.py` rounded")
    assert adopted.found() == ["stale-path rules/billing.yaml:6 W"]
