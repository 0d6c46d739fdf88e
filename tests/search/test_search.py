"""`search` and `api.search`."""

import json
import os
import subprocess

import pytest

from bench.recall import score
from scarlog import api
from scarlog.cli import progress
from scarlog.local.ageing import DAY, weight
from scarlog.model.settings import Decay
from scarlog.search.searching import Question, search
from scarlog.vcs.repo import open_repo
from tests.support.lessons import LOCKED, days_ago, hits, ids, lesson
from tests.support.scratch import ENTRY, Scratch, area, entry, shared_data
from tests.support.semantic import model_environment, run_without

DECISION = {"decision": "keep totals in one module", "why": "two copies drifted"}
RECORDS = {
    "defects/pdf.yaml": entry(
        title="PDF total differs", trigger="'KeyError: tax_rate'", broke="[money-in-cents]"
    ),
    "defects/retry.yaml": entry(
        where="web/api/pay.ts:9", cause="chargeCustomerCard ran twice", fix="an idempotency key"
    ),
    "rules/billing.yaml": area({"defects": ["retry"]}),
    "rules/library/testing.yaml": area(
        {"id": "no-sleep", "never": "sleep in a test", "always": "wait", "because": "flaky"}
    ),
    "rules/lessons/locked.yaml": lesson("error-resolution", LOCKED, where="data/"),
    "rules/lessons/module.yaml": lesson("decision", DECISION, outcome="success", defects="[pdf]"),
    "rules/lessons/queue.yaml": lesson(
        "decision", DECISION, decision="send mail inline", outcome="failure"
    ),
}


@pytest.fixture
def shop(adopted):
    return adopted.write(RECORDS)


def test_each_kind_of_record_is_found_from_a_sub_folder(shop):
    queries = ["differing PDFs", "charge card", "float", "sleeping", "backup lock"]
    best = [hits(shop, query, cwd="src")[0] for query in queries]
    assert [[hit["id"], hit["kind"], hit["path"]] for hit in best] == [
        ["pdf", "defect", "defects/pdf.yaml"],
        ["retry", "defect", "defects/retry.yaml"],
        ["money-in-cents", "rule", "rules/billing.yaml"],
        ["no-sleep", "library", "rules/library/testing.yaml"],
        ["locked", "lesson", "rules/lessons/locked.yaml"],
    ]
    assert shop.scarlog("search", "zeppelin").stdout == "Nothing found.\n"
    assert "nothing to search for" in shop.scarlog("search", code=2).stderr


def test_a_hit_shows_its_relations_from_both_ends(shop):
    assert hits(shop, "PDF differs")[0]["relations"] == {
        "error": ["KeyError: tax_rate"],
        "file": ["src/total.py"],
        "fix": [ENTRY["fix"]],
        "mechanism": ["one-fact-two-places"],
        "defect": [],
        "rule": ["money-in-cents"],
        "lesson": [],
        "decision": ["module"],
        "outcome": ["success"],
    }
    shop.write({"defects/mechanisms/drift.yaml": "aliases: [one-fact-two-places]\n"})
    rule = hits(shop, "float")[0]["relations"]
    assert (rule["defect"], rule["mechanism"]) == (["retry", "pdf"], ["drift"])


def test_what_went_wrong_in_a_place_and_which_decisions_went_well(shop):
    assert ids(shop, "--file", "web") == ["retry"]
    (shop / "web").mkdir()
    assert ids(shop, "--file", "api/pay.ts", cwd="web") == ["retry"]
    assert ids(shop, "--file", "data/new.db") == ["locked"]
    assert ids(shop, "--file", "we") == ids(shop, "idempotency", "--file", "src") == []
    assert "fix: an idempotency key" in shop.scarlog("search", "--file", "web").stdout
    assert ids(shop, "--outcome", "success") == ["module"]
    assert sorted(ids(shop, "--kind", "decision")) == ["module", "queue"]


