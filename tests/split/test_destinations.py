"""What `split` moves where, and what it leaves."""

import json

import pytest

from tests.split.test_split import lost_lines, split

CODE = dict.fromkeys(
    ["api/routes.py", "api/auth.py", "web/page.ts", "web/menu.ts", "jobs/mail.py"], "x = 1\n"
)
ROWS = "".join(f"| `GET /item{n}` | the item with the number {n} |\n" for n in range(12))
TABLE = f"| Route | Gives |\n|---|---|\n{ROWS}"
STEPS = "".join(
    f"{n}. Fill in part {n} of the form, and check it against the list.\n" for n in range(1, 14)
)


def applied(repo, text, **files):
    repo.write({**CODE, "CLAUDE.md": f"# Shop\n\n{text}", **files}).commit_unchecked("Notes")
    before = repo.read("CLAUDE.md")
    result = split(repo, "--apply")
    assert lost_lines(repo, before) == {}
    repo.scarlog("split", "--verify", "HEAD")
    return result


def destinations(result):
    return [(row["destination"], *row["paths"]) for row in result["sections"]]


def test_reference_goes_into_a_doc_behind_a_pointer(repo):
    result = applied(repo, f"## Architecture\n\n### Endpoints\n\n{TABLE}\n## Style\n\nBe brief.\n")
    assert repo.read("CLAUDE.md").startswith(
        "# Shop\n\n## Architecture\n\nRead `agent-docs/architecture.md` when a task involves "
        "Architecture: Endpoints.\n\n## Style\n\nBe brief.\n"
    )
    assert f"### Endpoints\n\n{TABLE}" in repo.read("agent-docs/architecture.md")
    assert destinations(result) == [("agent-docs/architecture.md",)]
    assert "Nothing to move" in repo.scarlog("split").stdout


def test_a_procedure_becomes_a_skill_that_render_leaves_alone(adopted):
    applied(adopted, f"## Adding a route\n\n{STEPS}")
    adopted.scarlog("render")
    skill = adopted.read(".claude/skills/adding-a-route/SKILL.md")
    assert skill.startswith("---\nname: adding-a-route\ndescription: ") and STEPS in skill
    assert "Follow `.claude/skills/adding-a-route/SKILL.md` when" in adopted.read("CLAUDE.md")
    assert adopted.found() == []


@pytest.mark.parametrize(
    ("extra", "files"), [("Echo $ARGUMENTS.\n", {}), ("", {".gitignore": ".claude/skills/\n"})]
)
def test_a_procedure_that_cannot_be_a_skill_becomes_a_doc(repo, extra, files):
    result = applied(repo, f"## Adding a route\n\n{STEPS}\n{extra}", **files)
    assert destinations(result) == [("agent-docs/adding-a-route.md",)]


def test_a_name_that_is_taken_is_not_written_over(repo):
    applied(repo, f"## Endpoints\n\n{TABLE}", **{"agent-docs/endpoints.md": "Ours.\n"})
    assert repo.read("agent-docs/endpoints.md") == "Ours.\n"
    assert TABLE in repo.read("agent-docs/endpoints-2.md")


@pytest.mark.parametrize(
    "order",
    [
        "Never log a card number.",
        "Always run the tests before you commit.",
        "Use the shared client for each request.",
        "Keine Kartennummern in das Protokoll schreiben, unter keinen Umständen.",
        "Älä koskaan kirjoita korttinumeroita lokiin.",
        "Nunca registres números de tarjeta.",
        "Не записывайте номера карт в журнал.",
        "禁止在日志中记录卡号。",
        "カード番号をログに出力しないこと。",
        "카드 번호를 로그에 절대 남기지 마세요.",
    ],
)
def test_an_order_among_reference_stays_in_any_language(repo, order):
    applied(repo, f"## Architecture\n\n{TABLE}\n{TABLE}\n{TABLE}\n- {order}\n")
    assert order in repo.read("CLAUDE.md") and "/item3" not in repo.read("CLAUDE.md")


