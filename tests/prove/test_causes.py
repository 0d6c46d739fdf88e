"""`prove` says `proven` only if the old code is why the test fails, and leaves nothing behind."""

import os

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


def test_a_case_that_the_fix_only_skips_is_not_proven(calc):
    test = """
        import pytest, calc
        @pytest.mark.parametrize("b", [0, 2])
        def test_it(b):
            if b and calc.add(1, 2) == 3:
                pytest.skip()
            assert not b
    """
    calc.write({"calc.py": FIX, "tests/test_calc.py": test, **logged(PIN)})
    (result,) = results(calc, code=2)
    assert "skipped or absent with it" in result["reason"]


@pytest.mark.parametrize("helper", ["testutils/order.py", "src/testFixtures/order.py"])
def test_a_change_to_a_tests_helper_is_not_the_fix(calc, helper):
    calc.write({helper: "1 5"}).commit("Add a helper")
    calc.write({"calc.py": FIX, helper: "1 0", **reading(helper), **logged(PIN)})
    (result,) = results(calc, code=2)
    assert f"needs only the change to {helper}" in result["reason"]


def test_a_case_that_is_named_after_the_trees_path(calc):
    test = """
        import pytest, calc
        @pytest.mark.parametrize("path", [__file__])
        def test_it(path): assert calc.add(1, 2) == 3
    """
    calc.write({"calc.py": FIX, "tests/test_calc.py": test, **logged(PIN)})
    assert verdicts(calc) == ["proven"]


def test_a_special_file_in_the_work_tree_is_passed_over(calc):
    """A pipe stands in for the /dev/null that a sandbox mounts on a file which it hides."""
    calc.write({".env": "A=1\n"}).commit("Add settings")
    (calc / ".env").unlink()
    os.mkfifo(calc / ".env")
    calc.write({"calc.py": FIX, "in.txt": "0 1", **reading("in.txt"), **logged(PIN)})
    assert verdicts(calc) == ["proven"]


@needs_node
def test_a_test_of_built_code_gets_a_build_of_each_side(calc):
    scripts = '{"scripts": {"build": "mkdir dist && cp calc.js dist"}}'
    fixed = "exports.add = (a, b) => a + b;\n"
    calc.write({"package.json": scripts, ".gitignore": "dist\n"})
    calc.write({"calc.js": fixed.replace("+", "-")}).commit("Add")
    test = (
        'const { add } = require("../dist/calc.js");\n'
        'require("node:test")("adds", () => require("node:assert").equal(add(1, 2), 3));\n'
    )
    calc.write({"calc.js": fixed, "dist/calc.js": fixed, "test/a.test.js": test})
    calc.write(logged("test/a.test.js::adds", where="calc.js"))
    assert verdicts(calc) == ["proven"]
