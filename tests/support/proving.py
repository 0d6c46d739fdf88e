"""A small bug with its fix, and running `prove` on a scratch repository."""

import json
import shutil

import pytest

from tests.support.scratch import entry

BUG = "def add(a, b):\n    return a - b\n"
FIX = "def add(a, b):\n    return a + b\n"
PIN = "tests/test_calc.py::test_strong"

needs_node = pytest.mark.skipif(not shutil.which("node"), reason="Node is not installed")


def logged(*pins, where="calc.py:2", name="bug"):
    """The file of an entry that these tests pin."""
    return {f"defects/{name}.yaml": entry(where=where, pinned_by=json.dumps(pins or [PIN]))}


def results(repo, *args, code=0, **options):
    done = repo.scarlog("prove", "--format", "json", *args, code=code, **options)
    return json.loads(done.stdout)["results"]


def verdicts(repo, *args, **options):
    return [result["verdict"] for result in results(repo, *args, **options)]
