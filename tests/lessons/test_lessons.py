"""`learn`, the quality gate, merging, promotion, `maintain` and `stats`."""

import re

import pytest

from scarlog.local.opening import local_state, uses_of
from scarlog.local.uses import note_use
from scarlog.model.lessons import KINDS
from scarlog.vcs.repo import open_repo
from tests.support.hook_events import let_time_pass, token
from tests.support.lessons import LOCKED, WORKAROUND, Worker, data, hits, ids, learn, lesson, scores
from tests.support.scratch import area, entry

FILE = "rules/lessons/events.yaml"
CORRECTION = {
    "original": "mock the database",
    "corrected": "use a real database",
    "why": "a mock hid a bad migration",
}


def saved(repo):
    return sorted(path for path in repo.files() if path.startswith("rules/lessons/"))


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_has_a_template_that_can_be_filled_in(adopted, kind):
    template = adopted.scarlog("learn", "template", kind).stdout
    assert (
        "needs"
        in adopted.scarlog("learn", "add", "--file=-", scores(), stdin=template, code=2).stderr
    )
    filled = re.sub(r"(?m)^(?!context|outcome)( *)(\w+):$", r"\1\2: the walrus \2", template)
    path = adopted.scarlog("learn", "add", "--file=-", scores(), stdin=filled).stdout.strip()
    assert saved(adopted) == [path] and "framework: the walrus framework" in adopted.read(path)
    assert [hit["type"] for hit in hits(adopted, "walrus")] == [kind]
    assert adopted.found() == [] and "walrus" not in adopted.read("CLAUDE.md")


def test_the_gate_weighs_the_scores(adopted):
    assert "scores 0.69" in learn(adopted, "workaround", WORKAROUND, scores(0.69), code=1).stderr
    assert (
        "scores 0.65"
        in learn(
            adopted, "workaround", WORKAROUND, scores(1, non_obvious=0, time_spent=0), code=1
        ).stderr
    )
    assert (
        "needs a score for time_spent"
        in learn(adopted, "workaround", WORKAROUND, "--scores=non-obvious=1", code=2).stderr
    )
    assert "from 0 to 1" in learn(adopted, "workaround", WORKAROUND, scores(7), code=2).stderr
    assert "root cause" in learn(adopted, "decision", {"decision": "use queues"}, code=1).stderr
    assert saved(adopted) == []
    learn(adopted, "workaround", WORKAROUND, scores(0.7))
    learn(adopted, "decision", {"decision": "use queues"}, "--force")
    assert len(saved(adopted)) == 2


def test_the_gate_is_configurable(adopted):
    settings = "lessons: {threshold: 0.5, require_root_cause: no, weights: {recurrence: 1}}\n"
    adopted.write({"lint/scarlog.yaml": settings})
    learn(adopted, "decision", {"decision": "use queues"}, scores(0, recurrence=1))
    adopted.write({"lint/scarlog.yaml": "lessons: {threshold: 70}\ndecay: {half_life_days: 0}\n"})
    assert adopted.found() == ["unreadable lint/scarlog.yaml:1", "unreadable lint/scarlog.yaml:2"]
    assert "from 0 to 1" in learn(adopted, code=2).stderr


def test_bad_input_is_refused_and_credentials_are_redacted(repo):
    assert "scarlog init" in learn(repo, code=2).stderr
    assert "did you mean `workaround`" in learn(repo.adopt(), "workarond", code=2).stderr
    assert "placeholder" in learn(repo, approach="TODO", code=2).stderr
    assert "no defect `nope`" in learn(repo, defect="nope", code=2).stderr
    assert token() not in repo.read(learn(repo, until=f"{token()} expires: #1").stdout.strip())
    assert repo.found() == []


def test_a_bug_of_this_repository_gets_no_second_record(adopted):
    adopted.write({"defects/locked.yaml": entry(trigger=f"'{LOCKED['trigger']}'")})
    assert "defects/locked.yaml" in learn(adopted, "error-resolution", LOCKED, code=1).stderr


def test_a_similar_lesson_is_merged_with_the_facts_of_both(adopted):
    text = (
        "# From the platform team\n"
        + lesson(tags="[vm]  # see the wiki")
        + "context:\n  version: 1.10\n"
    )
    adopted.write({FILE: text.replace("\n", "\r\n")})
    approach = WORKAROUND["approach"] + " every 500 ms"
    assert (
        learn(adopted, approach=approach, title="Polling", tags="dev", version="2.0").stdout
        == FILE + "\n"
    )
    merged = adopted.read(FILE)
    facts = [
        "platform team",
        "the wiki",
        WORKAROUND["approach"] + "\r\n",
        approach,
        "Polling",
        "[vm, dev]",
        "1.10",
        "2.0",
    ]
    assert [fact for fact in facts if fact not in merged] == [] and merged.count(
        "\n"
    ) == merged.count("\r\n")
    assert merged.count(WORKAROUND["limitation"]) == 1 and adopted.found() == []
    learn(adopted, limitation="the bundler cannot follow links", approach="copy the package")
    learn(
        adopted,
        "successful-pattern",
        {"approach": WORKAROUND["approach"], "why": WORKAROUND["limitation"]},
    )
    assert len(saved(adopted)) == 3


