"""Our readers against what the Claude Code client was observed to do."""

import json

import pytest

from scarlog.matching.globs import Globs, PathIndex
from scarlog.store.instructions.frontmatter import read_frontmatter
from tests.support.scratch import ROOT


def rows(name):
    _header, *lines = (ROOT / "tests/data" / name).read_text("utf-8").splitlines()
    return [line.split("\t") for line in lines]


GLOBS = rows("glob-cases.tsv")


def test_matcher_agrees_with_every_observed_row():
    def when(pattern, path):
        globs = Globs([pattern])
        if globs.unscoped:
            return "session_start"
        return "on_read" if globs.matches(path) else "-"

    assert len(GLOBS) == 2117
    assert [row for row in GLOBS if when(row[0], row[1]) != row[3]] == []


def test_index_selects_what_the_matcher_matches():
    paths = sorted({row[1] for row in GLOBS})
    for pattern in {row[0] for row in GLOBS}:
        expected = {
            path.lower() for other, path, loaded, _ in GLOBS if other == pattern and loaded == "yes"
        }
        assert set(PathIndex(paths).select(Globs([pattern]))) == expected, pattern


def when_loaded(globs):
    if globs.unscoped:
        return "always (session start)"
    for path in ("other.txt", "src/a.py"):
        if globs.matches(path):
            return f"on reading {path}"
    return "not loaded"


@pytest.mark.parametrize(("case", "head", "loaded"), rows("frontmatter-cases.tsv"))
def test_frontmatter_loads_as_observed(case, head, loaded):
    text = json.loads(head).removeprefix("\ufeff").replace("\r\n", "\n") + "A rule.\n"
    frontmatter = read_frontmatter(text)
    globs = Globs([value.text for value in frontmatter.paths])
    assert when_loaded(globs) == loaded
    silently_wrong = loaded.startswith("always") or (
        loaded == "not loaded" and not case.startswith("negate")
    )
    assert (frontmatter.fault is not None) == silently_wrong


@pytest.mark.parametrize(
    "pattern", ["*a" * 40 + "b", "**/" * 60 + "b", "{a,b}" * 40, "{" * 2000, "[z-a]", "[]", "\\"]
)
def test_awkward_patterns_end_and_match_nothing(pattern):
    assert not Globs([pattern]).matches("a/" * 30 + "a" * 200)
