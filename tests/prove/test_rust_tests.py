"""Moving a Rust file's tests onto its old code, and nothing else with them."""

import pytest

from scarlog.prove.rust_tests import transplanted


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            "fn a() { 1 } #[cfg(test)] mod tests { old!(); } fn b() { 1 }",
            "fn a() { 2 } fn b() { 2 } #[cfg(test)] mod tests { new!('}'); }",
            "fn a() { 1 } #[cfg(test)] mod tests { new!('}'); } fn b() { 1 }",
        ),
        (
            "#![no_std] mod inner { fn a() { 1 } }",
            "#![no_std] mod inner { fn a() { 2 } #[tokio::test] async fn t() {} }",
            "#![no_std] mod inner { fn a() { 1 } #[tokio::test] async fn t() {} }",
        ),
        (
            "fn a() { 1 }\n/// Gone.\n#[test] fn gone() {}",
            '#[cfg(all(test, feature = "x"))] use b::{c, d}; fn a() { 2 }',
            'fn a() { 1 } #[cfg(all(test, feature = "x"))] use b::{c, d};',
        ),
        # Each of these is built outside tests too, so it may be the fix.
        ("", "#[cfg(not(test))] fn a() {} #[cfg(any(test, unix))] fn b() {}", ""),
        ("", "#[cfg(all(not(test), unix))] fn a() {} #[cfg_attr(test, derive(A))] struct B;", ""),
        ("", '// #[cfg(test)]\nconst A: &str = "#[test]"; fn a() { #[cfg(test)] b(); }', ""),
    ],
)
def test_only_what_is_built_for_tests_alone_is_moved(old, new, expected):
    assert transplanted(old, new).split() == expected.split()
