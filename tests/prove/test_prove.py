"""`prove` on real pytest and `node --test` projects."""

import json
import os
import shutil
import sys
import sysconfig
from pathlib import Path

import pytest

from tests.support.proving import BUG, FIX, PIN, logged, needs_node, results, verdicts
from tests.support.scratch import Scratch

TESTS = """\
import pytest
from calc import add

def test_strong(): assert add(1, 2) == 3
def test_weak(): assert add(1, 0) == 1
def test_wrong(): assert add(1, 2) == 4
@pytest.mark.skip
def test_skipped(): assert add(1, 2) == 3
@pytest.mark.parametrize("b", [0, 2], ids=["zero", "$(touch x); a b"])
def test_many(b): assert add(1, b) == 1 + b
class TestAdd:
    def test_method(self): assert add(1, 2) == 3
"""


def settings(**prove):
    return {"lint/scarlog.yaml": json.dumps({"prove": prove})}


@pytest.fixture
def calc(empty):
    empty.write({"calc.py": BUG, ".gitignore": ".venv\nnode_modules\n_version.py\n"})
    empty.commit("Start")
    return empty


def fix(repo, *pins, **more):
    return repo.write({"calc.py": FIX, "tests/test_calc.py": TESTS, **logged(*pins), **more})


@pytest.mark.parametrize(
    ("name", "verdict", "code"),
    [
        ("test_strong", "proven", 0),
        ("test_method", "proven", 0),
        ("test_many[$(touch x); a b]", "proven", 0),
        ("test_weak", "passes-without-fix", 1),
        ("test_wrong", "fails-with-fix", 1),
        ("test_skipped", "inconclusive", 2),
        ("test_absent", "inconclusive", 2),
    ],
)
def test_each_verdict_with_pytest(calc, name, verdict, code):
    fix(calc, f"tests/test_calc.py::{name}").commit("Fix add")
    assert verdicts(calc, code=code, cwd="tests") == [verdict]


@pytest.mark.parametrize(
    "use",
    ["from calc import plus\n%s pass", "import calc\n%s calc.plus", "%s from calc import plus"],
)
def test_failing_for_want_of_a_new_name_proves_nothing(calc, use):
    fix(calc, **{"calc.py": FIX + "plus = add\n", "tests/test_calc.py": use % "def test_strong():"})
    calc.commit("Fix add")
    [result] = results(calc, code=2)
    assert result["verdict"] == "inconclusive" and "plus" in result["reason"]


def test_a_bug_that_is_an_import_error_of_the_projects_own(calc):
    calc.write({"calc.py": "def add(a, b):\n    raise ImportError('no adder')\n"}).commit("Break")
    fix(calc).commit("Fix add")
    assert verdicts(calc) == ["proven"]


def test_a_staged_entry_is_judged_as_staged_and_nothing_is_changed(calc, tmp_path):
    fix(calc).git("add", "-A")
    calc.write({"calc.py": "broken(", "notes.txt": "mine"})
    (tmp_path / "tmp").mkdir()

    def state():
        questions = (["worktree", "list"], ["for-each-ref"], ["stash", "list"])
        return (
            calc.files(),
            (calc / ".git/index").read_bytes(),
            [calc.git(*words).stdout for words in questions],
        )

    before = state()
    done = calc.scarlog("prove", env={"TMPDIR": str(tmp_path / "tmp")})
    assert "1 proven" in done.stdout and "edits are left out" in done.stderr
    assert state() == before and not list((tmp_path / "tmp").iterdir())


def test_an_entry_that_is_not_even_staged(calc):
    calc.write(logged("none: it needs a printer", name="old")).commit("Log")
    status = fix(calc).git("status", "--porcelain").stdout
    assert verdicts(calc) == ["proven"]
    assert verdicts(calc, "defects/old.yaml") == ["unpinned"]
    assert calc.git("status", "--porcelain").stdout == status


def test_an_entry_that_came_later_needs_its_fix_named(calc):
    calc.write({"calc.py": FIX}).commit("Fix add")
    fix(calc).commit("Log and test it")
    [result] = results(calc, "bug", code=2)
    assert "--fix" in result["help"]
    assert verdicts(calc, "bug", "--fix", "HEAD^") == ["proven"]


def test_each_entry_of_a_branch_answers_for_its_own_fix(calc):
    calc.write(logged("tests/gone.py::test_it", name="old")).commit("Log")
    calc.git("switch", "-c", "work")
    fix(calc).commit("Fix add")
    calc.write({"other.py": "X = 1\n", **logged(where="other.py", name="freeloader")})
    calc.commit("Fix another")
    assert verdicts(calc, "--base", "main", code=1) == ["proven", "passes-without-fix"]


