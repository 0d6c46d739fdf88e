"""`prove` on the real `go test`."""

from tests.support.runners import GO_AFTER, GO_BEFORE, assert_verdicts, needs

pytestmark = needs("go")


def test_each_verdict_with_no_setting(empty):
    expected = {
        "shop/calc_test.go::TestAddTwo": "proven: got -1",
        "TestPanics": "proven: panic",
        "shop/calc_test.go::TestTable/plus (2)": "proven: got -1",
        "shop/calc_test.go::TestMethod": "proven",
        "shop/calc_test.go::TestAdd": "passes-without-fix",
        "shop/calc_test.go::TestTable/plus_zero": "passes-without-fix",
        "shop/calc_test.go::TestWrong": "fails-with-fix",
        "shop/calc_test.go::TestSkipped": "inconclusive: skipped",
        "shop/calc_test.go::TestTable/absent": "inconclusive: no test was collected",
        "shop/calc_test.go::TestExits": "inconclusive: without the fix",
    }
    assert_verdicts(empty, GO_BEFORE, GO_AFTER, expected, "shop/calc.go")


def test_a_test_that_needs_a_new_function_proves_nothing(empty):
    after = {
        "shop/calc.go": GO_AFTER["shop/calc.go"] + "func Plus() {}\n",
        "shop/calc_test.go": GO_AFTER["shop/calc_test.go"] + "func TestNew(*testing.T) { Plus() }",
    }
    expected = {"shop/calc_test.go::TestNew": "inconclusive: undefined: Plus"}
    assert_verdicts(empty, GO_BEFORE, after, expected, "shop/calc.go")


def test_a_name_that_two_packages_have_is_not_guessed(empty):
    after = {**GO_AFTER, "shop/tax/tax_test.go": "package tax\nfunc TestAddTwo() {}\n"}
    expected = {"TestAddTwo": "inconclusive: is in both"}
    assert_verdicts(empty, GO_BEFORE, after, expected, "shop/calc.go")
