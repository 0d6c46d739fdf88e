"""One way to cut text into words, wherever words are compared."""

import pytest

from scarlog.matching.mechanism_names import shape_name
from scarlog.matching.search_terms import terms_of
from scarlog.matching.tags import phrase_of
from scarlog.matching.words import normalise, split_words, word_stem
from tests.support.scratch import entry

# Each pair differs only in a vowel sign.
PAIRS = [("দিন ভুল", "দান ভুল"), ("दिन गलत", "दान गलत"), ("கிளி", "களி")]


@pytest.mark.parametrize("cut", [shape_name, normalise, phrase_of, terms_of, split_words])
@pytest.mark.parametrize(("one", "other"), PAIRS)
def test_vowel_signs_tell_words_apart(cut, one, other):
    assert cut(one) != cut(other)


def test_mechanisms_that_differ_in_a_vowel_sign_stay_two(adopted):
    adopted.write(
        {
            "defects/day.yaml": entry(mechanism="দিন ভুল"),
            "defects/gift.yaml": entry(mechanism="দান ভুল"),
        }
    ).scarlog("render")
    index = adopted.read("defects/INDEX.md")
    assert "দিন-ভুল" in index and "দান-ভুল" in index


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Use C++ and C#, not Python 3.11.", ["Use", "C++", "and", "C#", "not", "Python", "3.11"]),
        ("snake_case", ["snake", "case"]),
        ("দিন, ভুল।", ["দিন", "ভুল"]),
        ("⚠️ careful", ["careful"]),
    ],
)
def test_words(text, expected):
    assert split_words(text) == expected


@pytest.mark.parametrize(
    "forms",
    ["cache cached caches caching", "retry retries retried", "organise organized", "log logged"],
)
def test_the_forms_of_a_word_share_a_stem(forms):
    assert len({word_stem(form) for form in forms.split()}) == 1


def test_a_stem_keeps_different_words_apart():
    assert len({word_stem(word) for word in ["status", "state", "class", "clause"]}) == 4
