"""Each behaviour of the hooks, judged by what the real client sends to the model."""

import json

import pytest

from tests.client.mock_api import text, tool
from tests.support.hook_events import FLOATS, NO_FORCE, RULES, log, noise, token
from tests.support.scratch import ROOT, SENTENCE, Scratch, area, entry

FORCE = "touch ran && git push --force"


def bash(command):
    return tool("Bash", command=command)


def subagent(prompt, **fields):
    fields = {"subagent_type": "general-purpose", "run_in_background": False, **fields}
    return tool("Agent", description="Help", prompt=prompt, **fields)


def with_rules(client):
    client.repo.write(RULES).scarlog("render")
    client.repo.commit("Add rules")
    return client


def test_enforce_stops_commands_content_and_edits(client):
    repo = with_rules(client).repo
    results = client.run(
        bash(FORCE),
        bash("A=1 sh -c 'git push --force'"),
        tool("Write", file_path=client.path("src/new.py"), content="x = float(price)\n"),
        tool("Write", file_path=client.path("vendor/lib.py"), content="x = 1\n"),
        tool("Read", file_path=client.path("src/total.py")),
        tool(
            "Edit",
            file_path=client.path("src/total.py"),
            old_string="20",
            new_string="float(amount)",
        ),
        tool("Write", file_path=client.path("src/good.py"), content="x = cents(price)\n"),
    ).results()
    assert all("because commits were lost" in result for result in results[:2])
    assert SENTENCE in results[2] and "updates erase it" in results[3] and SENTENCE in results[5]
    assert repo.git("status", "--porcelain").stdout == "?? src/good.py\n"
    assert [record["subject"] for record in log(repo)].count("no-force-push") == 2


def test_a_warning_reaches_the_model_and_the_call_runs(client):
    client.repo.write(
        {
            "rules/work.yaml": area(
                {**NO_FORCE, "enforce": [{"command": "^touch", "action": "warn"}]}
            )
        }
    )
    assert "breaks the rule `no-force-push`" in client.run(bash("touch ran")).sent()
    assert (client.repo / "ran").exists()


def test_no_objection_leaves_the_permission_check_in_place(client):
    client.repo.write(
        {".claude/settings.local.json": '{"permissions": {"defaultMode": "default"}}'}
    )
    result = client.run(bash('python3 -c \'open("ran", "w")\''), allowed="Read")
    assert not (client.repo / "ran").exists() and "scarlog" not in result.results()[0]


def test_a_rule_edit_takes_effect_within_the_conversation(client):
    client.repo.write({"draft": area({**NO_FORCE, "enforce": [{"command": "^uname"}]})})
    first, _, second = client.run(
        bash("uname"), bash("mv draft rules/work.yaml"), bash("uname")
    ).results()
    assert "Linux" in first and "commits were lost" in second


def test_fresh_clone_and_worktree(client, tmp_path):
    repo = with_rules(client).repo
    repo.git("worktree", "add", "-q", tmp_path / "tree")
    assert "commits were lost" in client.run(bash(FORCE), cwd=tmp_path / "tree").results()[0]
    repo.git("clone", "-q", ".", tmp_path / "clone")
    folder = repo.git("config", "scarlog.executable").stdout.rpartition("/")[0]
    result = client.run(
        bash(FORCE), cwd=tmp_path / "clone", env={"PATH": f"{folder}:/usr/bin:/bin"}
    )
    assert "commits were lost" in result.results()[0]


def test_sub_folder_launch_needs_local_hooks_as_doctor_says(client):
    repo = with_rules(client).repo
    assert "commits were lost" in client.run(bash("cd src"), bash(FORCE)).results()[1]
    assert "commits were lost" not in client.run(bash(FORCE), cwd="src").results()[0]
    assert "sub-folder" in repo.scarlog("doctor", cwd="src", code=1).stdout
    repo.scarlog("hooks", "install", "--local")
    repo.scarlog("doctor", cwd="src")
    assert "commits were lost" in client.run(bash(FORCE), cwd="src").results()[0]
    before = len(log(repo))
    client.run(bash(FORCE))
    assert len(log(repo)) == before + 1  # in both settings files, and run once


