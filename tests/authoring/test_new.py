"""`scarlog new` and `scarlog rule add`."""

import json
import os
import pty
import re
import subprocess
from datetime import date
from pathlib import Path

import pytest
from ruamel.yaml import YAML

from tests.support.hook_events import token
from tests.support.scratch import ENTRY, area, entry, flags


def load(path):
    return YAML(typ="safe").load(Path(path))


@pytest.fixture
def fixed(adopted):
    adopted.append("src/total.py", "\nROUND = 2\n").append(
        "tests/test_total.py", "def test_rounding(): ...\n"
    )
    adopted.git("add", "-A")
    return adopted


def test_flags_write_an_entry_and_refresh_the_index(adopted):
    more = [
        "--where=src/pdf.py",
        "--tag=money",
        "--tags=no",
        "--date=2 Nov 2026",
        "--trigger=Error: a\n  at b",
    ]
    path = adopted.new(*more, title="PDF total differs!", fix="see #123").stdout.strip()
    assert re.fullmatch(r"defects/2026-11-02-pdf-total-differs-\w{4}\.yaml", path)
    assert load(adopted / path) == {
        **ENTRY,
        "title": "PDF total differs!",
        "date": date(2026, 11, 2),
        "where": ["src/total.py:1", "src/pdf.py"],
        "fix": "see #123",
        "trigger": "Error: a\n  at b",
        "tags": ["money", "no"],
    }
    assert "PDF total differs!" in adopted.read("defects/INDEX.md")


def test_beside_saves_next_to_the_file_from_any_folder(adopted):
    path = Path(adopted.scarlog("new", *flags(ENTRY), "--beside", cwd="tests").stdout.strip())
    assert (path.parent, path.suffixes) == (adopted / "src", [".defect", ".yaml"])
    assert "--beside" in adopted.new("--beside", where="the staging cluster", code=2).stderr


@pytest.mark.parametrize(
    "changes",
    [
        {"blast_radius": None},
        {"blast_radius": "some"},
        {"cause": "TODO"},
        {"cause": " "},
        {"pinned_by": "none"},
        {"date": "03/04/2026"},
        {"broke": "gone"},
    ],
)
def test_a_bad_entry_is_not_written(adopted, changes):
    before = adopted.files()
    assert "help:" in adopted.new(code=2, **changes).stderr
    assert adopted.files() == before


def test_without_a_terminal_it_suggests_and_never_prompts(fixed):
    error = fixed.scarlog("new", code=2, stdin="an answer\n" * 9).stderr
    assert "--where src/total.py:3 --pinned-by tests/test_total.py::test_rounding" in error


def test_it_notes_a_similar_mechanism_and_a_missing_test(adopted):
    assert adopted.new().stderr == ""
    notes = adopted.new(
        mechanism="same fact in two places", pinned_by="tests/test_total.py::test_gone"
    ).stderr
    assert "`one-fact-two-places`" in notes
    assert "`test_gone` is not in tests/test_total.py" in notes


def test_on_a_terminal_it_asks(fixed):
    fixed.write({"defects/a.yaml": entry()})
    ours, theirs = pty.openpty()
    answers = [
        "Rounding",
        "a test",
        "",
        "one fact in two places",
        "y",
        "some",
        "3 orders",
        "the cause",
        "the fix",
        "",
    ]
    os.write(ours, "".join(f"{answer}\n" for answer in answers).encode())
    done = subprocess.run(
        ["scarlog", "new"],
        cwd=fixed.root,
        stdin=theirs,
        stderr=theirs,
        stdout=subprocess.PIPE,
        timeout=60,
    )
    os.close(ours)
    os.close(theirs)
    written = load(fixed / done.stdout.decode().removesuffix("\n"))
    assert [written[name] for name in ("where", "mechanism", "blast_radius", "pinned_by")] == [
        "src/total.py:3", "one-fact-two-places", "3 orders", "tests/test_total.py::test_rounding",
    ]  # fmt: skip