@pytest.mark.parametrize(
    "text",
    [
        "## Web\n\nKeep answers short.\n",
        "## Rules\n\n- Use the client in `api/auth.py` for each call.\n",
        "## Rules\n\n- Never commit a key; see `api/auth.py` and `api/routes.py`.\n",
        "## API\n\nNever deploy `api/routes.py` without approval.\n",
        "## Calls\n\nAll new code must go through `api/auth.py` and `api/routes.py`.\n",
        f"## Commands\n\n{TABLE}",
        f"## Git workflow\n\n### Branches\n\n{TABLE}",
        f"## Releasing\n\n{STEPS}14. Never deploy on a Friday.\n",
        "<important if='you deploy'>\n\n## API\n\nTag `api/routes.py`.\n\n</important>\n",
        f"## Endpoints\n\n<!-- BEGIN:kit -->\n{TABLE}<!-- END:kit -->\n",
        f"## Endpoints\n\n{TABLE}\nSee [the list][1].\n\n## Links\n\n[1]: https://example.com\n",
        f"## Endpoints\n\n{TABLE}\nSee [style](#style).\n\n## Style\n\nBe brief.\n",
    ],
)
def test_what_may_hold_for_any_task_or_would_break_stays(repo, text):
    assert applied(repo, text)["sections"] == []


def test_a_bullet_moves_with_its_heading_and_its_tag(repo):
    bullet = "- In `api/`, never return a bare list.\n"
    text = f"<rules>\n\n## Gotchas\n\n- The VPN drops at noon.\n{bullet}\n</rules>\n"
    assert destinations(applied(repo, text)) == [("rules/api.md", "api/**/*")]
    assert repo.read("rules/api.md") == f"<rules>\n\n## Gotchas\n\n{bullet}\n</rules>\n"
    assert repo.read("CLAUDE.md").startswith(f"# Shop\n\n{text.replace(bullet, '')}")


def test_the_rows_of_a_long_table_keep_their_head(repo):
    order = "| `DELETE /all` | never call this |\n"
    applied(repo, f"## Endpoints\n\n{TABLE}{ROWS * 6}{order}")
    assert f"| Route | Gives |\n|---|---|\n{order}" in repo.read("CLAUDE.md")
    assert TABLE in repo.read("agent-docs/endpoints.md")


def test_a_scope_covers_what_is_cited_and_what_uses_the_names(repo):
    text = "## API\n\nNever call `sendMail` in `api/routes.py`; `api/auth.py` and `api/` say why."
    result = applied(
        repo,
        f"{text} Read `docs/why.md`.\n",
        **{"jobs/mail.py": "sendMail()\n", "docs/why.md": "."},
    )
    assert destinations(result) == [("rules/api.md", "api/**/*", "docs/why.md", "jobs/mail.py")]


def test_text_that_was_committed_with_other_code_stays(repo):
    repo.write(CODE).commit("Add the code")
    text = "## API\n\nNever round in `api/routes.py`.\n"
    repo.write({"CLAUDE.md": text, "web/page.ts": "x = 2\n"}).commit("Round once")
    assert split(repo)["sections"] == []


def test_what_is_critical_in_an_area_moves_and_its_commit_rules_do_not(repo):
    text = "## Web standards\n\n`web/page.ts` and `web/menu.ts` show them.\n\n"
    text += "### Critical rules\n\n- Never use `any`.\n\n### Commits\n\n- Sign each one.\n"
    applied(repo, text)
    assert "Never use `any`" in repo.read("rules/web.md")
    assert "## Web standards\n\n### Commits\n\n- Sign each one.\n" in repo.read("CLAUDE.md")


@pytest.mark.parametrize(
    ("own", "files"),
    [
        ("Be brief. See [routes](#routes).", {}),
        ('Be brief, and see "Routes" above.', {}),
        ("Be brief.", {"README.md": "[Routes](CLAUDE.md#routes)\n"}),
    ],
)
def test_a_heading_that_is_referred_to_still_leads_to_its_text(repo, own, files):
    text = f"## Routes\n\nNever round in `api/routes.py` or `api/auth.py`.\n\n## Style\n\n{own}\n"
    applied(repo, text, **files)
    assert "## Routes\n\nThis is in `rules/api.md`.\n\n## Style" in repo.read("CLAUDE.md")


