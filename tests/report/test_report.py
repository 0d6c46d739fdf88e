"""`report`, as Chromium shows it, and the summary for a pull request's job."""

import os
import shutil
from datetime import date, timedelta

import pytest
from markdown_it import MarkdownIt

from bench.fixtures import scale
from tests.support.scratch import ROOT, Scratch, area, entry

MARKUP = "</script><img src=x onerror=alert(1)><b id=made>{{ 7*7 }} --> & \"'"
TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"


def ago(days):
    return str(date.today() - timedelta(days))


@pytest.fixture(scope="module")
def browser():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not installed")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as driver:
        yield driver.chromium.launch(
            executable_path=program, args=["--host-resolver-rules=MAP * ~NOTFOUND"]
        )


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a repository's report offline.

    The test fails if the page logs, throws, prompts or loads anything.
    """
    page = browser.new_page(offline=True)
    trouble = []
    for event in ("console", "pageerror", "dialog"):
        page.on(event, lambda what: trouble.append(what))
    page.on(
        "request", lambda request: request.is_navigation_request() or trouble.append(request.url)
    )

    def visit(repo, *args):
        repo.scarlog("report", "--out", tmp_path / "report.html", *args)
        page.goto((tmp_path / "report.html").as_uri())
        return page

    yield visit
    page.close()
    assert trouble == []


def overflows(page):
    page.set_viewport_size({"width": 360, "height": 800})
    return page.evaluate("document.documentElement.scrollWidth") > 360


def test_no_entries(opened, empty):
    page = opened(empty, "--usage")
    assert "No defect is logged yet" in page.inner_text("body") and not overflows(page)


@pytest.mark.parametrize("times", [1, 10])
def test_hundreds_and_thousands_of_entries(opened, tmp_path, times):
    scale(tmp_path / "large", times)
    page = opened(Scratch(tmp_path / "large"))
    assert page.locator("#entries details").count() == 546 * times
    shown = page.locator("#entries details:not([hidden])")
    assert shown.count() == 15
    page.click("#entries button")
    assert shown.count() == 60
    page.fill("#entries input", "-D545.yaml")
    assert shown.count() == 1 and "-d545.yaml" in shown.inner_text()
    assert not overflows(page)


def test_markup_stays_text_and_credentials_stay_out(opened, repo):
    fields = (
        "title",
        "found_by",
        "where",
        "blast_radius",
        "cause",
        "fix",
        "pinned_by",
        "trigger",
        "tags",
    )
    repo.write(
        {"defects/<i>.yaml": entry(**dict.fromkeys(fields, f"|-\n  {MARKUP} {TOKEN} {'w' * 300}"))}
    )
    rule = {
        "id": "<b id=made>",
        "never": MARKUP,
        "case": MARKUP,
        "defects": ["<i>"],
        "enforce": [{"content": "<b>"}],
    }
    repo.write({"rules/a.yaml": area(rule), "defects/broken.yaml": "a: ["})
    page = opened(repo, "--transcripts", ROOT / "tests/data/transcripts", "--since", "all")
    assert page.locator("img, #made").count() == 0 and page.locator("script").count() == 1
    assert page.text_content("#entries").count(MARKUP) == len(fields)
    assert TOKEN not in page.content()
    assert "defects/broken.yaml" in page.inner_text(".gaps") and "6.1k" in page.inner_text("#usage")
    assert not overflows(page)


def test_before_and_after_a_rule(opened, repo):
    for name, days in {"a": 89, "b": 70, "c": 60, "d": 3}.items():
        repo.write({f"defects/{name}.yaml": entry(date=ago(days), title=f"bug {name}")})
    repo.write(
        {
            "defects/e.yaml": entry(
                date=ago(60), mechanism="other", broke="money-in-cents", where="src/e.py"
            )
        }
    )
    repo.write({"rules/a.yaml": area({"defects": ["a"]}), "CLAUDE.md": "x" * 1999 + "\n"})
    repo.commit("Log", env={"GIT_AUTHOR_DATE": f"{ago(60)}T12:00:00"})
    page = opened(repo)
    sides = page.locator("#effects .items .effect > span").all_inner_texts()
    assert sides == ["money-in-cents", "2 (2.0/month)", "3 (1.5/month)"]
    assert "money-in-cents did not stop 1 defect" in page.inner_text("#agenda")
    assert page.locator("#files .rows > b").all_inner_texts() == ["4", "1"]
    assert "2,000 of 40,000 bytes" in page.inner_text("#launch")
    assert "broken 3 times" in page.inner_text("#rules") and page.locator("#usage").count() == 0
    page.click("#mechanisms a")
    assert page.inner_text("#entries output") == "4 found"


@pytest.mark.parametrize("day", ["1926-01-01", "2999-12-31"])
def test_a_mistyped_year_leaves_the_page_small(repo, day):
    repo.write({"defects/a.yaml": entry(date=day), "defects/9999-99-99-b.yaml": entry()})
    repo.scarlog("report", "--out", "r.html", cwd="src")
    assert day in repo.read("src/r.html") and len(repo.read("src/r.html")) < 40_000


def test_a_file_that_is_no_web_page_is_not_overwritten(repo):
    assert "not a web page" in repo.scarlog("report", "--out", "src/total.py", code=2).stderr
    assert repo.read("src/total.py") == "TAX = 20\n"


def test_a_dash_is_standard_output(repo, tmp_path):
    before = repo.files()
    repo.scarlog("report", "--out", tmp_path / "page.html")
    assert repo.scarlog("report", "--out", "-").stdout == (tmp_path / "page.html").read_text()
    assert "name a file" in repo.scarlog("report", "--out", "-", "--format", "json", code=2).stderr
    assert repo.files() == before


def test_check_adds_a_summary_to_the_job(adopted, tmp_path):
    summary = tmp_path / "summary.md"
    summary.write_text("earlier")
    adopted.git("switch", "-c", "work")
    title = f"a | b <img src=x> [c](d) *e* {TOKEN}"
    adopted.write(
        {"defects/a.yaml": entry(title=title, blast_radius="some"), "rules/a.yaml": area()}
    )
    adopted.scarlog("render")
    adopted.commit("Work", "--no-verify")
    env = {"GITHUB_STEP_SUMMARY": str(summary)}
    adopted.scarlog("check", env=env, code=1)
    assert summary.read_text() == "earlier"
    adopted.scarlog("check", "--base", "main", env=env, code=1)
    html = MarkdownIt().enable("table").render(summary.read_text())
    assert html.startswith("<p>earlier</p>\n<h3>scarlog: failed, with 2 errors and 0 warnings")
    assert "<td>error: secret</td>" in html and TOKEN not in html
    assert "<td>a | b &lt;img src=x&gt; [c](d) *e* " in html and "<td>defects/a.yaml:4</td>" in html
    assert "<td>Never store money as a float" in html and "with this change" in html
    unwritable = {"GITHUB_STEP_SUMMARY": os.path.join(summary, "below-a-file")}
    assert "summary" in adopted.scarlog("check", "--base", "HEAD~0", env=unwritable, code=1).stderr
