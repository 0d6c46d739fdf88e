"""Many commands at once."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.lessons import Worker, ids, inbox
from tests.support.scratch import entry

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
