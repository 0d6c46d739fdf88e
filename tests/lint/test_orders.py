import pytest

from scarlog.lint.orders import is_order, plain_words


@pytest.mark.parametrize("mark", ["!", "(", ".", " -"])
def test_a_long_run_of_punctuation_is_cut_short_before_it_is_searched(mark):
    text = f"Stop{mark * 100_000} never push to main"
    assert len(plain_words(text)) < 50
    assert is_order(text)
