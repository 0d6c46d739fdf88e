"""Texts that say opposite things never merge, and disuse is only what this clone has seen."""

import pytest

from scarlog.lessons.opposites import has_other_number, may_be_opposite
from tests.support.hook_events import let_time_pass
from tests.support.lessons import WORKAROUND, data, learn, lesson
from tests.support.scratch import Scratch

DAY = 24 * 60


def differ(one, other):
    verdicts = {
        may_be_opposite(a, b) or has_other_number(a, b) for a, b in ((one, other), (other, one))
    }
    (verdict,) = verdicts
    return verdict


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            "store the orders in MongoDB instead of Postgres",
            "store the orders in Postgres instead of MongoDB",
        ),
        ("move the queue from Redis to SQS", "we move the queue to Redis from SQS"),
        ("the gateway calls the ledger", "our ledger always calls the gateway"),
        ("run the migration before the deploy", "run the migration after the deploy"),
        ("retry the upload on a time-out", "do not retry the upload on a time-out"),
        ("retry the upload", "don’t retry the upload"),
        ("cache the prices, not the stock", "cache the stock, not the prices"),
        ("skip the backfill", "never skip the backfill"),
        ("start the server with polling", "start the server without polling"),
        ("switch polling on for the folder", "switch polling off for the folder"),
        ("enable the cache in tests", "disabling the cache in tests"),
        ("connect the pool first", "disconnect the pool first"),
        ("set STRICT=true", "set STRICT=false"),
        ("pin numpy<2", "pin numpy>2"),
        ("wait 30 seconds", "wait 60 seconds"),
        ("wait 30 seconds", "wait 30 minutes"),
        ("retry three times", "retry five times"),
        ("pin pytest to 7.4", "pin pytest to 7.1"),
        ("den Cache leeren", "den Cache nicht leeren"),
        ("订单使用缓存", "订单不使用缓存"),
    ],
)
def test_opposites(one, other):
    assert differ(one, other)


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("start the server with polling", "Start the server with polling."),
        ("start the server with polling", "start the server with polling every 500 ms"),
        (
            "exclude the data folder from the backup",
            "exclude our data folder from the nightly backup",
        ),
        (
            "the VM passes no inotify events to the bundler",
            "the VM passes no inotify events to webpack",
        ),
        ("wait 30 seconds for the lock", "wait for the lock for up to 30 seconds"),
    ],
)
def test_rewordings(one, other):
    assert not differ(one, other)


@pytest.mark.parametrize(
    "later",
    [
        "store the orders in Postgres instead of MongoDB",
        "store the orders in DynamoDB instead of Postgres",
    ],
)
def test_another_decision_is_merged_by_neither_learn_nor_maintain(adopted, later):
    why = (
        "the orders of the shop need flexible fields, quick reports, "
        "cheap backups and simple hosting"
    )
    first = {"decision": "store the orders in MongoDB instead of Postgres", "why": why}
    adopted.write({"rules/lessons/old.yaml": lesson("decision", first, outcome="failure")})
    before = adopted.read("rules/lessons/old.yaml")
    assert "outcome: pending" in adopted.read(
        learn(adopted, "decision", first, decision=later).stdout.strip()
    )
    assert (
        adopted.read("rules/lessons/old.yaml") == before
        and data(adopted, "maintain")["proposals"] == []
    )


def test_two_opposites_do_not_meet_in_a_third(adopted):
    endings = {"a": "", "b": " every 500 ms", "c": " every 900 ms"}
    adopted.write(
        {
            f"rules/lessons/{n}.yaml": lesson(approach=WORKAROUND["approach"] + e)
            for n, e in endings.items()
        }
    )
    assert [(p["id"], p["into"]) for p in data(adopted, "maintain")["proposals"]] == [("b", "a")]


def test_only_the_time_that_a_clone_has_counted_is_disuse(adopted, tmp_path):
    other = lesson("successful-pattern", {"approach": "okapi"})
    adopted.write({"rules/lessons/old.yaml": lesson(age=900), "rules/lessons/other.yaml": other})
    adopted.commit("Learn", env={"GIT_COMMITTER_DATE": "2020-01-01T00:00:00Z"})
    adopted.git("clone", "-q", ".", tmp_path / "clone")
    clone = Scratch(tmp_path / "clone")

    def proposed():
        return [(p["action"], p["id"]) for p in data(clone, "maintain")["proposals"]]

    assert proposed() == []
    clone.scarlog("learn", "outcome", "other", "failure")
    let_time_pass(clone, 400 * DAY)
    assert proposed() == []  # nobody has worked in the clone since
    clone.scarlog("learn", "outcome", "other", "success")
    assert proposed() == [("archive", "old")]
    clone.append("rules/lessons/old.yaml", "result: it worked again\n").commit(
        "A teammate's success"
    )
    assert proposed() == []
