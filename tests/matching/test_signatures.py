"""Error signatures, on output that tests/support/record_errors.py recorded from the real tools."""

import json

import pytest

from scarlog.matching.error_output import errors_in, signature
from scarlog.matching.hints import cues_by_hint, error_cues, failure_observation
from tests.support.record_errors import BUGS, RECORDING

OUTPUTS = json.loads(RECORDING.read_text())
VAGUE = ("AssertionError", "TypeError", "assert 4 == 3", "Exit code 1", "error", "")


def matches(trigger, output):
    return bool(cues_by_hint(failure_observation(output), error_cues("fix", [trigger])))


@pytest.mark.parametrize("name", BUGS)
def test_one_bug_has_one_signature_and_no_other_bug_has_it(name):
    first, second = OUTPUTS[name]
    assert first != second
    alike = [other for other in OUTPUTS if signature(OUTPUTS[other][1]) == signature(first)]
    assert alike == [name]


@pytest.mark.parametrize("pasted_whole", [False, True])
@pytest.mark.parametrize("name", BUGS)
def test_a_trigger_finds_its_own_bug_and_no_other(name, pasted_whole):
    first = OUTPUTS[name][0]
    trigger = first if pasted_whole else errors_in(first)[0]
    assert [other for other in OUTPUTS if matches(trigger, OUTPUTS[other][1])] == [name]


@pytest.mark.parametrize(
    ("trigger", "output"),
    [
        ("ECONNREFUSED", "Error: connect ECONNREFUSED 127.0.0.1:5432"),
        ("database is locked", "sqlite3.OperationalError: database is locked"),
        ("KeyError: 'id'", "\x1b[31mE   KeyError: 'id'\x1b[0m\r\n"),
        (
            "order 17 has no total in /srv/a/orders.db",
            r"ValueError: order 90210 has no total in C:\b\o.db",
        ),
        (
            "2026-01-02T03:04:05Z ERROR req_8f3a9c: pool exhausted",
            "Dec 24 23:59:01 ERROR req_77aa01: pool exhausted",
        ),
        (
            "lease lost after 30s on Tue, 03 Nov 2026 10:00:00 GMT",
            "lease lost after 1.5 s on Fri, 25 Dec 2026 09:01:02 GMT",
        ),
        ("bash: protoc: command not found", "/bin/bash: line 1: protoc: command not found"),
        (
            "cannot open '/My Big Files/a.db' for locking",
            "fatal: cannot open '/srv/b.db' for locking",
        ),
        ("請求書の合計が一致しません", "ValueError: 請求書の合計が一致しません"),
    ],
)
def test_triggers_as_people_write_them(trigger, output):
    assert matches(trigger, output)


@pytest.mark.parametrize(
    ("trigger", "output"),
    [
        *((vague, vague) for vague in VAGUE),
        ("make: *** [Makefile:3: all] Error 1", "make: *** [Makefile:9: all] Error 2"),
        ("1 failed in 0.12s", "1 failed in 0.30s"),
        ("KeyError: 'tax'", "KeyError: 'taxonomy'"),
        ("Cannot find module './cart'", "Error: Cannot find module 'express'"),
        ("Cannot find module '@shop/cart'", "Error: Cannot find module '@shop/auth'"),
        (
            "ValueError: unknown currency",
            "    raise ValueError('unknown currency')\nE   TypeError: no amount given",
        ),
    ],
)
def test_what_is_no_evidence(trigger, output):
    assert not matches(trigger, output)


@pytest.mark.parametrize(
    "form", ["GatewayError: upload refused with status {}", "curl: the URL returned error: {}"]
)
def test_another_status_is_another_error(form):
    assert matches(form.format(404), form.format(404))
    assert not matches(form.format(404), form.format(500))
