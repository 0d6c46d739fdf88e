"""The four output formats, and the Python interface."""

import json

import pytest

from scarlog import api
from tests.support.hook_events import token
from tests.support.scratch import SENTENCE, entry


@pytest.fixture
def faulty(repo):
    return repo.write(
        {
            "defects/a, b.yaml": entry(blast_radius="some"),
            "CLAUDE.md": f"- {SENTENCE}\n- {SENTENCE}\n",
        }
    )


def test_text_shows_the_place_the_line_and_the_repair(repo):
    repo.write({"defects/a.yaml": entry(blast_radius='"some"')})
    assert repo.scarlog("check", code=1, cwd="src").stdout == (
        "error[blast-radius]: the blast radius has no count and no reason for that\n"
        " --> defects/a.yaml:4\n"
        '4 | blast_radius: "some"\n'
        '  = help: give a count, as in "17 of 36 invoices", '
        'or write "unmeasured: <why>" in quotes\n'
        "\nFound 1 error and 0 warnings.\n"
    )


def test_control_characters_never_reach_the_terminal(repo):
    assert "push\\x07" in repo.write({"CLAUDE.md": "- Never push\x07.\n"}).scarlog("check").stdout


def test_hundreds_of_one_kind_fold(repo):
    repo.write(
        {f"defects/{n}.yaml": entry(blast_radius="some", mechanism=f"m{n}") for n in range(300)}
    )
    text = repo.scarlog("check", code=1).stdout
    shown = text.count("-->")
    assert 5 < shown < 15 and len(text.splitlines()) <= 60
    assert f"{300 - shown} more in {300 - shown} files" in text
    assert repo.scarlog("check", "--all", code=1).stdout.count("error[blast-radius]") == 300


def test_json_and_the_api_agree(faulty):
    found = faulty.findings()
    assert list(found[0]) == ["check", "severity", "path", "line", "message", "help", "related"]
    assert found == [
        {**f._asdict(), "related": [p._asdict() for p in f.related]}
        for f in api.check(faulty / "src")
    ]


def test_the_api_raises_its_own_error(tmp_path):
    with pytest.raises(api.ScarlogError, match="not in a git work tree"):
        api.check(tmp_path)


def test_github_annotations_are_escaped(faulty):
    rows = faulty.scarlog("check", "--format", "github", code=1).stdout.splitlines()
    assert len(rows) == 3
    assert rows[1].startswith(
        "::error file=defects/a%2C b.yaml,line=4,title=scarlog (blast-radius)::"
    )
    assert "%0Ahelp: " in rows[1]


def test_sarif(faulty):
    log = json.loads(faulty.scarlog("check", "--format", "sarif", code=1).stdout)
    (run,) = log["runs"]
    duplicate, radius = run["results"]
    assert log["version"] == "2.1.0"
    assert (
        run["tool"]["driver"]["rules"][radius["ruleIndex"]]["id"]
        == radius["ruleId"]
        == "blast-radius"
    )
    assert (
        radius["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
        == "defects/a%2C%20b.yaml"
    )
    assert duplicate["relatedLocations"][0]["physicalLocation"]["region"] == {"startLine": 1}


def sarif_run(repo):
    [run] = json.loads(repo.scarlog("check", "--format", "sarif", code=1).stdout)["runs"]
    return run


def fingerprints(repo):
    results = sarif_run(repo)["results"]
    return [result["partialFingerprints"]["primaryLocationLineHash"] for result in results]


def test_sarif_describes_each_check_as_github_requires(faulty):
    for rule in sarif_run(faulty)["tool"]["driver"]["rules"]:
        summary = rule["shortDescription"]["text"]
        description = rule["fullDescription"]["text"]
        assert description.startswith(summary)
        assert len(description) <= 1024
        assert "==>" not in description
        assert rule["help"]["text"]


def test_sarif_fingerprints_differ_and_outlast_moved_lines(faulty):
    secret = f"Staging takes {token()}\n"
    faulty.append("CLAUDE.md", "- Never push on Fridays.\n\n" + secret * 2)
    before = fingerprints(faulty)
    assert len(set(before)) == len(before) == 5
    faulty.write({"CLAUDE.md": "# Shop\n\n" + faulty.read("CLAUDE.md")})
    faulty.write({"defects/a, b.yaml": "title: Totals\n" + faulty.read("defects/a, b.yaml")})
    assert fingerprints(faulty) == before
    faulty.replace("CLAUDE.md", "- Never push on Fridays.\n", "")
    assert set(fingerprints(faulty)) < set(before)


def test_modes_exclude_each_other(repo):
    assert "choose one" in repo.scarlog("check", "--staged", "--base", "main", code=2).stderr


def test_a_paragraph_is_quoted_beyond_its_first_line(repo):
    order = "Read `src/total.py` before you change the rounding of invoices."
    repo.write({"CLAUDE.md": f"- {order}\n\nBe brief.\n{order}\n"})
    assert f"3 | Be brief.\n4 | {order}\n" in repo.scarlog("check", code=None).stdout
