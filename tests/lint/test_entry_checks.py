"""defect-fields, blast-radius and pinned-test."""

import pytest

from scarlog.matching.field_text import blast_radius_fault
from scarlog.store.pins.locate import why_missing
from scarlog.store.project import working_project
from scarlog.store.records.defects import read_defect
from scarlog.vcs.repo import open_repo
from tests.support.scratch import Scratch, entry


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (entry(), []),
        (
            entry(
                severity="high",
                where="[a.py, b.py]",
                pinned_by='"none: no harness"',
                fix="TODO comments are skipped",
            ),
            [],
        ),
        (entry(pinned_by="\n  - none: no harness"), []),
        (entry(cause=None), [(1, "the field `cause` is missing")]),
        (entry(cause=""), [(5, "the field `cause` is empty")]),
        (entry(where="[]"), [(2, "the field `where` is empty")]),
        (entry(fix="'TBD: later'"), [(6, "the field `fix` is a placeholder: `TBD: later`")]),
        (entry(pinned_by="none"), [(7, "the field `pinned_by` says none, and does not say why")]),
        (
            entry(pinned_by="'none: TODO'"),
            [(7, "the field `pinned_by` says none, and does not say why")],
        ),
        (entry(mechanism=None, mechansim="a"), [(7, "`mechansim` is not a field")]),
        (entry(tag="a"), [(8, "`tag` is not a field")]),
        (entry(fix="{a: b}"), [(6, "`fix` must be one piece of text")]),
    ],
)
def test_fields(text, expected):
    faults = []
    read_defect("a.yaml", text, faults)
    assert [(fault.line, fault.message) for fault in faults] == expected


def test_an_empty_file_lacks_all_seven_fields_and_an_id_has_one_entry(repo):
    repo.write({"defects/a.yaml": "", "defects/b.yaml": entry(), "src/b.defect.yml": entry()})
    assert repo.found() == ["defect-fields defects/a.yaml:1"] * 7 + [
        "defect-fields src/b.defect.yml:1"
    ]


@pytest.mark.parametrize(
    "text",
    [
        "17 of 36 invoices",
        "0",
        "one customer",
        "about 3% of uploads",
        "no users: caught in review",
        "none",
        "2000 rows",
        "since v2.1, 40 orders",
        "in 2000 orders",
        "unmeasured: the logs had rotated",
        "Unmeasured - no logs",
        "三件の請求書",
        "1.5k rows",
    ],
)
def test_a_count_or_a_reason(text):
    assert blast_radius_fault(text) is None


@pytest.mark.parametrize(
    "text",
    [
        "affects some customers",
        "many",
        "all users",
        "unmeasured",
        "unmeasured: TODO",
        "unknown",
        "no one knows",
        "no idea",
        "some users since 2026-11-02",
        "everyone on v2.1",
        "S3 uploads, see #123",
        "HTTP 500 for some",
        "some since 2024",
        "someone",
    ],
)
def test_neither_count_nor_reason(text):
    assert blast_radius_fault(text)


SOURCES = {
    "tests/test_a.py": """
        import unittest
        from base import Shared
        # def test_commented(): ...
        NOTE = "def test_in_a_string(): ..."
        async def test_async(): ...
        class TestA(unittest.TestCase):
            def test_method(self): ...
        class TestChild(TestA): ...
        class TestImported(Shared): ...
        """,
    "tests/test_newer.py": "def test_new[T](x: T) -> ?: ...\n",
    "web/a.test.ts": """
        describe("cart", () => {
          it('doesn\\'t add twice', () => { fetch("http://x"); });
          test.each([[1, f(2)]])("adds %i items", () => {});
          it.concurrent(`totals ${n} rows`, () => {});
          // it("is commented", () => {});
        });
        """,
    "pkg/cart/a_test.go": (
        "package cart\nfunc TestAdd(t *testing.T) {}\n// func TestGone(t *testing.T) {}\n"
    ),
    "src/lib.rs": """
        fn helper<'a>(x: &'a str) {}
        mod tests {
            #[test]
            #[should_panic]
            fn overflows() {}
            #[tokio::test(flavor = "multi_thread")]
            async fn waits() {}
            /* #[test] fn gone() {} */
        }
        """,
    "src/test/java/com/shop/CartTest.java": "class CartTest { @Test void adds() {}"
    " @Nested class Empty { @Test void isFree() {} } }",
    "src/test/kotlin/TaxTest.kt": "class TaxTest { @Test fun `rounds half up`() {} }",
    "tests/smoke.sh": "check_login\n",
    "tests/golden/a b.png": b"\x89PNG\0",
}


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    return working_project(
        open_repo(Scratch.create(tmp_path_factory.mktemp("pins") / "repo").write(SOURCES).root)
    )


