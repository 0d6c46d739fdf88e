"""`prove` says `proven` only if the old code is why the test fails, and leaves nothing behind."""

import pytest

from tests.support.proving import BUG, FIX, logged, needs_node, results, verdicts

PIN = "tests/test_calc.py::test_it"


@pytest.fixture
def calc(empty):
    empty.write({"calc.py": BUG, "data/order.txt": "1 5", ".gitignore": "node_modules\n"})
    empty.commit("Start")
    return empty


def reading(sample):
    body = f"a, b = map(int, open({sample!r}).read().split())\n    assert add(a, b) == 1"
    return {"tests/test_calc.py": f"from calc import add\ndef test_it():\n    {body}\n"}


@pytest.mark.parametrize(
    ("sample", "numbers", "verdict", "code"),
    [
        ("samples/order.json", "1 0", "passes-without-fix", 1),
        ("samples/order.py", "1 0", "passes-without-fix", 1),
        ("inputs/order.py", "1 0", "inconclusive", 2),
        ("data/order.txt", "1 0", "inconclusive", 2),
        ("samples/order.json", "0 1", "proven", 0),
        ("inputs/order.py", "0 1", "proven", 0),
        ("data/order.txt", "0 1", "proven", 0),
    ],
)
def test_a_sample_that_came_with_the_fix_is_not_the_fix(calc, sample, numbers, verdict, code):
    calc.write({"calc.py": FIX, sample: numbers, **reading(sample), **logged(PIN)})
    calc.commit("Fix add")
    assert verdicts(calc, code=code) == [verdict]


def test_a_data_file_that_the_entry_blames_is_the_fix(calc):
    calc.write(
        {
            "data/order.txt": "1 0",
            **reading("data/order.txt"),
            **logged(PIN, where="data/order.txt"),
        }
    )
    assert verdicts(calc) == ["proven"]


def test_a_test_that_fails_every_second_time_is_not_proven(calc, tmp_path):
    test = f"""
        def test_it():
            with open({str(tmp_path / "runs")!r}, "a") as runs:
                runs.write("x")
                assert runs.tell() % 2
    """
    calc.write({"calc.py": FIX, "tests/test_calc.py": test, **logged(PIN)})
    (result,) = results(calc, code=2)
    assert "flaky" in result["reason"]


def test_no_untracked_file_reaches_the_object_store(calc):
    calc.write(
        {
            "calc.py": FIX,
            "in.txt": "0 1",
            **reading("in.txt"),
            **logged(PIN),
            "export.csv": "customer,card\n",
        }
    )
    before = sorted((calc / ".git/objects").rglob("*"))
    assert verdicts(calc) == ["proven"]
    assert sorted((calc / ".git/objects").rglob("*")) == before


@needs_node
def test_an_installed_copy_of_the_fixed_package_gives_no_verdict(calc):
    manifest = '{"name": "calc"}'
    fixed = "exports.add = (a, b) => a + b;\n"
    calc.write({"lib/package.json": manifest, "lib/index.js": fixed.replace("+", "-")})
    calc.commit("Add")
    test = (
        'require("node:test")("adds", () => '
        'require("node:assert").equal(require("calc").add(1, 2), 3));\n'
    )
    calc.write({"node_modules/calc/package.json": manifest, "node_modules/calc/index.js": fixed})
    calc.write(
        {
            "lib/index.js": fixed,
            "test/a.test.js": test,
            **logged("test/a.test.js", where="lib/index.js"),
        }
    )
    (result,) = results(calc, code=2)
    assert "installed package `calc`" in result["reason"]