@pytest.mark.parametrize("where", [".", "../tree"])
def test_local_hooks_run_in_a_worktree_as_doctor_says(client, tmp_path, where):
    repo = with_rules(client).repo
    repo.git("rm", ".claude/settings.json")
    repo.commit()
    repo.git("worktree", "add", "-q", tmp_path / "tree")
    repo.scarlog("hooks", "install", "--local", cwd=where)
    assert "commits were lost" in client.run(bash(FORCE), cwd=tmp_path / "tree").results()[0]
    repo.scarlog("doctor", cwd=tmp_path / "tree")


def test_missing_scarlog_tells_the_person_once(client, tmp_path):
    with_rules(client).repo.git("clone", "-q", ".", tmp_path / "clone")
    client.run(bash("touch one"), bash("touch two"), cwd=tmp_path / "clone")
    assert Scratch(tmp_path / "clone").git("status", "--porcelain").stdout == "?? one\n?? two\n"
    records = [json.loads(line) for line in client.transcripts().splitlines()]
    told = [r for r in records if r.get("attachment", {}).get("type") == "hook_system_message"]
    assert len(told) == 1 and "not installed" in json.dumps(told)


def test_damaged_launcher_and_state_block_nothing(client):
    repo = with_rules(client).repo.write({".git/scarlog/state.db": b"junk" * 999})
    results = client.run(bash("echo fine"), bash(FORCE)).results()
    assert (
        "fine" in results[0]
        and "commits were lost" in results[1]
        and "was damaged" in client.transcripts()
    )
    repo.write({"hooks/run": "<<<<<<< HEAD\n(\n"})
    assert "fine" in client.run(bash("echo fine")).results()[0]


def test_the_switch_and_uninstall(client):
    repo = with_rules(client).repo
    assert "scarlog" not in client.run(bash(FORCE), env={"SCARLOG_HOOKS": "off"}).results()[0]
    repo.scarlog("hooks", "uninstall")
    assert "scarlog" not in client.run(bash(FORCE)).results()[0]


def test_a_slow_regex_lets_the_call_through(client):
    client.repo.write({"rules/work.yaml": area({**NO_FORCE, "enforce": [{"command": "(a+)+$"}]})})
    assert "aaaa!" in client.run(bash(f"expr {'a' * 60}!")).results()[0]
    assert "takes too long" in client.transcripts()


def test_secret_guard(client):
    repo = client.repo.write(
        {".env": "PIN=hunter-two\n", ".env.example": "PIN=fill-in\n", "app.log": f"t={token()}\n"}
    )
    result = client.run(
        tool("Read", file_path=client.path(".env")),
        bash("cat .env"),
        tool("Read", file_path=client.path(".env.example")),
        tool("Read", file_path=client.path("app.log")),
        bash("grep t= app.log"),
    )
    results = result.results()
    assert all("credential file" in each for each in results[:2]) and "fill-in" in results[2]
    assert all("t=[REDACTED GitHub token]" in each for each in results[3:])
    for value in ("hunter-two", token()):
        assert value not in result.sent() and value not in client.transcripts()
    result = client.run(tool("Write", file_path=client.path("a.py"), content=f"T = '{token()}'"))
    assert "would write a credential" in result.results()[0] and not (repo / "a.py").exists()
    assert "Do not use, repeat or store it" in client.run(bash("cat app.log; exit 1")).sent()


def test_secret_values_are_masked_however_they_are_printed(client):
    in_file, in_variable = noise(20), noise(24)
    client.repo.write({"web/.env": f"MAILER={in_file}\nPORT=3000\n"})
    result = client.run(
        bash("grep -rh MAILER web"),
        bash("cut -d= -f1 web/.env"),
        bash("copy=$DEPLOY_TOKEN; echo $copy"),
        tool("Grep", pattern="MAILER", path="web", output_mode="content"),
        env={"DEPLOY_TOKEN": in_variable},
        allowed="Bash,Grep",
    )
    found, names, copy, searched = result.results()
    assert "MAILER=[REDACTED MAILER]" in found and "MAILER=[REDACTED MAILER]" in searched
    assert "PORT" in names and "[REDACTED DEPLOY_TOKEN]" in copy
    for value in (in_file, in_variable):
        assert value not in result.sent() and value not in client.transcripts()


def test_a_secret_value_from_a_failing_command_is_not_sent(client):
    client.repo.write({".env": f"DB_PASSWORD={noise(20)}\n", "app.log": f"login {noise(20)}\n"})
    result = client.run(bash("cat app.log; exit 1"), bash("touch went-on"))
    assert noise(20) not in json.dumps(result.requests) and not (client.repo / "went-on").exists()
    assert "printed the value of DB_PASSWORD" in result.output