@pytest.mark.parametrize(
    "pin",
    [
        "tests/test_a.py",
        "./tests/test_a.py::test_async",
        "tests\\test_a.py::test_async[a::b-1.5]",
        "tests/test_a.py:5",
        "tests/test_a.py::TestA",
        "tests/test_a.py::TestA::test_method",
        "tests/test_a.py::TestChild::test_method",
        "tests/test_a.py::TestImported::test_inherited",
        "tests.test_a.TestA.test_method",
        "tests/test_newer.py::test_new",
        "tests/test_a.py::test_async, tests/smoke.sh",
        "`tests/test_a.py::test_async`",
        "test_async",
        "web/a.test.ts::doesn't add twice",
        "web/a.test.ts > cart > adds 3 items",
        "web/a.test.ts::cart totals 9 rows",
        "web/a.test.ts::cart › adds %i items",
        'web/a.test.ts -t "adds 3 items"',
        "pkg/cart/a_test.go::TestAdd/empty",
        "./pkg/cart::TestAdd",
        "TestAdd",
        "cart.TestAdd",
        "src/lib.rs::tests::overflows",
        "tests::waits",
        "com.shop.CartTest#adds",
        "com.shop.CartTest.adds",
        "CartTest$Empty#isFree",
        "com.shop.CartTest",
        "CartTest#adds()",
        "src/test/java/com/shop/CartTest.java::adds",
        "TaxTest#rounds half up",
        "tests/smoke.sh::check_login",
        "tests/golden/a b.png",
        "tests/golden/",
    ],
)
def test_pins_that_exist(project, pin):
    assert why_missing(project, pin) is None


@pytest.mark.parametrize(
    "pin",
    [
        "tests/test_b.py",
        "tests/test_a.py::test_asyn",
        "tests/test_a.py::test_commented",
        "tests/test_a.py::test_in_a_string",
        "tests/test_a.py::TestB::test_method",
        "tests/test_a.py::TestChild::test_other",
        "tests/test_newer.py::test_ne",
        "web/a.test.ts::is commented",
        "web/a.test.ts::add twice",
        "web/a.test.ts > shop > adds 3 items",
        "pkg/cart/a_test.go::TestGone",
        "TestAddMore",
        "src/lib.rs::helper",
        "src/lib.rs::gone",
        "tests::nothing",
        "com.shop.CartTest#removes",
        "com.other.CartTest#adds",
        "tests/smoke.sh::check_log",
        "tests/golden/a b.png::x",
        "../outside.py",
        "checked by hand",
        "::",
        "`",
        "tests/test_a.py::test_async, tests/gone.sh",
    ],
)
def test_pins_that_do_not(project, pin):
    assert why_missing(project, pin)


def test_a_missing_test_is_an_error_only_for_the_change_that_causes_it(repo):
    repo.write({"defects/a.yaml": entry(pinned_by="tests/test_total.py::test_pdfs")})
    (finding,) = repo.findings()
    assert (finding["severity"], finding["line"], finding["help"]) == (
        "error",
        7,
        "did you mean `test_pdf`?",
    )
    repo.commit()
    assert repo.append("defects/a.yaml", "title: Edited\n").found() == [
        "pinned-test defects/a.yaml:7 W"
    ]
    assert repo.found("--base", "HEAD^") == ["pinned-test defects/a.yaml:7"]
    repo.write({"defects/a.yaml": entry()}).commit()
    assert repo.replace("tests/test_total.py", "test_pdf", "test_renamed").found() == [
        "pinned-test defects/a.yaml:7"
    ]