def test_the_editor_gets_suggestions_and_a_bad_draft_is_kept(fixed, tmp_path):
    editor = tmp_path / "editor"
    editor.write_text(
        '#!/bin/sh\nsed -E "s/^([a-z_]+):$/\\1: $ANSWER/" "$1" > "$1.new" && cat "$1.new" > "$1"\n'
    )
    editor.chmod(0o755)
    path = fixed.scarlog(
        "new", "--edit", env={"EDITOR": str(editor), "ANSWER": "2 things"}
    ).stdout.strip()
    assert (load(fixed / path)["where"], load(fixed / path)["cause"]) == (
        "src/total.py:3",
        "2 things",
    )
    assert "#" not in fixed.read(path)
    error = fixed.scarlog(
        "new", "--edit", env={"EDITOR": str(editor), "ANSWER": "my long story"}, code=2
    ).stderr
    assert "my long story" in Path(re.search(r"Your text is in (\S+):", error)[1]).read_text()


def test_a_rule_goes_in_id_order_and_every_other_line_stays(adopted):
    text = (
        "# Ours.\nrules:\n"
        "- id: a   # first\n  never: aa\n  always: ab\n  because: ac\n  case: ad\n\n"
        "# About z.\n"
        "- id: z\n  never: za\n  always: zb\n  because: >\n    zc\n  case: |\n    zd\n\n"
        "title: Billing\n"
    )
    adopted.write({"rules/billing.yaml": text})
    adopted.add_rule(never="use a #float: ever")
    adopted.add_rule(id="zz", never="log local time", always="log UTC")
    assert [rule["id"] for rule in load(adopted / "rules/billing.yaml")["rules"]] == [
        "a",
        "money-in-cents",
        "z",
        "zz",
    ]
    remaining = iter(adopted.read("rules/billing.yaml").splitlines())
    assert all(line in remaining for line in text.splitlines())
    assert "# About z.\n- id: z\n" in adopted.read("rules/billing.yaml")
    assert "Never use a #float: ever" in adopted.read("CLAUDE.md")


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# Soon.\n",
        "title: Billing",
        "rules: []  # none yet\n",
        "rules:\ntitle: B\n",
        "rules:\n  []\n",
        "rules: # null: ~\n  ~ # soon\ntitle: B\n",
        "rules: [\n]\n",
    ],
)
def test_a_first_rule_fits_any_empty_area(adopted, text):
    adopted.write({"rules/billing.yaml": text}).add_rule(id=None)
    assert [rule["id"] for rule in load(adopted / "rules/billing.yaml")["rules"]] == [
        "store-integer-cents"
    ]


@pytest.mark.parametrize(
    "never", ["do not use pickle", "Don’t ever use pickle", "MUST NOT use pickle"]
)
def test_a_negation_is_not_doubled(adopted, never):
    assert "Never use pickle, always" in adopted.add_rule(never=never).stdout


def test_a_rule_with_a_home_is_not_added_again(adopted):
    before = adopted.write({"rules/z.yaml": area({"id": "z"})}).files()
    assert "rules/z.yaml:2" in adopted.add_rule("z", never="Store money as a FLOAT!", code=1).stderr
    assert (
        "rules/z.yaml:2"
        in adopted.add_rule(id="Z", never="log local time", always="log UTC", code=1).stderr
    )
    assert adopted.files() == before


@pytest.mark.parametrize(
    ("name", "changes"),
    [
        ("../x", {}),
        ("facts", {}),
        ("aux", {}),
        ("a", {"case": None}),
        ("a", {"defect": "gone"}),
        ("a", {"because": ""}),
        ("a", {"id": "a b"}),
    ],
)
def test_a_bad_rule_is_not_written(adopted, name, changes):
    before = adopted.files()
    assert "help:" in adopted.add_rule(name, code=2, **changes).stderr
    assert adopted.files() == before


def test_paths_never_rescope_an_area_and_a_dead_one_is_noted(adopted):
    assert "matches no file" in adopted.add_rule("billing", "--paths=gone/**").stderr
    assert (
        "would change that" in adopted.add_rule("billing", "--paths=src/**", id="b", code=2).stderr
    )


