"""`check --fix` applies what is certain, and changes no other byte."""

import pytest

from tests.support.moving import fix, module, move
from tests.support.scratch import SENTENCE, area, entry

BUG = "defects/bug.yaml"
TEST = "def test_pdf():\n    assert invoice_total(order_with(lines=3)) == screen_total(order)\n"


@pytest.fixture
def shop(adopted):
    adopted.write({"src/billing/tax.py": module("tax"), "src/billing/fee.py": module("fee")})
    adopted.write({"tests/test_total.py": TEST}).commit_unchecked()
    return adopted


def rendered(repo, files):
    repo.write(files).scarlog("render")
    repo.commit_unchecked()
    return repo


@pytest.mark.parametrize(
    "where",
    [
        "where: PATH:5  # was src/billing/tax.py\n",
        "where: 'PATH:5'\n",
        'where: ["é ü", "./PATH:5", src/total.py]\n',
        "where:\n  # the sum\n  - PATH:5\n  - src/billing/tax.pyi\n",
        "where: >-\n  PATH:5, 7\n  (the rate)\n",
    ],
)
@pytest.mark.parametrize(
    ("newline", "encoding"), [("\n", "utf-8"), ("\r\n", "utf-8-sig"), ("\r\n", "utf-16")]
)
def test_comments_quotes_and_encoding_stay(shop, where, newline, encoding):
    def saved(path):
        text = f"# Ours\n{where.replace('PATH', path)}"
        text += entry(where=None, cause="src/billing/tax.py rounded twice")
        return text.replace("\n", newline).encode(encoding)

    shop.write({BUG: saved("src/billing/tax.py")}).commit_unchecked()
    fix(move(shop, "src/billing/tax.py", "src/levy.py"))
    assert (shop / BUG).read_bytes() == saved("src/levy.py")


def test_a_name_that_needs_quotes_gets_them(shop):
    shop.write({BUG: entry(where="[src/billing/tax.py]  # here")}).commit_unchecked()
    fix(move(shop, "src/billing/tax.py", "app/[id]/tax.py"))
    assert shop.read(BUG) == entry(where='["app/[id]/tax.py"]  # here')


@pytest.mark.parametrize(
    ("files", "pin"),
    [
        ({"tests/unit/test_sum.py": TEST}, "tests/unit/test_sum.py::test_pdf"),
        ({"tests/test_total.py": TEST.replace("pdf", "sum")}, "tests/test_total.py::test_sum"),
        (
            {"tests/test_total.py": "def test_other(): ...\n", "tests/test_pdf.py": TEST},
            "tests/test_pdf.py::test_pdf",
        ),
    ],
)
@pytest.mark.parametrize("is_committed", [False, True])
def test_a_pin_follows_its_test(shop, files, pin, is_committed):
    shop.write({BUG: entry()}).commit_unchecked()
    shop.git("rm", "-q", "tests/test_total.py")
    shop.write(files)
    if is_committed:
        shop.commit_unchecked()
    fix(shop)
    assert shop.read(BUG) == entry(pinned_by=pin)


def test_a_pin_does_not_go_to_another_test_of_its_name(shop):
    shop.write({BUG: entry(), "tests/test_print.py": "def test_pdf():\n    printer.run()\n"})
    shop.commit_unchecked()
    shop.git("rm", "-q", "tests/test_total.py")
    assert fix(shop, code=1) == []


def test_all_that_names_a_folder_follows_it(shop):
    def files(folder):
        guards = [
            {"content": "float", "except": [f"{folder}/fee.py"]},
            {"edit": [f"{folder}/*.json"]},
        ]
        rule = {"always": f"call `{folder}/tax.py`", "because": "src/billing/tax.py was wrong"}
        return {
            "rules/billing.yaml": area({**rule, "enforce": guards}, paths=[f"{folder}/**"]),
            "rules/facts.yaml": f"rate:\n  file: {folder}/rates.json  # ours\n  key: vat\n",
            "hooks/policy.yaml": f"triggers:\n  - {{tags: [tax], file: {folder}/notes.md}}\n",
            ".claude/rules/own.md": f'---\npaths:\n  - "{folder}/*.py"\n---\nPrices are cents.\n',
            "src/CLAUDE.md": (
                f"See [fees]({folder.removeprefix('src/')}/fee.py#L3) and `{folder}/`.\n\n"
                f"@{folder.removeprefix('src/')}/notes.md\n"
            ),
        }

    shop.write({"src/billing/rates.json": '{"vat": 20}', "src/billing/notes.md": "On taxes.\n"})
    rendered(shop, files("src/billing"))
    move(shop, "src/billing", "src/money").commit_unchecked()
    said = shop.scarlog("check", "--fix", "--strict").stdout
    assert {name: shop.read(name) for name in files("")} == files("src/money")
    assert "rules/billing.yaml:1: `src/billing/**` is now `src/money/**`" in said
    assert "src/money/**" in shop.read(".claude/rules/billing.md")


