"""`prove` on the real `cargo test`."""

import json

import pytest

from tests.support.runners import CARGO_TOML, RUSTUP, assert_verdicts, needs

pytestmark = needs("cargo")

BUG = "pub fn add(a: i32, b: i32) -> i32 { a - b }\n"
FIX = BUG.replace("a - b", "a + b")
INLINE = """
#[cfg(test)]
mod tests {
    use super::*;
    #[test] fn adds() { assert_eq!(add(1, 0), 1); }
    #[test] fn adds_two() { assert_eq!(add(1, 2), 3); }
    #[test] #[should_panic] fn overflows() { add(i32::MAX, 1); }
    #[test] #[ignore] fn skipped() {}
    #[test] fn wrong() { panic!("{}", "}") }
}
"""
OUTSIDE = "#[test] fn adds_two() { assert_eq!(shop::calc::add(1, 2), 3); }\n"
BEFORE = {
    "Cargo.toml": CARGO_TOML,
    "src/lib.rs": "#![deny(warnings)]\npub mod calc;\n",
    "src/calc.rs": BUG,
}


@pytest.fixture
def crate(empty):
    empty.env |= RUSTUP
    return empty


def test_each_verdict_for_tests_inside_the_fixed_file(crate):
    expected = {
        "src/calc.rs::tests::adds_two": "proven: left == right",
        "calc::tests::overflows": "proven",
        "src/calc.rs::adds": "passes-without-fix",
        "src/calc.rs::wrong": "fails-with-fix",
        "src/calc.rs::skipped": "inconclusive: skipped",
        "src/calc.rs::absent": "inconclusive: no test was collected",
    }
    assert_verdicts(crate, BEFORE, {"src/calc.rs": FIX + INLINE}, expected, "src/calc.rs")


def test_a_change_to_the_inline_test_alone_is_no_fix(crate):
    before = {**BEFORE, "src/calc.rs": FIX + INLINE.replace("(1, 2), 3", "(1, 2), 4")}
    expected = {"src/calc.rs::adds_two": "passes-without-fix"}
    assert_verdicts(crate, before, {"src/calc.rs": FIX + INLINE}, expected, "src/calc.rs")


def test_a_neighbour_that_needs_a_new_function_spoils_only_its_own_proof(crate):
    tests = INLINE.replace("use super::*;", "use super::*;\n#[test] fn new() { plus() }")
    expected = {
        "src/calc.rs::adds_two": "proven",
        "src/calc.rs::new": "inconclusive: cannot find function `plus`",
    }
    after = {"src/calc.rs": FIX + "pub fn plus() {}\n" + tests}
    assert_verdicts(crate, BEFORE, after, expected, "src/calc.rs")


def test_a_workspace_whose_tests_have_files_of_their_own(crate, tmp_path):
    crate.env["CARGO_TARGET_DIR"] = str(tmp_path / "users-builds")
    before = {f"shop/{path}": text for path, text in BEFORE.items()}
    before["Cargo.toml"] = '[workspace]\nmembers = ["shop"]\nresolver = "2"\n'
    after = {
        "shop/src/calc.rs": FIX + "#[cfg(test)]\nmod checks;\n",
        "shop/src/calc/checks.rs": OUTSIDE.replace("shop::calc", "super"),
        "shop/tests/api.rs": OUTSIDE,
        "shop/tests/other.rs": "#[test] fn adds_two() {}\n",
    }
    expected = {
        "shop/src/calc/checks.rs::adds_two": "proven",
        "shop/tests/api.rs": "proven",
        "shop/tests/other.rs::adds_two": "passes-without-fix",
    }
    assert_verdicts(crate, before, after, expected, "shop/src/calc.rs")
    assert not (tmp_path / "users-builds").exists()


@pytest.mark.parametrize("command", ["cargo test {name}", "cargo test --quiet {name}"])
def test_another_targets_empty_totals_do_not_spoil_a_proof(crate, command):
    after = {
        "src/calc.rs": FIX,
        "tests/api.rs": OUTSIDE,
        "lint/scarlog.yaml": json.dumps({"prove": {"command": command}}),
    }
    expected = {
        "tests/api.rs::adds_two": "proven",
        "tests/api.rs::absent": "inconclusive: no test was collected",
    }
    assert_verdicts(crate, BEFORE, after, expected, "src/calc.rs")