def test_a_branch_whose_entry_has_a_commit_of_its_own(calc):
    calc.git("switch", "-c", "work")
    calc.write({"calc.py": FIX}).commit("Mend add")
    fix(calc).commit("Log it")
    assert verdicts(calc, "--base", "main") == ["proven"]


def test_todays_test_is_the_one_that_counts(calc):
    fix(calc).commit("Fix add")
    calc.git("mv", "defects/bug.yaml", "defects/renamed.yaml")
    calc.write({"calc.py": "def add(x, y):\n    return sum([x, y])\n"}).commit("Rework")
    assert verdicts(calc) == ["proven"]
    calc.replace("tests/test_calc.py", "strong(): assert add(1, 2) == 3", "strong(): assert add")
    calc.commit("Weaken")
    assert verdicts(calc, code=1) == ["passes-without-fix"]


@pytest.mark.parametrize(
    ("code", "basis"),
    [("Y = 1\n\n\n" + FIX, "today's code"), ("Y = 1\ndef add(*n): return sum(n)\n", "as it was")],
)
def test_a_test_file_that_has_outgrown_the_code_of_its_fix(calc, code, basis):
    fix(calc).commit("Fix add")
    calc.write({"calc.py": code, "tests/test_calc.py": "from calc import Y\n" + TESTS})
    calc.commit("Grow")
    [result] = results(calc)
    assert result["verdict"] == "proven" and basis in result["reason"]


FINDER = """\
import sys, importlib.util
class Finder:
    def find_spec(name, path=None, target=None):
        if name == "shop":
            return importlib.util.spec_from_file_location(name, {!r})
sys.meta_path.append(Finder)
"""


@pytest.mark.parametrize("install", ["path", "finder", "copy"])
def test_an_installed_src_layout_whose_tests_run_its_command(calc, install):
    calc.write({"src/shop/__init__.py": "", "src/shop/calc.py": BUG}).commit("Move")
    tests = """
        import subprocess, sysconfig
        from shop._version import VERSION
        def test_strong(tmp_path):
            command = [sysconfig.get_path("scripts") + "/shop"]
            assert subprocess.check_output(command, env={}, cwd=tmp_path) == b"3\\n"
        def test_weak(): assert VERSION
    """
    pins = logged(PIN, "tests/test_calc.py::test_weak", where="src/shop/calc.py")
    calc.write(
        {
            "src/shop/calc.py": FIX,
            "src/shop/_version.py": "VERSION = 1\n",
            "tests/test_calc.py": tests,
            **pins,
        }
    )
    calc.commit("Fix add")
    calc.run(sys.executable, "-m", "venv", "--without-pip", ".venv")
    site = next((calc / ".venv").rglob("site-packages"))
    link = {"path": calc / "src", "finder": "import shop_finder", "copy": ""}[install]
    (site / "shop.pth").write_text(f"{sysconfig.get_path('purelib')}\n{link}\n")
    (site / "shop_finder.py").write_text(FINDER.format(str(calc / "src/shop/__init__.py")))
    if install == "copy":
        shutil.copytree(calc / "src/shop", site / "shop")
    script = f"#!{calc / '.venv/bin/python'}\nfrom shop.calc import add\nprint(add(1, 2))\n"
    calc.write({".venv/bin/shop": script})
    (calc / ".venv/bin/shop").chmod(0o755)
    assert calc.run(calc / ".venv/bin/shop").stdout == "3\n"
    assert verdicts(calc, code=1) == ["proven", "passes-without-fix"]


def test_the_time_limit_ends_the_run_and_its_children(calc, tmp_path):
    script = f"sleep 500 &\necho $! > '{tmp_path}/pid'\nwait\n"
    fix(
        calc,
        "tests/hang.sh",
        **{"tests/hang.sh": script},
        **settings(command="sh {file}", timeout=1),
    )
    calc.commit("Fix")
    [result] = results(calc, code=2)
    assert "timed out after 1 second" in result["reason"]
    state = Path(f"/proc/{(tmp_path / 'pid').read_text().strip()}/stat")
    assert not state.exists() or state.read_text().split()[2] == "Z"