def test_the_index_follows_every_kind_of_change(shop):
    assert ids(shop, "idempotency") == ["retry"]
    times = (shop / "defects/retry.yaml").stat()
    shop.replace("defects/retry.yaml", "idempotency", "deduplicate")
    os.utime(shop / "defects/retry.yaml", ns=(times.st_atime_ns, times.st_mtime_ns))
    assert ids(shop, "idempotency") == [] and ids(shop, "deduplicate") == ["retry"]
    (shop / "defects/retry.yaml").rename(shop / "src/moved.defect.yaml")
    assert ids(shop, "deduplicate") == ["moved"]
    shop.write(
        {
            ".gitignore": "moved.*\n",
            "limit.json": '{"name": "walrus"}',
            "rules/billing.md": "Mind the okapi.\n",
        }
    )
    shop.write({"rules/facts.yaml": "pet: {file: limit.json, key: name}\n"})
    shop.write({"rules/billing.yaml": area({"never": "feed the {{ facts.pet }}"})})
    assert [ids(shop, word) for word in ("deduplicate", "walrus", "okapi")] == [
        [],
        ["money-in-cents"],
        ["billing"],
    ]
    assert ids(shop.write({"limit.json": '{"name": "narwhal"}'}), "narwhal") == ["money-in-cents"]


def test_only_changed_files_are_indexed_again(shop):
    totals = []
    for files in ({}, {}, {"defects/pdf.yaml": entry()}):
        search(
            [open_repo(shop.write(files).root)],
            Question("x"),
            lambda _, done, total: totals.append((done, total)),
        )
    assert totals == [*((done, 7) for done in range(1, 8)), (1, 1)]


def test_long_work_shows_progress_and_short_work_none(monkeypatch, capsys):
    progress.Meter()("indexing", 1, 1)
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    meter = progress.Meter()
    for done in range(1, 2001):
        meter("indexing", done, 2000)
    assert capsys.readouterr().err == "indexing: 1 of 2,000\nindexing: 2,000 of 2,000\n"


@pytest.mark.parametrize(
    "damage", [lambda data: b"junk" * 999, lambda data: data[:9000], lambda data: b""]
)
def test_a_damaged_index_is_rebuilt(shop, damage):
    before, file = hits(shop, "total"), shop / ".git/scarlog/search.db"
    file.write_bytes(damage(file.read_bytes()))
    assert ids(shop, "total") == ids(shop, "total", "--rebuild") == [hit["id"] for hit in before]


def test_a_damaged_local_state_is_reported_and_the_records_are_searched(shop):
    done = shop.write({".git/scarlog/state.db": "junk" * 999}).scarlog("search", "idempotency")
    assert "defects/retry.yaml" in done.stdout and "captures may be missing" in done.stderr


def test_entries_that_check_refuses_are_searched_even_before_init(repo):
    repo.write(
        {"defects/thin.yaml": "cause: a walrus\n", "defects/broken.yaml": "cause: okapi: [\n"}
    )
    assert [hit.id for hit in api.search(repo.root, "walrus")] == ["thin"]
    assert [(hit["id"], hit["status"]) for hit in hits(repo, "okapi")] == [("broken", "unreadable")]
    assert repo.git("status", "--porcelain").stdout == "?? defects/\n"


def test_any_text_is_a_query(shop):
    shop.write(
        {
            "defects/ja.yaml": entry(cause="請求書の合計が一致しない"),
            "defects/fr.yaml": entry(cause="reçu déchiré"),
        }
    )
    for query in (
        '"',
        "a AND",
        "NEAR(",
        "x* -y ^z title:w",
        "\0\ud800",
        "",
        "²",
        "٣",
        "y" * 100_000,
    ):
        assert api.search(shop.root, query) == []
    assert ids(shop, "合計", env={"LC_ALL": "C"}) == ["ja"] and ids(shop, "RECU") == ["fr"]
    assert ids(shop, "-", stdin="Traceback\nKeyError: tax_rate")[0] == "pdf"
    assert len(api.search(shop.root, "total", limit=2)) == 2


@pytest.mark.parametrize(
    "pasted",
    [
        ["-bash: KeyError: tax_rate"],
        ["--- FAIL: KeyError: tax_rate"],
        ["pytest", "-q", "KeyError:", "tax_rate"],
        ["du", "-sh", "KeyError:", "tax_rate"],
        ["--", "--force", "KeyError:", "tax_rate"],
    ],
)
def test_a_pasted_dash_is_part_of_the_query(shop, pasted):
    said = shop.scarlog("search", "--format", "json", *pasted).stdout
    assert json.loads(said)["hits"][0]["id"] == "pdf"


