"""The ids that rules get."""

import pytest

from scarlog.authoring.rule_ids import new_rule_id


@pytest.mark.parametrize(
    ("never", "always", "expected"),
    [
        ("store floats", "store integer cents", "store-integer-cents"),
        ("use pip", "use the `uv add` command from the root of it", "use-uv-add-command-root"),
        ("x y", "go through `src/lib/http/client.ts`, which retries", "go-through-client-ts"),
        ("push to main", "ask first", "no-push-main"),
        ("x y", "keep n <= 3 (see the table)", "keep-n-3"),
        ("浮動小数点を使う", "整数で保存する", "no-浮動小数点を使う"),
        ("!", "?", "rule"),
    ],
)
def test_an_id_is_a_few_whole_words(never, always, expected):
    assert new_rule_id(never, always, set()) == expected


def test_a_taken_id_gives_way_to_other_words_and_then_to_a_number():
    taken = set()
    for _ in range(4):
        taken.add(new_rule_id("print errors", "log errors", taken))
    assert taken == {"log-errors", "no-print-errors", "log-errors-not-print-errors", "log-errors-2"}