def test_confidence_follows_outcomes_and_ranks(adopted):
    adopted.write({FILE: lesson(), "rules/lessons/other.yaml": lesson()}).commit()
    for outcome, expected in (
        ("success", "0.67"),
        ("failure", "0.50"),
        ("failure", "0.40"),
        ("failure", "0.33"),
    ):
        assert expected in adopted.scarlog("learn", "outcome", "events", outcome).stdout
    assert ids(adopted, "polling") == ["other", "events"]
    assert adopted.git("status", "--porcelain").stdout == ""
    assert (
        "did you mean `events`"
        in adopted.scarlog("learn", "outcome", "event", "success", code=2).stderr
    )


def test_the_outcome_of_a_decision_is_shared(adopted):
    path = learn(
        adopted, "decision", {"decision": "use queues", "why": "mail was slow"}
    ).stdout.strip()
    assert ids(adopted, "--outcome=success") == []
    adopted.scarlog("learn", "outcome", path, "success", "--result=no time-outs since")
    assert hits(adopted, "--outcome=success")[0]["relations"]["outcome"] == [
        "success",
        "no time-outs since",
    ]
    assert "outcome: success" in adopted.read(path)


def test_a_deprecated_lesson_stays_searchable_and_is_not_learnt_again(adopted):
    adopted.write({FILE: lesson().rstrip()}).scarlog(
        "learn", "deprecate", "events", "--why=we left the VM"
    )
    assert [hit["status"] for hit in hits(adopted, "polling")] == ["deprecated"]
    assert "we left the VM" in learn(adopted, code=1).stderr


def test_promotion_to_a_rule(adopted):
    adopted.write({FILE: lesson(), "rules/lessons/db.yaml": lesson("user-correction", CORRECTION)})
    assert "add --never" in adopted.scarlog("learn", "promote", "events", "dev", code=2).stderr
    adopted.scarlog("learn", "promote", "db", "testing", "--id=real-db")
    assert "Never mock the database, always use a real database, because a mock" in adopted.read(
        "CLAUDE.md"
    )
    assert (
        hits(adopted, "--kind=rule")[0]["relations"]["lesson"] == ["db"] and adopted.found() == []
    )
    assert "promoted already" in adopted.scarlog("learn", "promote", "db", "testing", code=2).stderr
    adopted.write({"rules/lessons/again.yaml": lesson("user-correction", CORRECTION)})
    assert (
        "rules/testing.yaml" in adopted.scarlog("learn", "promote", "again", "other", code=1).stderr
    )


def test_promotion_to_the_library(adopted, tmp_path):
    adopted.write(
        {
            "rules/lessons/db.yaml": lesson("user-correction", CORRECTION),
            "../team/rules/money.yaml": area(),
        }
    )
    promote = ("learn", "promote", "db", "testing", "--library")
    assert "--library=FOLDER" in adopted.scarlog(*promote, code=2).stderr
    adopted.write({"lint/scarlog.yaml": "library: {source: ../team}\n"})
    assert "src/total.py" in adopted.scarlog(*promote, "--always=edit src/total.py", code=2).stderr
    assert not (tmp_path / "team/rules/testing.yaml").exists()
    adopted.scarlog(*promote)
    adopted.scarlog("library", "sync")
    assert (
        ids(adopted, "migration", "--kind=library") == ["use-a-real-database"]
        and adopted.found() == []
    )


@pytest.mark.parametrize(
    ("text", "finding"),
    [
        (lesson(approach="see #12"), "unreadable :5"),
        (lesson(approach=None), "lesson-fields :1"),
        (lesson("workround"), "lesson-fields :1"),
        (lesson(confidence="high"), "lesson-fields :6"),
        (lesson(defects="[nope]"), "rule-case :1"),
        (lesson(until=token()), "secret :6"),
    ],
    ids=range(6),
)
def test_check_reads_lessons(adopted, text, finding):
    assert adopted.write({FILE: text}).found() == [finding.replace(":", f"{FILE}:")]


