"""Reports as runners really write them, and those that must not be taken for empty."""

import json

import pytest

from scarlog.base.errors import ScarlogError
from scarlog.prove.reports import go_json, jest_json, junit, libtest
from tests.support.proving import BUG, FIX, logged, needs_node, results, verdicts
from tests.support.runners import JAVA_TEST_FILE, JAVA_TESTS, assert_verdicts


def failure(message):
    return b'<testsuite><testcase name="a"><failure message="%s"/></testcase></testsuite>' % message


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (failure(b"got \x1b[31mhi\x00\x08"), "got hi"),
        (failure(b"got &#27;[31mhi&#x0;&#xFFFE; &#233;"), "got hi é"),
        (failure(b"got \xff"), "got \ufffd"),
        (failure(b"got &amp;quot;hi&amp;quot;"), 'got "hi"'),
        (b'<?xml version="1.0" encoding="ISO-8859-1"?>' + failure(b"\xe9\x01"), "é"),
        (failure("é\x01".encode()).decode().encode("utf-16"), "é"),
        (b"\xef\xbb\xbf" + failure(b"hi"), "hi"),
    ],
)
def test_what_xml_forbids_does_not_hide_a_failure(tmp_path, data, message):
    (tmp_path / "r.xml").write_bytes(data)
    [case] = junit.read_cases(str(tmp_path / "r.xml"))
    assert (case.status, case.message) == ("failed", message)


@pytest.mark.parametrize("code", ["0", "$?"])
def test_a_report_that_cannot_be_parsed_gives_no_verdict(empty, code):
    script = f"echo '<testsuite><testcase' > $1\ngrep -q + calc.py\nexit {code}\n"
    settings = json.dumps({"prove": {"command": "sh {file} {junit}"}})
    empty.write({"calc.py": BUG, "lint/scarlog.yaml": settings}).commit("Start")
    empty.write({"calc.py": FIX, "tests/a.sh": script, **logged("tests/a.sh")})
    [result] = results(empty, code=2)
    assert "report is unusable: it cannot be read as XML" in result["reason"]


@needs_node
def test_titles_and_messages_that_node_escapes_wrongly(empty):
    tests = r"""
        const { describe, it, before } = require("node:test"), { ok } = require("node:assert");
        const fails = () => ok(require("../a.js") === "hi", `got ${require("../a.js")}`);
        it('reads "1,5"', fails);
        it("1 > 0 & <b>", fails);
        describe("hooked", () => { before(fails); it("idles", () => {}) });
    """
    before = {"a.js": r'module.exports = "\x1b[31mhi\x07"'}
    after = {"a.js": 'module.exports = "hi"', "test/a.test.js": tests}
    expected = {
        'test/a.test.js::reads "1,5"': "proven: got hi",
        "test/a.test.js::1 > 0 & <b>": "proven",
        "test/a.test.js::idles": "inconclusive: could not be set up",
    }
    assert_verdicts(empty, before, after, expected, "a.js")


@pytest.mark.parametrize(
    ("title", "reported"),
    [
        ('parses "1,5" well', "parses &amp;quot;1,5&amp;quot; well"),
        ('"1,5"  is "one"', "&amp;quot;1,5&amp;quot; is &amp;quot;one&amp;quot;"),
        ("writes &quot; out", "writes &amp;quot; out"),
    ],
)
def test_a_quote_that_was_escaped_twice(empty, title, reported):
    report = f'<testsuites><testcase name="{reported}" classname="test"/></testsuites>'
    empty.write({"a.test.js": "", "r.xml": report, **logged(f"a.test.js::{title}")})
    assert verdicts(empty, "--junit", "r.xml") == ["passed"]


@pytest.mark.parametrize(
    ("pin", "owner", "name", "verdict"),
    [
        ("addsTwo", "com.shop.CalcTest", "adds 1 and 2 (in that order)", "passed"),
        ("addsTwo", "The calculator", "adds 1 and 2 (in that order)", "passed"),
        ("addsTwo", "org.other.CalcTest", "adds 1 and 2 (in that order)", "missing"),
        ("adds 1 and 2 (in that order)", "com.shop.CalcTest", "addsTwo", "passed"),
        ("adds", "com.shop.CalcTest", "adds 1 and 2 (in that order)", "missing"),
        ("addsEach", "com.shop.CalcTest", "[2] 2", "passed"),
        ("addsEach[1]", "com.shop.CalcTest", "addsEach(int)[2]", "missing"),
        ("adds", "com.shop.CalcTest", "[2] 2", "missing"),
        ("idles", "com.shop.CalcTest$Roomy", "does nothing", "passed"),
        ("idles", "The calculator with room", "does nothing", "passed"),
        ("idles", "com.shop.CalcTest", "does nothing", "missing"),
    ],
)
def test_display_names(empty, pin, owner, name, verdict):
    report = f'<testsuite><testcase classname="{owner}" name="{name}"/></testsuite>'
    empty.write({JAVA_TEST_FILE: JAVA_TESTS, "r.xml": report, **logged(f"{JAVA_TEST_FILE}::{pin}")})
    assert verdicts(empty, "--junit", "r.xml", code=int(verdict != "passed")) == [verdict]


def test_a_numbered_run_that_two_methods_could_own_is_no_match(empty):
    tests = JAVA_TESTS.replace("@Test void adds()", "@ParameterizedTest void adds(int a)")
    report = '<testsuite><testcase classname="com.shop.CalcTest" name="[1] 0"/></testsuite>'
    empty.write({JAVA_TEST_FILE: tests, "r.xml": report, **logged("CalcTest#addsEach")})
    assert verdicts(empty, "--junit", "r.xml", code=1) == ["missing"]


def test_check_knows_a_test_by_its_display_name(repo):
    pins = logged(f"{JAVA_TEST_FILE}::does nothing", where="src/total.py", name="known")
    pins |= logged(f"{JAVA_TEST_FILE}::does less", where="src/total.py", name="unknown")
    repo.write({JAVA_TEST_FILE: JAVA_TESTS, **pins})
    about_pins = [one["path"] for one in repo.findings() if JAVA_TEST_FILE in one["message"]]
    assert about_pins == ["defects/unknown.yaml"]


LIBTEST = """
running 2 tests
test a ... printed by a child process
FAILED
test b ... ok

failures:

---- a stdout ----
test c ... ok
thread 'a' panicked at src/lib.rs:1:1:
one is not two

failures:
    a

test result: FAILED. 1 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out
"""


def test_what_a_rust_test_prints_is_not_taken_for_a_result():
    cases = [(case.name, case.status, case.summary) for case in libtest.read_cases(LIBTEST)]
    assert cases == [("a", "failed", "one is not two"), ("b", "passed", "")]


@pytest.mark.parametrize(
    "output", [LIBTEST.partition("test result")[0], LIBTEST.replace("1 passed", "2 passed")]
)
def test_rust_output_that_does_not_add_up(output):
    with pytest.raises(ScarlogError, match="totals"):
        libtest.read_cases(output)


def test_a_go_event_that_is_cut_off():
    with pytest.raises(ScarlogError, match="cut off"):
        go_json.read_cases('{"Time":"2026-01-01T00:00:00Z","Action":"fa')


@pytest.mark.parametrize("text", ["", "[]", '{"testResults": [{}]}', '{"testResults": 1}'])
def test_a_file_that_is_no_jest_report(tmp_path, text):
    (tmp_path / "r.json").write_text(text)
    with pytest.raises(ScarlogError, match="cannot be read"):
        jest_json.read_cases(str(tmp_path / "r.json"), str(tmp_path))