def test_a_glob_is_not_widened_to_a_folder_that_holds_other_files(shop):
    rendered(shop, {"rules/billing.yaml": area(paths=["src/billing/**"])})
    move(shop, "src/billing/tax.py", "tests/tax.py")
    move(shop, "src/billing/fee.py", "tests/fee.py")
    assert fix(shop, code=1) == []


def test_it_works_before_init_and_creates_nothing(repo):
    repo.write({"lib/tax.py": module("tax"), "CLAUDE.md": "Taxes are in `lib/tax.py`.\n"}).commit()
    before = move(repo, "lib/tax.py", "src/tax.py").files()
    assert fix(repo) == ["CLAUDE.md: `lib/tax.py` is now `src/tax.py`"]
    assert repo.files() == {**before, "CLAUDE.md": b"Taxes are in `src/tax.py`.\n"}


def test_the_baseline_follows_a_repair(repo):
    rules = "- Never edit `lib/tax.py` by hand\n- Never push to main\n- Never push to main\n"
    repo.write({"lib/tax.py": module("tax"), "CLAUDE.md": rules}).commit()
    fix(move(repo.adopt(), "lib/tax.py", "src/tax.py"))
    assert repo.read("CLAUDE.md").startswith("- Never edit `src/tax.py` by hand\n- Never push to m")
    assert repo.read("CLAUDE.md").count("push to main") == 1
    said = repo.scarlog("check", "--strict").stdout
    assert "covers 2 older findings" in said
    assert "--update-baseline" not in said


def test_a_hand_edit_of_the_output_is_not_overwritten(shop):
    rendered(shop, {"rules/billing.yaml": area(paths=["src/**"])})
    shop.append(".claude/rules/billing.md", "\nOur own words.\n")
    assert "edited by hand" in shop.scarlog("check", "--fix", code=1).stderr
    assert "Our own words." in shop.read(".claude/rules/billing.md")


@pytest.mark.parametrize("mode", ["--staged", "--base=main", "--commit-msg"])
def test_a_gate_fixes_nothing(shop, mode):
    assert "changes the work tree" in shop.scarlog("check", "--fix", mode, code=2).stderr


ITEM = f"- {SENTENCE}\n"
OTHER = "- Tests are in `tests/`.\n"


@pytest.mark.parametrize(
    ("before", "after"),
    [
        (ITEM + OTHER + ITEM, ITEM + OTHER),
        (ITEM + ITEM.replace("Never", "**Never**").replace(", always", ";\n  always"), ITEM),
        (f"{ITEM}\n## More\n\n{ITEM}\n## End\n", f"{ITEM}\n## More\n\n## End\n"),
        (ITEM + ITEM.replace("17 of 36", "all"), None),
        (ITEM + ITEM + "  - Also in reports.\n", None),
        (ITEM + ITEM.replace("\n", " <!-- ask first -->\n"), None),
        (f"## Backend\n\n{ITEM}\n## Frontend\n\n{ITEM}", None),
        (f"{ITEM}\nSteps:\n\n1. Look.\n2. {SENTENCE}\n", None),
    ],
)
def test_a_copy_goes_only_if_it_says_nothing_more(repo, before, after):
    fix(repo.write({"CLAUDE.md": before}), code=0 if after else 1)
    assert repo.read("CLAUDE.md") == (after or before)


@pytest.mark.parametrize(
    ("paths", "name", "is_removed"),
    [
        (None, ".claude/rules/own.md", True),
        (["src/billing/**"], ".claude/rules/own.md", False),  # the copy reaches more files
        (None, "AGENTS.md", False),  # and here more agents
    ],
)
def test_a_copy_goes_only_if_the_rule_reaches_its_readers(shop, paths, name, is_removed):
    rendered(shop, {"rules/billing.yaml": area(paths=paths), name: OTHER + ITEM})
    fix(shop, code=0 if is_removed else 1)
    assert shop.read(name) == OTHER + ITEM * (not is_removed)


@pytest.mark.parametrize(
    ("more", "is_removed"),
    [({}, True), ({"case": "another"}, False), ({"enforce": [{"content": "float"}]}, False)],
)
def test_a_yaml_copy_goes_only_if_it_adds_no_field(shop, more, is_removed):
    both = area({}, {"id": "second", **more})
    fix(shop.write({"rules/billing.yaml": both}), code=0 if is_removed else 1)
    assert shop.read("rules/billing.yaml") == (area() if is_removed else both)
