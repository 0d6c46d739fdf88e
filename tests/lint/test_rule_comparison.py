"""What the comparison makes of two statements, before scopes and headings come into it."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from scarlog.lint.compare.candidates import PARTNERS, candidate_pairs
from scarlog.lint.compare.reading import read
from scarlog.lint.compare.verdict import compare

MONEY = (
    "Never store money as a float, always store integer cents, "
    "because rounding put 17 of 36 invoices out."
)

SAME = [
    (MONEY, "Do not use floats for money; always keep amounts in integer cents."),
    (MONEY, "Store money as integer cents, never as floats."),
    (
        MONEY,
        "Never keep money in a float, always keep it as integer cents, "
        "because 3 of 9 totals were wrong.",
    ),
    (MONEY, "Never store money as a float, always use the Decimal type, because floats round."),
    (MONEY, "Money must be stored as integer cents and not as floating point numbers."),
    (
        MONEY,
        "Never use floats to store money amounts, always use integer cents for storage, "
        "because of rounding.",
    ),
    (MONEY, "Never represent money with floats, always represent it as integer cents."),
    (
        "Never run migrations by hand, always use the script.",
        "Migrations must go through the script, never manually.",
    ),
    (
        "Never force-push to main, always open a pull request.",
        "Don't force push to main; open a PR instead.",
    ),
    ("Never push directly to main.", "Don't push to the main branch."),
    ("Never commit secrets to the repository.", "Do not commit credentials."),
    ("Always run the tests before committing.", "Never commit without running the tests."),
    ("Always run the tests before you commit.", "Run the test suite before every commit."),
    ("Prefer pathlib over os.path.", "Use `pathlib` instead of `os.path`."),
    ("Never edit generated files by hand.", "Generated files must not be edited manually."),
    (
        "Never use print for logging, always use the logger.",
        "Don't log with print; use the logger instead.",
    ),
    ("Never log card numbers.", "Do not write a card number to the logs."),
    ("Requests time out after 60 seconds.", "Requests time out after 1 minute."),
    ("Don't forget to update the changelog.", "Always update the changelog."),
    (
        "Never build SQL by string concatenation.",
        "Reviews are slow. Do not build SQL with string concatenation. Ask.",
    ),
    ("禁止在日志中记录用户密码。", "不要把用户密码记录到日志里。"),
    ("提交前必须运行全部测试。", "提交代码前务必运行全部测试"),
    ("パスワードをログに出力しないこと。", "ログにパスワードを出力してはいけません。"),
    ("コミットの前に必ずテストを実行する。", "コミット前にテストを実行してください。"),
]
CERTAIN = [
    ("The warning budget is 40.", "The warning budget is 55.", "number"),
    ("Keep the warning budget at 40.", "The warning budget is 55.", "number"),
    ("Lines are at most 100 characters.", "Lines are at most 120 chars.", "number"),
    ("Coverage must stay above 80%.", "Coverage must stay above 90%.", "number"),
    (
        "Set `max_connections = 20` in the pool.",
        "Set `max_connections = 50` in the pool.",
        "number",
    ),
    (
        "Never retry forever, always stop after 3 tries.",
        "Never retry forever, always stop after five tries.",
        "number",
    ),
    (
        "Never exceed 40 warnings, always fix one.",
        "Never exceed 55 warnings, always fix one.",
        "number",
    ),
    ("Uploads are limited to 25 MB.", "Uploads are limited to 1 GB.", "number"),
    ("Use Node 20.", "Use Node 22.", "number"),
    ("Never tabs, always spaces.", "Never spaces, always tabs.", "polarity"),
    (
        "Never indent with tabs, always indent with spaces.",
        "Never indent with spaces, always use tabs.",
        "polarity",
    ),
    ("Always use semicolons.", "Never use semicolons.", "polarity"),
    ("Always squash commits before merging.", "Never squash commits before merging.", "polarity"),
    ("Never merge without a review.", "Always merge without a review.", "polarity"),
    (MONEY, "Always store money as a float.", "polarity"),
    (MONEY, "Never store money as integer cents, always store a float.", "polarity"),
    ("Use npm, not yarn.", "Use yarn instead of npm.", "polarity"),
    ("Always use `git push --force` here.", "Never use `git push --force` here.", "polarity"),
    ("Functions must have docstrings.", "Functions must not have docstrings.", "polarity"),
    ("函数不得超过40行。", "函数不得超过55行。", "number"),
    ("必须使用制表符缩进。", "禁止使用制表符缩进。", "polarity"),
    ("警告の上限は40件です。", "警告の上限は55件です。", "number"),
    ("インデントには必ずタブを使う。", "インデントにタブを使わないこと。", "polarity"),
]
LIKELY = [
    ("Keep functions under 40 lines.", "Keep functions short, under 60 lines.", "number"),
    ("Coverage must stay above 80%.", "Coverage of new code must stay above 90%.", "number"),
    ("Python 3.10+ with type hints.", "Needs Python 3.12+ and uv.", "number"),
    (
        "Mock the database in unit tests.",
        "Never mock the database in unit tests or fixtures.",
        "polarity",
    ),
]
UNRELATED = [
    ("Run `make lint` before you push.", "Run `make test` before you push."),
    ("Keep functions under 40 lines.", "Keep files under 400 lines."),
    ("Functions under 40 lines", "Files under 400 lines"),
    ("A class has at most 200 lines of code.", "A file has at most 400 lines of code."),
    ("Test coverage: 24 unit tests (95% coverage)", "Test coverage: 638 unit tests (98% coverage)"),
    ("Test coverage: 20 tests (version parsing)", "Test coverage: 7 tests (version formatting)"),
    ("Never add new Rust dependencies.", "Never add new Perl dependencies."),
    ("Never log API keys.", "Never commit API keys."),
    ("Never import from ui into core.", "Never import from core into ui."),
    ("Always rebase before merging.", "Always merge before rebasing."),
    ("Indent Python with 4 spaces.", "Indent YAML with 2 spaces."),
    ("Use tabs in Makefiles, not spaces.", "Use spaces in Python, not tabs."),
    ("Passwords have at least 12 characters.", "Passwords have at most 64 characters."),
    ("The connect timeout is 5 seconds.", "The read timeout is 30 seconds."),
    ("The timeout is 5 seconds (laptops).", "The timeout is 30 seconds (CI)."),
    ("Never use mocks except in unit tests.", "Always use mocks in payment flows."),
    ("Use plan A for imports.", "Use plan B for imports."),
    (MONEY, "Never store weight as a float, always store integer grams."),
    ("Keep the batch size <= 40.", "Keep the batch size >= 40."),
    ("`make docs` | Build the manual as HTML", "Build the manual with `make docs`."),
    ("Never skip step 1, always do step 1.", "Never skip step 2, always do step 2."),
    ("Never call legacy_1, always call helper_1.", "Never call legacy_2, always call helper_2."),
    (
        "Never call api1 directly, always use the client.",
        "Never call api2 directly, always use the client.",
    ),
    ("Never use print, always use the logger.", "Never swallow errors, always use the logger."),
    ("Never push to main.", "Always push to a feature branch."),
    ("Use mocks in tests.", "Never use mocks in payment tests."),
    ("If the cache is warm, skip the download.", "If the cache is stale, never skip the download."),
    ("Always use Python 3.12 for scripts.", "Python 3.12.4 has a bug in sqlite."),
    ("`src/api/` - the HTTP handlers", "`src/api/` - the HTTP handlers"),
    ("前端代码必须使用两个空格缩进。", "后端代码必须使用两个空格缩进。"),
    ("禁止在日志中记录密码。", "禁止在测试中访问网络。"),
    ("パスワードをログに出力しないこと。", "パスワードをコミットしないこと。"),
]


def verdict(one, other):
    """The kind and whether it is certain, which must not depend on the order."""
    found = [compare(read(one), read(other)), compare(read(other), read(one))]
    forward, backward = (v and (v.kind, v.exact) for v in found)
    assert forward == backward
    return forward


@pytest.mark.parametrize(("one", "other"), SAME)
def test_rewordings(one, other):
    assert verdict(one, other)[0] == "same"
    assert candidate_pairs([one, other]) == {(0, 1)}


@pytest.mark.parametrize(("one", "other", "kind"), CERTAIN)
def test_certain_conflicts(one, other, kind):
    assert verdict(one, other) == (kind, True)
    assert candidate_pairs([one, other]) == {(0, 1)}


@pytest.mark.parametrize(("one", "other", "kind"), LIKELY)
def test_likely_conflicts(one, other, kind):
    assert verdict(one, other) == (kind, False)


@pytest.mark.parametrize(("one", "other"), UNRELATED)
def test_neighbours_that_are_different_rules(one, other):
    assert verdict(one, other) is None


PIECES = (
    "never always not without `a` `a b c` ` ( ) . ; , : | — "
    "40 3.1.2 1,000 python s ms 禁止 ない 分 ❌ \ue001 İ ² ٣ x"
)
texts = st.lists(st.sampled_from([*PIECES.split(), " ", " ", " "]), max_size=16).map("".join)


@settings(max_examples=300)
@given(texts, texts)
def test_any_text_is_read_and_never_contradicts_itself(one, other):
    compare(read(one, banned=True), read(other))
    found = compare(read(one), read(one))
    assert found is None or found.kind == "same"


THINGS = ["the logger", "raw queries", "`eval`", "global state", "mocks", "the legacy client"]
PLACES = ["", " in tests", " in the billing service", " during a migration"]


@given(st.sampled_from(THINGS), st.sampled_from(PLACES))
def test_an_order_is_like_itself_and_conflicts_with_its_opposite(thing, place):
    assert verdict(f"Never use {thing}{place}.", f"Do not use {thing}{place}.")[0] == "same"
    assert verdict(f"Never use {thing}{place}.", f"Always use {thing}{place}.") == (
        "polarity",
        True,
    )


def test_candidates_grow_linearly_even_when_every_text_is_alike():
    letters = "bcdfghjklm"
    alike = [
        f"never call the legacy q{''.join(letters[int(d)] for d in str(n))}o service"
        for n in range(1500)
    ]
    pairs = candidate_pairs([*alike, "Do not call the legacy qcbbbo service"])
    assert len(pairs) <= PARTNERS * 1501
    assert (1000, 1500) in pairs