def test_each_place_of_a_where_with_commas_is_found_by_every_command(adopted):
    adopted.write({"lib/tax.py": "", "lib/a, b.py": ""}).commit()
    path = adopted.new(
        "--beside", where="gone.py:1, 9 (add, sum), lib/tax.py:2, src/"
    ).stdout.strip()
    odd = adopted.new(where="lib/a, b.py:3").stdout.strip()
    assert path.startswith("lib/")

    def context(file):
        return [
            row["path"]
            for row in json.loads(adopted.scarlog("context", file, "--format=json").stdout)[
                "defects"
            ]
        ]

    assert [context(file) for file in ("lib/tax.py", "src/total.py", "lib/a, b.py", "9")] == [
        [path],
        [path],
        [odd],
        [],
    ]
    hits = json.loads(adopted.scarlog("search", "--file=lib/tax.py", "--format=json").stdout)[
        "hits"
    ]
    assert [hit["relations"]["file"] for hit in hits] == [["gone.py", "lib/tax.py", "src"]]


def test_places_are_stored_from_the_root(adopted):
    given = flags(
        {**ENTRY, "where": f"{adopted.root}/src/total.py:1, 9, total.py (add)", "pinned_by": None}
    )
    done = adopted.scarlog("new", *given, "--pinned-by=../tests/test_total.py::test_pdf", cwd="src")
    saved = load(Path(done.stdout.strip()))
    assert (saved["where"], saved["pinned_by"]) == (
        "src/total.py:1, 9, src/total.py (add)",
        ENTRY["pinned_by"],
    )
    assert not done.stderr
    lesson = [
        "workaround",
        "--limitation=no events",
        "--approach=poll",
        "--until=virtiofs",
        "--force",
    ]
    done = adopted.scarlog("learn", "add", *lesson, "--where=./total.py", cwd="src")
    assert load(Path(done.stdout.strip()))["where"] == "src/total.py"


def test_a_where_that_names_no_file_is_noted(adopted):
    assert "did you mean `src/total.py`?" in adopted.new(where="src/totl.py:1").stderr
    (adopted / "src/total.py").unlink()
    assert not adopted.new(where="src/total.py:1, the nightly job").stderr


def test_keeping_both_sides_of_a_conflict_keeps_both_rules_whole(adopted):
    adopted.add_rule(id="a")
    adopted.commit()
    for name, topic in (("one", "log local time"), ("two", "skip a migration")):
        adopted.git("switch", "-qc", name, "main")
        adopted.add_rule(
            id=name,
            never=topic,
            always=f"ask team {name}",
            because=f"{name} broke",
            case=f"case {name}",
        )
        adopted.commit()
    adopted.git("config", "--remove-section", "merge.scarlog")  # as in a clone without the driver
    adopted.git("merge", "one", code=1)
    text = re.sub(r"(?m)^[<=>]{7}.*\n", "", adopted.read("rules/billing.yaml"))
    rules = load(adopted.write({"rules/billing.yaml": text}) / "rules/billing.yaml")["rules"]
    assert [list(rule) for rule in rules] == [list(rules[0])] * 3


def test_a_new_area_that_looks_like_a_typo_is_noted(adopted):
    assert not adopted.add_rule("billing", "--paths=src/**").stderr
    said = adopted.add_rule("biling", id="zone", never="log local time", always="log UTC").stderr
    assert "loads in every conversation" in said and "if you meant `billing`" in said


def test_a_credential_is_left_out_aloud(adopted, tmp_path):
    editor = tmp_path / "editor"
    editor.write_text(f'#!/bin/sh\necho "trigger: {token()}" >> "$1"\n')
    editor.chmod(0o755)
    lesson = f"kind: workaround\nlimitation: no login\napproach: use {token()}\nuntil: May\n"
    for done in (
        adopted.new(cause=f"{token()} was logged"),
        adopted.scarlog("new", *flags(ENTRY), "--edit", env={"EDITOR": str(editor)}),
        adopted.add_rule(case=f"{token()} leaked"),
        adopted.scarlog("learn", "add", "--force", "--file=-", stdin=lesson),
    ):
        assert "a credential (GitHub token) was left out" in done.stderr
    assert not any(token().encode() in data for data in adopted.files().values())
