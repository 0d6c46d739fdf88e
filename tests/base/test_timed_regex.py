"""Timing the regexes that users write."""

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
