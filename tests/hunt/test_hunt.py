"""`hunt`: candidates by pattern, and the brief for an agent."""

import json
import sys

import pytest

from scarlog.base.errors import ScarlogError
from scarlog.syntax.search import syntax_matches
from tests.support.scratch import entry

FILE = "defects/mechanisms/money-as-float.yaml"
TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"


def hunted(repo, *args, **options):
    return json.loads(repo.scarlog("hunt", "--format", "json", *args, **options).stdout)


def candidates(repo, *args, **options):
    return [
        f"{found['path']}:{found['line']}" for found in hunted(repo, *args, **options)["candidates"]
    ]


def logged(where, mechanism="money-as-float"):
    return {f"defects/{mechanism}-1.yaml": entry(where=where, mechanism=mechanism)}


@pytest.fixture
def shop(repo):
    code = {"src/a.py": "x = float(price)\ny = 2\nz = float(tax)\n", "web/b.py": "float(fee)\r\n"}
    return repo.write(
        {**code, "README.md": "float(x)", "logo.bin": b"\0\xfffloat(", FILE: "hunt: 'float\\('\n"}
    )


@pytest.mark.parametrize(
    ("hunt", "expected"),
    [
        (r"'float\('", ["src/a.py:1", "src/a.py:3", "web/b.py:1"]),
        (r"{regex: 'float\(', paths: ['/web/**']}", ["web/b.py:1"]),
        (r"{regex: ['tax\)$', 'fee\)$']}", ["src/a.py:3", "web/b.py:1"]),
        (r"[{regex: 'float', paths: '*.md'}, '2\nz']", ["README.md:1", "src/a.py:2"]),
    ],
)
def test_the_forms_of_a_hunt(shop, hunt, expected):
    shop.write({FILE: f"aliases: [floaty]\nhunt: {hunt}\n"})
    assert candidates(shop, "Floaty", cwd="src") == candidates(shop) == expected


def test_an_entry_covers_its_line_wherever_that_moves(shop):
    shop.write({**logged("src/a.py:1"), **logged("src/a.py:3", "another")}).commit("Log")
    assert candidates(shop) == ["src/a.py:3", "web/b.py:1"]
    shop.write({"src/a.py": "new = float(rate)\n" + shop.read("src/a.py")})
    assert candidates(shop) == ["src/a.py:1", "src/a.py:4", "web/b.py:1"]


def test_a_whole_file_or_a_waiver_covers_too(shop):
    shop.write(
        {
            **logged("src/a.py"),
            "web/b.py": "float(fee)  # scarlog: ignore money-as-float: a ratio\n",
        }
    )
    data = hunted(shop)
    assert (data["candidates"], data["covered"]) == ([], 3)


def test_quoted_code_is_redacted_and_a_huge_file_is_named(shop):
    shop.write({"src/key.py": f"float('{TOKEN}')\n", "src/huge.py": "x\n" * 3_000_000})
    done = shop.scarlog("hunt")
    assert "src/key.py:1: float('[REDACTED" in done.stdout and TOKEN not in done.output
    assert "src/huge.py was not searched" in done.stderr


@pytest.mark.parametrize(
    ("hunt", "words"),
    [
        ("'float('", "not a valid regex"),
        ("{regexp: float}", "rename it to `regex`"),
        ("{regex: float, paths: [gone/**]}", "no file matches"),
        ("'(a+)+$'", "takes too long"),
    ],
)
def test_a_hunt_that_cannot_run_says_so(shop, hunt, words):
    shop.write({FILE: f"hunt: {hunt}\n", "src/slow.py": "a" * 60 + "!"})
    error = shop.scarlog("hunt", code=2).stderr
    assert words in error and FILE in error


def test_check_finds_a_broken_pattern_and_hunt_a_misspelt_name(shop):
    assert "did you mean `money-as-float`" in shop.scarlog("hunt", "money-as-flaot", code=2).stderr
    assert shop.write({FILE: "shape: x\nhunt:\n  regex: '('\n"}).found() == [
        f"defect-fields {FILE}:3"
    ]


def test_syntax_patterns_skip_comments_and_span_lines(shop):
    pytest.importorskip("ast_grep_py")
    shop.write(
        {
            FILE: "hunt: {ast: 'float($X)', paths: [/src]}\n",
            "src/a.py": "# float(a)\nx = float(\n  b\n)\n",
        }
    )
    assert candidates(shop) == ["src/a.py:2"]
    shop.write({FILE: 'hunt: {ast: "a\\nb"}\n'})
    assert "is not a pattern" in shop.scarlog("hunt", code=2).stderr


def test_without_the_extra_the_remedy_names_ast_grep(monkeypatch):
    monkeypatch.setitem(sys.modules, "ast_grep_py", None)
    with pytest.raises(ScarlogError, match="pip install ast-grep-py"):
        syntax_matches("float($X)", {"a.py": ""})


def test_without_patterns_the_brief_holds_the_shape_and_past_fixes(repo):
    repo.write(
        {
            FILE: "shape: Money is held in a float.\n",
            "src/total.py": f"TAX = 0.2\nKEY = '{TOKEN}'\n",
        }
    )
    repo.commit("Work")
    repo.write(
        {
            "src/total.py": "TAX = 20\n",
            "tests/test_total.py": "in_the_test\n",
            **logged("src/total.py:1"),
        }
    )
    repo.commit("Fix the tax")
    brief = repo.scarlog("hunt", "money as float").stdout
    assert "Money is held in a float." in brief and "-TAX = 0.2" in brief and "+TAX = 20" in brief
    assert "in_the_test" not in brief and TOKEN not in brief
    assert hunted(repo)["without_patterns"] == ["money-as-float"]
