"""A pin is a test that runs."""

import pytest

from tests.support.scratch import Scratch, entry

PYTHON = (
    "tests/test_a.py",
    "test_a",
    "import pytest, sys, unittest\n\n{}\ndef test_a():\n    {}\n",
)
METHOD = (
    "tests/test_a.py",
    "TestA::test_a",
    "{}\nclass TestA:\n    def test_a(self):\n        {}\n",
)
GO = ("a_test.go", "TestA", "package a\n\n{}\nfunc TestA(t *testing.T) {{\n\t{}\n}}\n")
RUST = ("tests/a.rs", "adds", "#[test]\n{}\nfn adds() {{\n    {}\n}}\n")
JAVA = ("src/test/ATest.java", "adds", "class ATest {{\n  @Test {}\n  void adds() {{ {} }}\n}}\n")
SCRIPT = ("a.test.ts", "adds", "{}('sums', () => {{\n  {}('adds', () => {{ go(); }});\n}});\n")

CASES = [
    (PYTHON, '@pytest.mark.skip(reason="flaky")', "go()", True),
    (PYTHON, "@pytest.mark.xfail", "go()", True),
    (PYTHON, "@pytest.mark.skipif(True, reason='x')", "go()", True),
    (PYTHON, "pytestmark = pytest.mark.skip", "go()", True),
    (PYTHON, "", "pytest.skip('later')", True),
    (PYTHON, "@pytest.mark.skipif(sys.platform == 'win32', reason='x')", "go()", False),
    (PYTHON, "# @pytest.mark.skip", "go()", False),
    (PYTHON, "@pytest.mark.skip\ndef test_b(): ...\n", "go()", False),
    (PYTHON, "", "if offline(): pytest.skip('x')", False),
    (METHOD, "@unittest.skip('x')", "go()", True),
    (METHOD, "", "self.skipTest('x')", True),
    (METHOD, "@unittest.skipUnless(LINUX, 'x')", "go()", False),
    (GO, "", 't.Skip("flaky")', True),
    (GO, "", 'if testing.Short() {\n\t\tt.Skip("slow")\n\t}', False),
    (GO, "", '// t.Skip("flaky")', False),
    (RUST, "#[ignore]", "go();", True),
    (RUST, '#[ignore = "slow"]', "go();", True),
    (RUST, "#[cfg_attr(miri, ignore)]", "go();", False),
    (RUST, "#[should_panic]", "go();", False),
    (JAVA, '@Disabled("flaky")', "go();", True),
    (JAVA, "@Ignore", "go();", True),
    (JAVA, "@DisabledOnOs(WINDOWS)", "go();", False),
    (SCRIPT, "describe", "it.skip", True),
    (SCRIPT, "describe", "xit", True),
    (SCRIPT, "describe", "test.failing", True),
    (SCRIPT, "describe.skip", "it", True),
    (SCRIPT, "describe", "it.skipIf(isWindows)", False),
    (SCRIPT, "describe", "it", False),
]


@pytest.mark.parametrize(("language", "above", "inside", "is_off"), CASES)
def test_a_test_that_is_switched_off_is_reported(repo, language, above, inside, is_off):
    path, name, template = language
    repo.write({path: template.format(above, inside)})
    repo.write({"defects/bug.yaml": entry(pinned_by=f"{path}::{name}")})
    leads = [finding["message"].partition(":")[0] for finding in repo.findings()]
    assert leads == ["the pinning test does not run"] * is_off


def test_it_is_an_error_for_the_change_that_does_it_and_then_a_warning(repo):
    repo.write({"defects/bug.yaml": entry()}).commit()
    repo.replace("tests/test_total.py", "def", "@pytest.mark.skip\ndef")
    assert repo.found() == ["pinned-test defects/bug.yaml:7"]
    repo.commit()
    assert repo.found() == ["pinned-test defects/bug.yaml:7 W"]


@pytest.mark.parametrize(
    ("pin", "suffix"),
    [("CLAUDE.md", ""), ("defects/bug.yaml", ""), ("README.md", " W"), ("src/total.py", " W")],
)
def test_a_file_that_is_no_test(repo, pin, suffix):
    repo.write({"CLAUDE.md": "Hello.\n", "README.md": "Hello.\n"})
    repo.write({"defects/bug.yaml": entry(pinned_by=pin)})
    assert repo.found() == [f"pinned-test defects/bug.yaml:7{suffix}"]


def test_a_test_in_a_submodule_exists(repo, tmp_path):
    Scratch.create(tmp_path / "lib").write({"test_a.py": "def test_a(): ...\n"}).commit()
    repo.git("submodule", "add", "-q", tmp_path / "lib", "lib")
    assert repo.new(pinned_by="lib/test_a.py::test_a", where="lib/a.py").stderr == ""
    repo.commit()
    assert repo.found() == repo.found("--base=HEAD~") == []