def test_a_name_reaches_the_runner_as_one_argument(calc, tmp_path):
    pin = f"tests/run.sh::a'; touch {tmp_path}/made; `b` {{file}}"
    script = f"printf %s \"$1\" > '{tmp_path}/seen'\ngrep -q + calc.py\n"
    fix(calc, pin, **{"tests/run.sh": script}, **settings(command="sh tests/run.sh {test}"))
    calc.commit("Fix")
    assert verdicts(calc) == ["proven"]
    assert (tmp_path / "seen").read_text() == pin and not (tmp_path / "made").exists()


@pytest.mark.parametrize(
    ("command", "pin", "words"),
    [
        ("sh -c 'pytest {test}'", PIN, "into shell text"),
        ("make && pytest {test}", PIN, "not run by a shell"),
        ("pytest '{test}", PIN, "cannot be split"),
        ("no-such-runner {test}", PIN, "could not be started"),
        ("sh {test}", "tests/absent.sh", "no test was collected"),
        ("pytest {test}", "--version", "would not take"),
    ],
)
def test_a_command_that_cannot_prove_anything(calc, command, pin, words):
    fix(calc, pin, **settings(command=command)).commit("Fix")
    assert words in calc.scarlog("prove", code=2).output


def test_history_that_is_missing_is_never_a_pass(calc, tmp_path):
    fix(calc).commit("Fix add")
    calc.git("clone", "-q", "--depth=1", f"file://{calc.root}", tmp_path / "shallow")
    assert "--unshallow" in Scratch(tmp_path / "shallow").scarlog("prove", code=2).output
    assert "no entry `nothing`" in calc.scarlog("prove", "nothing", code=2).output
    assert "not a commit" in calc.scarlog("prove", "--fix", "nowhere", code=2).output


def test_a_sparse_linked_work_tree_of_a_sha256_repository(tmp_path):
    main = Scratch.create(tmp_path / "main", "--object-format=sha256")
    main.write({"calc.py": BUG}).commit("Start")
    fix(main).commit("Fix add")
    main.git("worktree", "add", "-q", tmp_path / "linked")
    linked = Scratch(tmp_path / "linked")
    linked.git("sparse-checkout", "set", "--sparse-index", "defects")
    assert verdicts(linked) == ["proven"]


NODE_TESTS = """\
const { describe, it } = require("node:test");
const { equal } = require("node:assert");
const calc = require("@shop/calc");
describe("add", () => {
  it("sums (1 + 2)", () => equal(calc.add(1, 2), 3));
  it("keeps zero", () => equal(calc.add(1, 0), 1));
  it("is wrong", () => equal(calc.add(1, 2), 4));
  it("is skipped", { skip: true }, () => {});
  it("is new", () => equal(calc.plus(1, 2), 3));
});
it("outer", (t) => t.test("inner", () => equal(calc.add(1, 2), 3)));
"""


@needs_node
@pytest.mark.parametrize(
    "command", ["", "node --test {test}", "node --test --test-name-pattern={pattern} {file}"]
)
def test_each_verdict_with_node_in_a_workspace(calc, command):
    calc.write({"packages/calc/index.js": "exports.add = (a, b) => a - b;\n", "package.json": "{}"})
    calc.commit("Add")
    (calc / "node_modules/@shop").mkdir(parents=True)
    os.symlink("../../packages/calc", calc / "node_modules/@shop/calc")
    names = [
        "add > sums (1 + 2)",
        "outer > inner",
        "keeps zero",
        "is wrong",
        "is skipped",
        "is absent",
        "is new",
    ]
    pins = [*(f"test/calc.test.js::{name}" for name in names), "test/new.test.js"]
    files = {
        "packages/calc/index.js": "exports.plus = exports.add = (a, b) => a + b;\n",
        "packages/calc/new.js": "",
        "test/calc.test.js": NODE_TESTS,
        "test/new.test.js": (
            'require("@shop/calc/new");\nrequire("node:test")("loads", () => {});\n'
        ),
    }
    files |= logged(*pins, where="packages/calc/index.js")
    calc.write({**files, **settings(command=command)}).commit("Fix add")
    assert verdicts(calc, code=1) == [
        *["proven"] * 2,
        "passes-without-fix",
        "fails-with-fix",
        *["inconclusive"] * 4,
    ]