def test_flags_of_search_are_still_flags(shop):
    assert "Usage:" in shop.scarlog("search", "total", "-h").stdout
    assert "--limit" in shop.scarlog("search", "--limt", "3", code=2).stderr
    assert "put `--` before" in shop.scarlog("search", "git", "push", "--force", code=2).stderr
    shop.write({"-old/a b.py": "", "defects/old.yaml": entry(where="-old/a b.py")})
    assert ids(shop, "--file", "-old/a b.py") == ids(shop, "--file=-old/a b.py") == ["old"]


def test_other_repositories_are_ranked_on_one_scale(shop, tmp_path):
    other = Scratch.create(tmp_path / "other")
    other.write(
        {
            "defects/far.yaml": entry(cause="a webhook lacked an idempotency key"),
            "defects/weak.yaml": entry(fix="key"),
        }
    )
    found = hits(shop, "webhook idempotency key", "--repo", other.root, "--repo", ".")
    assert [hit["id"] for hit in found[:2]] == ["far", "retry"]
    assert found[0]["repo"] == str(other.root)
    assert "is not a folder" in shop.scarlog("search", "x", "--repo", "nowhere", code=2).stderr


def test_decay_ranks_and_never_hides(adopted):
    adopted.write(
        {
            f"defects/{name}.yaml": entry(date=days_ago(age))
            for name, age in (("aa", 3000), ("bb", 90), ("cc", 0))
        }
    )
    assert ids(adopted, "invoice") == ["cc", "bb", "aa"]
    assert ids(adopted.append("defects/aa.yaml", "tags: [walrus]\n"), "invoice walrus")[0] == "aa"
    adopted.write(
        {"defects/aa.yaml": entry(date=days_ago(3000)), "lint/scarlog.yaml": "decay: {floor: 1}\n"}
    )
    assert len({hit["score"] for hit in hits(adopted, "invoice")}) == 1


@pytest.mark.parametrize(
    ("age", "used", "expected"),
    [(0, None, 1), (90, None, 0.5), (900, None, 0.1), (900, 0, 1.2), (900, 180, 0.25)],
)
def test_weight(age, used, expected):
    now = 20_000 * DAY
    written = now - age * DAY
    last_use = 0 if used is None else now - used * DAY
    assert weight(Decay()._asdict(), written, last_use, now) == pytest.approx(expected)


def test_a_warm_search_imports_nothing_heavy(shop):
    ids(shop, "total")
    env = {**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}
    imports = subprocess.run(
        ["scarlog", "search", "total"], cwd=shop.root, env=env, capture_output=True, text=True
    ).stderr
    assert "scarlog.search.index" in imports
    assert not [
        name
        for name in ("ruamel", "yaml", "jinja2", "markdown_it", "numpy", "scarlog.store")
        if name in imports
    ]


def test_semantic_finds_other_words_and_follows_edits(shop, tmp_path_factory):
    hub = model_environment(tmp_path_factory.getbasetemp())
    query = "shopper billed double"
    shop.write(
        {
            "defects/retry.yaml": entry(title="The customer was charged twice"),
            "rules/billing.yaml": "rules:\n",
        }
    )
    assert ids(shop, query) == [] and ids(shop, query, "--semantic", env=hub)[0] == "retry"
    shop.write(
        {
            "defects/retry.yaml": entry(),
            "defects/new.yaml": entry(title="The customer was charged twice"),
        }
    )
    assert ids(shop, query, "--semantic", env=hub)[0] == "new"
    assert ids(shop, "volcanic glaciers", "--semantic", env=hub) == []


def test_semantic_says_what_to_install(shop):
    done = run_without(shop, ["onnxruntime"], "search", "x", "--semantic", code=2)
    assert "scarlog[semantic]" in done.stderr


def test_earlier_reports_of_public_bugs_are_found(tmp_path):
    assert score(tmp_path, shared_data("bug-reports"), semantic=False)["mrr"] >= 0.65


def test_a_path_from_the_root_works_in_a_sub_folder(repo):
    repo.write({"defects/total.yaml": entry()})
    assert (
        ids(repo, "--file=src/total.py", cwd="src")
        == ids(repo, "--file=total.py", cwd="src")
        == ["total"]
    )