def test_a_secret_value_from_a_failing_command_of_a_subagent_is_not_sent(client):
    client.repo.write({".env": f"DB_PASSWORD={noise(20)}\n", "app.log": f"login {noise(20)}\n"})
    result = client.run(subagent("LANE"), lanes={"LANE": [[bash("cat app.log; exit 1")]]})
    assert result.bodies("LANE") and noise(20) not in json.dumps(result.requests)
    assert "blocked" in [record["action"] for record in log(client.repo)]


def test_editing_a_file_that_holds_a_credential_keeps_it(client):
    repo = client.repo.write({"a.py": f"T = '{token()}'\nN = 1\n"})
    path = client.path("a.py")
    result = client.run(
        tool("Read", file_path=path),
        tool("Edit", file_path=path, old_string="N = 1", new_string="N = 2"),
    )
    assert repo.read("a.py") == f"T = '{token()}'\nN = 2\n" and token() not in result.sent()


def test_a_prompt_with_a_credential_is_not_sent(client):
    client.repo.write({".env": "PIN=hunter-two\n"})
    for prompt in (f"use {token()}", "look at @.env"):
        result = client.run(prompt=prompt)
        assert result.requests == [] and "scarlog" in result.output and token() not in result.output


def test_the_documented_deny_rules_stop_what_a_hook_cannot(client):
    rules = (ROOT / "docs/hooks.md").read_text().split("```json\n")[1].partition("```")[0]
    client.repo.write(
        {
            ".env": "PIN=hunter-two\n",
            ".env.example": "PIN=fill-in\n",
            ".claude/settings.local.json": rules,
        }
    )
    result = client.run(
        bash("cat .env.example"), bash("cat .env"), prompt="see @.env", env={"SCARLOG_HOOKS": "off"}
    )
    assert "hunter-two" not in result.sent() and "fill-in" in result.sent()


def test_loop_guard(client):
    script = [bash("ls src")] * 5 + [bash("sed -i s/20/21/ src/total.py"), bash("ls src")]
    results = client.run(*script).results()
    assert ["looks like a loop" in result for result in results] == [False] * 4 + [
        True,
        False,
        False,
    ]


def test_a_commands_own_report_is_no_progress(client):
    results = client.run(*[bash("cp src/total.py report.txt")] * 5).results()
    assert ["looks like a loop" in result for result in results] == [False] * 4 + [True]


def test_the_gate_cannot_be_skipped(client):
    head = client.repo.git("rev-parse", "HEAD").stdout
    [result] = client.run(bash("git commit --allow-empty -nm 'Fix the total'")).results()
    assert "No-Defect:" in result and client.repo.git("rev-parse", "HEAD").stdout == head


def test_a_repeated_failing_edit_is_noticed(client):
    path = client.path("src/total.py")
    result = client.run(
        tool("Read", file_path=path),
        *[tool("Edit", file_path=path, old_string="no", new_string="x")] * 5,
    )
    assert "has failed 5 times" in result.sent() and "has failed" not in result.sent(-2)


def test_rendered_rules_load_for_their_paths_only(client):
    with_rules(client)
    result = client.run(
        *(tool("Read", file_path=client.path(p)) for p in ("tests/test_total.py", "src/total.py"))
    )
    assert "commits were lost" in result.sent(0)
    assert [SENTENCE in result.sent(n) for n in range(3)] == [False, False, True]


def test_tags_are_sent_once_and_again_after_compaction(client):
    with_rules(client)
    assert SENTENCE not in client.run(prompt="the moneybox").sent()
    assert client.run(prompt="about money", resume=True).sent().count(SENTENCE) == 1
    assert client.run(prompt="money again", resume=True).sent().count(SENTENCE) == 1
    client.run(text("<summary>We talked.</summary>"), prompt="/compact", resume=True)
    assert SENTENCE not in client.run(prompt="go on", resume=True).sent()
    assert client.run(prompt="money once more", resume=True).sent().count(SENTENCE) == 1


def test_what_is_loaded_is_not_injected(client):
    client.repo.write({**RULES, "rules/work.yaml": area({**NO_FORCE, "tags": ["push"]})}).scarlog(
        "render"
    )
    client.run(tool("Read", file_path=client.path("src/total.py")))
    sent = client.run(prompt="push the money", resume=True).sent()
    assert sent.count(SENTENCE) == 1 and sent.count("commits were lost") == 1


