"""Timing the regexes that users write."""

import re
import threading

import pytest

from scarlog.base.timed_regex import TooSlow, find_all, find_all_with_regex_package, search


def test_the_guard_works_off_the_main_thread():
    results = []

    def work():
        results.append(search("b+", "abba").span())
        with pytest.raises(TooSlow):
            search("(a|aa)+$", "a" * 80 + "!")
        results.append("stopped")

    thread = threading.Thread(target=work)
    thread.start()
    thread.join()
    assert results == [(1, 3), "stopped"]


@pytest.mark.parametrize("pattern", [r"x{e}", r"\{e}", r"x{1<=i<3}", r"x{2}", r"(?i)X\b", r"[{d]"])
def test_both_engines_find_the_same(pattern):
    """To the `regex` package, `{e}` would ask for a fuzzy match."""
    texts = ["x{e}", "y", "xx", "x{1<=i<3}", "d"]
    expected = [(index, match.span()) for index, match in find_all(pattern, texts)]
    found = find_all_with_regex_package(pattern, texts)
    assert expected and [(index, match.span()) for index, match in found] == expected


@pytest.mark.parametrize(
    ("pattern", "text", "flags"),
    [
        ("git pushx?", "git push", 0),
        ("^git pushx*", "git push", 0),
        (r"\bgit pushx{0,2}", "git push", 0),
        ("git pushx(?#a comment)?", "git push", 0),
        ("yarn add|npm install", "npm install", 0),
        ("(?i)GIT", "git", 0),
        ("GIT", "git", re.IGNORECASE),
        ("g i t", "git", re.VERBOSE),
    ],
)
def test_the_start_of_a_pattern_rules_out_only_what_cannot_match(pattern, text, flags):
    assert [index for index, _ in find_all(pattern, ["other", text], flags)] == [1]
