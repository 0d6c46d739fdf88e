"""Many commands at once."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest

from scarlog.agents.senders import AGENT_NAMES
from tests.support.guarding import AREA, RULE_ID, with_fixed_bug
from tests.support.histories import history, with_repeat
from tests.support.lessons import Worker, ids, inbox
from tests.support.scratch import Scratch, entry
from tests.support.writers import TEAM_SETTINGS, with_long_notes, with_moved_code

ERROR = "E   KeyError: 'tax_rate'\nFAILED tests/test_total.py::test_pdf - KeyError: 'tax_rate'"


@pytest.fixture
def agent(adopted):
    return Worker(adopted.write({"hooks/policy.yaml": "stop: off\n"}))


def test_sixteen_failures_at_once(agent):
    with ThreadPoolExecutor(16) as pool:
        list(
            pool.map(
                lambda n: Worker(agent.repo, session_id=f"s{n}").fails(f"job {n // 2}", ERROR),
                range(16),
            )
        )
    assert [item["failures"] for item in inbox(agent.repo)] == [2] * 8


def test_many_first_searches_at_once(adopted):
    adopted.write({"defects/retry.yaml": entry(fix="an idempotency key")})
    with ThreadPoolExecutor(6) as pool:
        found = list(pool.map(lambda _: ids(adopted, "idempotency"), range(6)))
    assert found == [["retry"]] * 6


def test_parallel_writers_lose_nothing(adopted):
    words = ["apples", "bricks", "clouds", "drums"]
    with ThreadPoolExecutor(8) as pool:
        jobs = [
            pool.submit(adopted.add_rule, id=word, never=f"drop {word}", always=f"{word} only")
            for word in words
        ]
        jobs += [pool.submit(adopted.new, mechanism=word) for word in words]
    assert all(job.result() for job in jobs)
    assert all(
        f"drop {word}" in adopted.read("CLAUDE.md") and word in adopted.read("defects/INDEX.md")
        for word in words
    )
    assert adopted.found() == []


def at_once(repo, commands):
    with ThreadPoolExecutor(len(commands)) as pool:
        return list(pool.map(lambda command: repo.scarlog(*command), commands))


def with_team_settings(repo):
    repo.write(TEAM_SETTINGS).scarlog("init")


@pytest.mark.parametrize(
    ("set_up", "commands"),
    [
        (with_moved_code, [["check", "--fix"]] * 4),
        (with_long_notes, [["split", "--apply"]] * 4),
        (with_team_settings, [["hooks", "install", f"--agent={name}"] for name in AGENT_NAMES]),
    ],
    ids=["check --fix", "split", "hooks install"],
)
def test_parallel_runs_end_as_runs_in_turn_do(repo, tmp_path, set_up, commands):
    set_up(repo)
    in_turn = Scratch(shutil.copytree(repo.root, tmp_path / "in turn"))
    for command in commands:
        in_turn.scarlog(*command)
    assert in_turn.files() != repo.files()
    at_once(repo, commands)
    assert repo.files() == in_turn.files()


def test_guards_that_are_written_at_once_are_each_kept_once(adopted):
    patterns = [r"float\(", r"float\(price", r"return float", r"float\("]
    commands = [["rule", "enforce", RULE_ID, f"--content={pattern}"] for pattern in patterns]
    at_once(with_fixed_bug(adopted), commands)
    assert adopted.read(AREA).count("- content:") == 3
    assert adopted.found() == []


def test_many_first_readings_of_the_history_at_once(repo):
    outputs = at_once(with_repeat(repo), [["history", "--format=json"]] * 6)
    kept = history(repo)
    shutil.rmtree(repo / ".git/scarlog")
    assert [json.loads(done.stdout) for done in outputs] == [kept] * 6
    assert kept == history(repo)