def test_triggers_ranks_and_the_cap(client):
    policy = (
        "stop: off\ntriggers:\n"
        "- {tags: [good morning], file: list.md}\n"
        "- {tags: [請求], text: TAXES, rank: normal}\n"
    )
    client.repo.write(
        {"hooks/policy.yaml": policy, "list.md": "Check the build.\n" + "More.\n" * 5000}
    )
    sent = client.run(prompt="Good morning! 請求を直す").sent()
    assert "Check the build." in sent and "the rest is in list.md" in sent and "TAXES" not in sent
    assert "TAXES" in client.run(prompt="この請求も", resume=True).sent()


def test_injection_reaches_subagents(client):
    other = area({**NO_FORCE, "tags": ["release"], "enforce": None}, paths=["tests/**"])
    client.repo.write(
        {"rules/billing.yaml": area(FLOATS, paths=["src/**"]), "rules/work.yaml": other}
    )
    script = [[tool("Write", file_path=client.path("src/a.py"), content="float(price)")]]
    result = client.run(
        subagent("HELPER: the release"), prompt="about money", lanes={"HELPER": script}
    )
    assert SENTENCE in result.sent(0, "HELPER") and "commits were lost" in result.sent(0, "HELPER")
    assert "breaks the rule" in result.sent(1, "HELPER")


def test_what_a_subagent_loaded_is_still_new_to_its_parent(client):
    script = [[tool("Read", file_path=client.path("src/total.py"))]]
    result = with_rules(client).run(subagent("HELPER"), lanes={"HELPER": script})
    assert SENTENCE in result.sent(1, "HELPER") and SENTENCE not in result.sent()
    assert SENTENCE in client.run(prompt="about money", resume=True).sent()


def test_opening_a_file_brings_up_its_defects(client):
    client.repo.write({"defects/pdf.yaml": entry()})
    result = client.run(
        *(tool("Read", file_path=client.path(p)) for p in ("tests/test_total.py", "src/total.py"))
    )
    assert ["each worked out the total" in result.sent(n) for n in (1, 2)] == [False, True]


def test_stop_checks_are_said_once(client, tmp_path):
    repo = client.repo.write({"hooks/policy.yaml": "gate_guard: off\n"})
    # The harness runs `claude -p`. Without this variable, our hook takes it for a conversation.
    launcher = repo.read("hooks/run").replace("\n", "\nunset CLAUDE_CODE_ENTRYPOINT\n", 1)
    repo.write({"hooks/run": launcher}).commit()
    repo.git("clone", "-q", "--bare", ".", tmp_path / "origin")
    repo.git("remote", "add", "-f", "origin", tmp_path / "origin")
    assert len(client.run().bodies()) == 1
    work = bash(
        "echo 1 >> src/total.py && git commit -qam 'Fix the total' --no-verify && touch notes"
    )
    result = client.run(work, text("Done."), bash("ls"), text("Done again."))
    assert len(result.bodies()) == 4
    assert all(
        result.sent().count(words) >= 1
        for words in ("1 unpushed commit", "work in notes", "no defect entry")
    )
    assert len(client.run(resume=True).bodies()) == 1


def test_stop_checks_leave_the_answer_of_a_script_alone(client):
    client.repo.write({"hooks/policy.yaml": "stop: on\n"}).commit()
    result = client.run(bash("touch notes"), text("The answer."), text("Another answer."))
    assert len(result.bodies()) == 2
    assert "told" in [record["action"] for record in log(client.repo)]


def test_routing(client):
    def model(**fields):
        return client.run(subagent("HELPER", **fields), lanes={"HELPER": []}).bodies("HELPER")[0][
            "model"
        ]

    definition = "---\nname: {}\ndescription: Reviews\n{}---\nReview.\n"
    client.repo.write({".claude/agents/a.md": definition.format("chosen", "model: sonnet\n")})
    client.repo.write({".claude/agents/b.md": definition.format("open", "")})
    assert "haiku" not in model() and "effort task" not in client.run(prompt="fix a typo").sent()
    client.repo.append("hooks/policy.yaml", "routing: {enabled: true, model: haiku}\n")
    assert "haiku" in model() and "haiku" in model(subagent_type="open")
    assert "sonnet" in model(subagent_type="chosen") and "opus" in model(model="opus")
    assert "low effort task" in client.run(prompt="fix a typo").sent()