def test_maintain_proposes_and_then_acts_without_deleting(adopted):
    def other(word, age, kind="successful-pattern"):
        return lesson(
            kind, {"approach": word, "decision": word if kind == "decision" else None}, age
        )

    files = {
        "events": lesson(age=5),
        "twin": lesson(until="spring"),
        "fresh": other("okapi", 29),
        "idle": other("ibex", 30),
    }
    files |= {
        "faded": other("walrus", 400),
        "used": other("gnu", 400),
        "open": other("yak", 400, "decision"),
    }
    adopted.write({f"rules/lessons/{name}.yaml": text for name, text in files.items()})
    adopted.commit(env={"GIT_COMMITTER_DATE": "2020-01-01T00:00:00Z"})
    Worker(adopted).bash("ls")
    let_time_pass(adopted, 400 * 24 * 60)  # this clone has counted for that long
    for name in ("used", "twin"):
        adopted.scarlog("learn", "outcome", name, "success")
    expected = [("merge", "twin"), ("archive", "faded"), ("review", "idle"), ("review", "open")]
    assert [(p["action"], p["id"]) for p in data(adopted, "maintain")["proposals"]] == expected
    assert adopted.git("status", "--porcelain").stdout == ""
    adopted.scarlog("maintain", "--apply")
    assert [(p["action"], p["id"]) for p in data(adopted, "maintain")["proposals"]] == expected[2:]
    found = [(hit["id"], hit["status"], hit["confidence"]) for hit in hits(adopted, "spring")]
    assert found == [("events", "", 0.667), ("twin", "archived", 0.5)]
    assert (
        ids(adopted, "walrus") == ["faded"] and len(saved(adopted)) == 7 and adopted.found() == []
    )
    assert data(adopted, "stats")["lessons"]["by_status"] == {"active": 5, "archived": 2}


def test_stats_counts_it_all(adopted):
    assert "Defects: 0" in adopted.scarlog("stats").stdout
    adopted.write(
        {
            "defects/a.yaml": entry(),
            "defects/b.yaml": entry(),
            "defects/c.yaml": "[",
            "rules/x.yaml": area(),
        }
    )
    counts = data(adopted.write({FILE: lesson()}), "stats")
    assert [counts[name]["total"] for name in ("defects", "rules", "lessons", "captures")] == [
        3,
        1,
        1,
        0,
    ]
    assert counts["defects"]["commonest"] == {"one-fact-two-places": 2} and counts[
        "unreadable"
    ] == ["defects/c.yaml"]


def test_a_new_lesson_is_not_archived_with_the_old_one_that_it_joined(adopted):
    adopted.write({FILE: lesson(age=700), "rules/lessons/new.yaml": lesson()}).scarlog(
        "maintain", "--apply"
    )
    assert data(adopted, "maintain")["proposals"] == []


def test_a_reversal_is_not_merged_and_two_texts_make_no_rule(adopted):
    why = "the lockfile of this project belongs to one package manager"
    for original, corrected in (("use npm", "use pnpm"), ("use pnpm", "use npm")):
        learn(
            adopted, "user-correction", {"original": original, "corrected": corrected, "why": why}
        )
    assert len(saved(adopted)) == 2 and data(adopted, "maintain")["proposals"] == []
    adopted.write({FILE: lesson(approach="[poll, do not poll]")})
    assert (
        "say which holds"
        in adopted.scarlog("learn", "promote", "events", "dev", "--never=wait", code=2).stderr
    )


@pytest.mark.parametrize("outcome", ["pending", "success", "failure"])
def test_maintain_never_archives_a_decision(adopted, outcome):
    """A pattern of the same age and with the same failures is archived."""
    decision = lesson("decision", {"decision": "use one queue"}, 400, outcome=outcome)
    pattern = lesson("successful-pattern", {"approach": "batch the mail"}, 400)
    adopted.write({"rules/lessons/decision.yaml": decision, "rules/lessons/pattern.yaml": pattern})
    adopted.commit(env={"GIT_COMMITTER_DATE": "2020-01-01T00:00:00Z"})
    with local_state(open_repo(adopted.root), create=True) as state, state:
        for name in ["decision", "pattern"] * 4:
            note_use(state, name, "failure")
    let_time_pass(adopted, 400 * 24 * 60)
    Worker(adopted).bash("ls")
    proposals = data(adopted, "maintain", "--apply")["proposals"]
    assert [one["id"] for one in proposals if one["action"] == "archive"] == ["pattern"]
    assert adopted.read("rules/lessons/decision.yaml") == decision


def test_the_lesson_that_stays_takes_the_counts_of_both(adopted):
    adopted.write({FILE: lesson(age=5), "rules/lessons/twin.yaml": lesson()})
    outcomes = {"events": ["success", "failure"], "twin": ["success", "success", "failure"]}
    for name in outcomes:
        for outcome in outcomes[name]:
            adopted.scarlog("learn", "outcome", name, outcome)
    adopted.scarlog("maintain", "--apply")
    uses = uses_of(open_repo(adopted.root))
    assert uses.successes == {"events": 3}
    assert uses.failures == {"events": 2}
    assert uses.counts == {"events": 6}  # the merge is a use too