def test_readers_of_agents_md_are_pointed_to_what_left_it(repo):
    text = f"# Shop\n\n## API\n\nNever round in `api/routes.py`.\n\n## Endpoints\n\n{TABLE}"
    repo.write({**CODE, "AGENTS.md": text}).adopt().scarlog("split", "AGENTS.md", "--apply")
    left = repo.read("AGENTS.md")
    assert "agent-docs/endpoints.md" in left and ".claude/rules" in left and "round" not in left


def test_an_ignored_destination_is_refused_or_left_out(repo):
    text = f"## API\n\nNever round in `api/routes.py`.\n\n## Endpoints\n\n{TABLE}"
    result = applied(repo, text, **{".gitignore": "agent-docs/\n"})
    assert destinations(result) == [("rules/api.md", "api/**/*")]
    assert "git ignores agent-docs/endpoints.md" in repo.scarlog("split", "--apply", code=2).stderr
    assert TABLE in repo.read("CLAUDE.md")


def test_what_is_unsure_is_in_the_plan_to_be_decided(repo):
    text = "## Caching\n\n" + "".join(f"- Never cache part {n} of the page.\n" for n in range(12))
    repo.write({**CODE, "CLAUDE.md": text}).scarlog("split", "--plan", "plan.yaml")
    assert "unsure: it gives orders, and shows no scope" in repo.read("plan.yaml")
    rows = "[{heading: Caching, item: Never cache part 3, paths: web/**, area: web}, "
    rows += "{heading: Caching, item: Never cache part 4, doc: caching}]"
    repo.write({"plan.yaml": f"sections: {rows}\n"}).scarlog(
        "split", "--plan", "plan.yaml", "--apply"
    )
    assert repo.read("rules/web.md") == "## Caching\n\n- Never cache part 3 of the page.\n"
    assert "part 4" in repo.read("agent-docs/caching.md") and "part 5" in repo.read("CLAUDE.md")


@pytest.mark.parametrize(
    "way", ["doc: ../x", "skill: Not_Lower", "skill: defect", "doc: a, skill: b"]
)
def test_a_bad_destination_changes_nothing(repo, way):
    plan = f"sections: [{{heading: Endpoints, {way}}}]\n"
    before = repo.write({"CLAUDE.md": f"## Endpoints\n\n{TABLE}", "plan.yaml": plan}).files()
    assert "plan.yaml:1" in repo.scarlog("split", "--plan", "plan.yaml", "--apply", code=2).stderr
    assert repo.files() == before


def test_moved_text_is_still_checked_for_stale_facts(repo):
    applied(repo, f"## Endpoints\n\n{TABLE}\nThey are in `api/routes.py`.\n")
    repo.git("mv", "api/routes.py", "api/urls.py")
    repo.scarlog("check", "--fix")
    assert "`api/urls.py`" in repo.read("agent-docs/endpoints.md")


def test_verify_accounts_for_every_line(adopted):
    lines = [
        "- Never print.",
        "- Never store money as a float, always store cents, because sums drift.",
        "- The totals of an invoice are worked out in `src/sum.py` and nowhere else.",
        "- Never push directly to main.",
        "- Do not push to the main branch.",
        "- The VPN drops at noon.",
    ]
    adopted.write({"src/CLAUDE.md": "\n".join(lines) + "\n"}).commit_unchecked("Notes")
    adopted.write({"src/CLAUDE.md": "\n".join(lines[:4]).replace("sum.py", "total.py") + "\n"})
    clauses = {"never": "print", "always": "log", "because": "output is parsed"}
    adopted.add_rule("code", "--replace=src/CLAUDE.md:1", **clauses)
    adopted.scarlog("import", "src/CLAUDE.md")
    done = adopted.scarlog("split", "--verify", "HEAD", "--format", "json", code=1)
    account = json.loads(done.stdout)
    assert [(line["line"], line["fate"]) for line in account["lines"]] == [
        (3, "edited"),
        (5, "merged"),
        (6, "lost"),
    ]
    assert account["converted"] == 2