@needs_node
def test_a_runner_that_only_prints(calc):
    scripts = {
        "package.json": '{"type": "module"}',
        "calc.js": "export const add = (a, b) => a - b;\n",
    }
    calc.write(scripts).commit("Add")
    test = (
        'import test from "node:test"; import { %s } from "../calc.js"; '
        'test("t", () => { if (%s) throw 1 });\n'
    )
    files = {"test/a.js": test % ("add", "add(1, 2) != 3"), "test/b.js": test % ("plus", "false")}
    files |= logged(*files, where="calc.js")
    calc.write({"calc.js": "export const add = (a, b) => a + b, plus = add;\n", **files})
    calc.write(settings(command="node {file}")).commit("Fix add")
    assert verdicts(calc, code=2) == ["proven", "inconclusive"]


def test_a_runner_whose_report_alone_says_that_the_file_did_not_load(calc):
    case = (
        '<testcase classname="tests/a.sh" name="tests/a.sh">'
        '<failure message="Cannot find module x"/></testcase>'
    )
    script = (
        f"grep -q + calc.py && c='<testcase name=\"a\"/>' || c='{case}'\n"
        'echo "<testsuite>$c</testsuite>" > $1\n'
    )
    fix(calc, "tests/a.sh", **{"tests/a.sh": script}, **settings(command="sh {file} {junit}"))
    calc.commit("Fix")
    [result] = results(calc, code=2)
    assert (
        result["reason"]
        == "without the fix, it could not be built or imported: Cannot find module x"
    )


def test_junit_from_pytest(calc, tmp_path):
    names = [
        "test_strong",
        "test_many",
        "TestAdd::test_method",
        "test_wrong",
        "test_skipped",
        "test_stron",
    ]
    pins = [*(f"tests/test_calc.py::{name}" for name in names), "tests/test_other.py::test_strong"]
    fix(calc, *pins, **{"tests/test_other.py": "def test_strong(): pass\n"})
    calc.run(
        "python", "-m", "pytest", "tests/test_calc.py", "--junitxml", tmp_path / "a.xml", code=1
    )
    calc.run(
        "python", "-m", "pytest", "test_other.py", "--junitxml", tmp_path / "b.xml", cwd="tests"
    )
    expected = ["passed", "passed", "passed", "failed", "skipped", "missing"]
    assert verdicts(calc, "--junit", tmp_path / "a.xml", code=1) == [*expected, "missing"]
    assert verdicts(calc, "--junit", tmp_path / "a.xml", "--junit", tmp_path / "b.xml", code=1) == [
        *expected,
        "passed",
    ]
    text = calc.scarlog("prove", "--junit", tmp_path / "a.xml", code=1).stdout
    assert [pin in text.split() for pin in pins] == [False] * 3 + [True] * 4


@pytest.mark.parametrize(
    ("pin", "case", "verdict"),
    [
        ("a.test.js::cart > adds", 'classname="cart adds" name="cart adds"', "passed"),
        ("a.test.js::adds", 'classname="a.test.js" name="cart &gt; adds"', "passed"),
        ("a.test.js::adds", 'classname="b.test.js" name="cart &gt; adds"', "missing"),
        ("a.test.js::adds", 'classname="test" name="never adds"', "missing"),
        ("a.test.js", 'classname="test" name="adds"', "passed"),
        ("cart/a_test.go::TestAdd", 'classname="shop/cart" name="TestAdd/zero"', "passed"),
        ("cart/a_test.go::TestAdd", 'classname="shop/cart" name="TestAddMore"', "missing"),
        ("cart/a_test.go::TestAdd", 'classname="shop/other" name="TestAdd"', "missing"),
        ("com.shop.CartTest#adds", 'classname="com.shop.CartTest" name="adds()"', "passed"),
        ("com.shop.CartTest#adds", 'classname="com.shop.OtherTest" name="adds"', "missing"),
        ("src/cart.rs::tests::adds", 'classname="shop" name="cart::tests::adds"', "passed"),
    ],
)
def test_junit_as_other_runners_spell_it(empty, pin, case, verdict):
    files = dict.fromkeys(["cart/a_test.go", "src/com/shop/CartTest.java", "src/cart.rs"], "")
    report = f"<testsuites><testsuite><testcase {case}/></testsuite></testsuites>"
    empty.write({**files, "a.test.js": 'it("adds", f)', "r.xml": report, **logged(pin)})
    assert verdicts(empty, "--junit", "r.xml", code=int(verdict != "passed")) == [verdict]


@pytest.mark.parametrize(
    "text", ["", "<testsuite><testcase", "<coverage/>", '<?xml version="1.0" encoding="x"?><a/>']
)
def test_a_file_that_is_no_junit_report(empty, text):
    empty.write({"r.xml": text, **logged()})
    assert "give the JUnit XML" in empty.scarlog("prove", "--junit", "r.xml", code=2).stderr
