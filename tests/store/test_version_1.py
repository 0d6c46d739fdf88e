"""Every kind of file that format version 1 stored still opens, whole, and fits its schema."""

import json
import re
import sqlite3
from contextlib import closing
from datetime import date

import jsonschema
import pytest
from ruamel.yaml import YAML

from scarlog.base.errors import ScarlogError
from scarlog.store.records.schemas import SCHEMA_NAMES, schema_of
from scarlog.usage.tally import Tally
from scarlog.usage.weeks import weekly_totals
from tests.support.hook_events import Agent
from tests.support.scratch import ROOT, area, entry

_, *PARTS = re.split(r"(?m)^==> (.+) <==\n", (ROOT / "tests/data/version-1.txt").read_text())
SAMPLE = dict(zip(PARTS[::2], PARTS[1::2], strict=True))
KINDS = {
    "entry": r"defects/[^/]*\.yaml|.*\.defect\.yaml",
    "mechanism": r"defects/mechanisms/.*",
    "area": r"rules/(?:library/)?(?!facts)\w+\.yaml",
    "facts": r"rules/facts\.yaml",
    "lesson": r"rules/lessons/.*",
    "settings": r"lint/scarlog\.yaml",
    "policy": r"hooks/policy\.yaml",
}


@pytest.fixture
def stored(empty):
    empty.write(
        {
            name: text
            for name, text in SAMPLE.items()
            if not name.startswith(("state.sql", "weeks/"))
        }
    ).commit()
    (empty / ".git/scarlog").mkdir()
    with closing(sqlite3.connect(empty / ".git/scarlog/state.db")) as database:
        database.executescript(SAMPLE["state.sql"])
    return empty


def reply(repo, *command):
    return json.loads(repo.scarlog(*command, "--format", "json").stdout)


def test_the_records_open_whole(stored):
    stored.scarlog("render")  # a later release may word generated text otherwise
    # Its `edit` pattern names a folder that the sample lacks.
    assert [found for found in stored.found() if not found.startswith("budget")] == [
        "dead-glob rules/billing.yaml:19 W"
    ]
    assert "Amounts are in euros." in stored.read(".claude/rules/billing.md")
    context = reply(stored, "context", "src")
    assert [defect["id"] for defect in context["defects"]] == [
        "2026-11-02-invoice-total-k3f9",
        "rate",
    ]
    assert [rule["text"] for rule in context["rules"]] == [
        "Never store money as a float, always store integer cents, with 20% tax, "
        "because rounding put 17 of 36 invoices out.",
        "Never log local time, always log UTC, because clocks change.",
    ]
    assert reply(stored, "search", "inotify")["hits"][0]["kind"] == "lesson"
    assert [found["path"] for found in reply(stored, "hunt")["candidates"]] == ["src/total.py"]
    assert (
        stored.append("src/total.py", "x = float(price)\n").findings()[-1]["check"] == "rule-broken"
    )


def test_the_local_state_and_the_policy_open(stored):
    assert [item["error"] for item in reply(stored, "inbox", "--all")["items"]] == [
        "No, use pnpm for installs"
    ]
    assert "Run the smoke tests first." in Agent(stored).prompt("ship it").context


def test_a_weekly_summary_opens(empty):
    empty.write({name: text for name, text in SAMPLE.items() if name.startswith("weeks/")})
    assert [
        (week["week"], week["total"]) for week in weekly_totals(Tally(""), str(empty / "weeks"))
    ] == [("2026-W52", 6110)]


@pytest.mark.parametrize(
    "name",
    [
        "lint/scarlog.yaml",
        "lint/baseline.yaml",
        "hooks/policy.yaml",
        "rules/billing.yaml",
        "rules/lessons/a.yaml",
    ],
)
def test_a_newer_version_asks_for_an_upgrade(stored, name):
    assert "upgrade scarlog" in stored.write({name: "version: 2\n"}).scarlog("check", code=2).stderr


@pytest.mark.parametrize(
    ("files", "command"),
    [
        ({"../new.yaml": "version: 2\n"}, "learn add --file ../new.yaml"),
        ({"../new.yaml": "version: 2\n"}, "split --plan ../new.yaml --apply"),
        (
            {"hooks/policy.yaml": "version: 2\n", "../a.toml": "[a]\ntags = 'a'\ncontent = 'b'\n"},
            "import ../a.toml",
        ),
        (
            {
                "lint/scarlog.yaml": "library: {source: ../lib}\n",
                "../lib/a.yaml": "version: 2\nrules: []\n",
            },
            "library sync",
        ),
    ],
)
def test_a_newer_file_that_a_command_takes_in_asks_for_an_upgrade(adopted, files, command):
    before = adopted.write(files).files()
    assert (
        "version 2, which is newer than this scarlog\n  help: upgrade"
        in adopted.scarlog(*command.split(), code=2).stderr
    )
    assert adopted.files() == before


def test_a_newer_weekly_summary_is_not_rewritten(empty):
    before = empty.write(
        {"weeks/2026-W52.json": '{"version": 2, "days": {"2026-12-24": {"total": 1, "new": 2}}}'}
    ).files()
    with pytest.raises(ScarlogError, match="upgrade scarlog"):
        weekly_totals(Tally(""), str(empty / "weeks"))
    assert empty.files() == before


def as_an_editor_reads(text):
    return json.loads(json.dumps(YAML(typ="safe", pure=True).load(text), default=date.isoformat))


@pytest.mark.parametrize("kind", SCHEMA_NAMES)
def test_each_sample_fits_its_schema(empty, kind):
    schema = json.loads(empty.scarlog("schema", kind).stdout)
    texts = [text for name, text in SAMPLE.items() if re.fullmatch(KINDS[kind], name)]
    assert texts
    for text in texts:
        jsonschema.validate(as_an_editor_reads(text), schema)


@pytest.mark.parametrize(
    ("kind", "text"),
    [
        ("entry", entry(cause=None)),
        ("area", area({"because": None})),
        ("area", area({"enforce": [{"action": "warn"}]})),
        ("lesson", "kind: workaround\napproach: poll\n"),
        ("settings", "budget: {lines: many}\n"),
        ("policy", "loop: {limt: 3}\n"),
    ],
)
def test_a_schema_refuses_what_check_does(kind, text):
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(as_an_editor_reads(text), schema_of(kind))
