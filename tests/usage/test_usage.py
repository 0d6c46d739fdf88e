"""`usage`, on transcripts that the real client wrote and on made-up ones in the same shape."""

import itertools
import json
import os
import shlex
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.scratch import ROOT, Scratch, area

SAMPLES = ROOT / "tests/data/transcripts"
TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"
_numbers = itertools.count()


def record(kind, message, ago=0, **more):
    stamp = f"{datetime.now(UTC) - timedelta(ago):%Y-%m-%dT%H:%M:%S}.000Z"
    return {
        "type": kind,
        "uuid": f"u{next(_numbers)}",
        "timestamp": stamp,
        "message": message,
        **more,
    }


def reply(output=1, read=0, id=None, content=(), **more):
    usage = {"input_tokens": 0, "output_tokens": output, "cache_read_input_tokens": read}
    message = {
        "id": id or f"m{next(_numbers)}",
        "model": "opus",
        "usage": usage,
        "content": list(content),
    }
    return record("assistant", message, **more)


def said(text, **more):
    return record("user", {"role": "user", "content": text}, **more)


def call(tool, error=None, result=None, **given):
    name = f"t{next(_numbers)}"
    answer = {
        "type": "tool_result",
        "tool_use_id": name,
        "content": error or "ok",
        "is_error": bool(error),
    }
    use = {"type": "tool_use", "id": name, "name": tool, "input": given}
    return [reply(content=[use]), said([answer], toolUseResult=result)]


@pytest.fixture
def home(tmp_path, repo):
    """Writes transcripts where Claude Code would, under a scratch CLAUDE_CONFIG_DIR."""
    repo.env["CLAUDE_CONFIG_DIR"] = str(tmp_path / "claude")

    def write(name, records, cwd=repo.root):
        path = tmp_path / f"claude/projects/any/{name}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(
            "".join(
                json.dumps({"cwd": str(cwd), **one}, separators=(",", ":")) + "\n"
                for one in records
            )
        )
        return path

    return write


def usage(repo, *args, **options):
    return json.loads(repo.scarlog("usage", "--format", "json", *args, **options).stdout)


@pytest.mark.parametrize(
    ("sample", "compactions"), [("fail-edit-pass", 0), ("subagent", 0), ("deny-block-compact", 1)]
)
def test_the_samples_agree_with_the_clients_own_totals(tmp_path, sample, compactions):
    lines = next((SAMPLES / sample).glob("*/*.jsonl")).read_text().splitlines()
    last = [one for one in map(json.loads, lines) if one["type"] == "cost-state"][-1]
    theirs = sum(map(Counter, last["modelUsage"].values()), Counter())
    names = ("inputTokens", "outputTokens", "cacheCreationInputTokens", "cacheReadInputTokens")
    data = usage(Scratch(tmp_path), "--transcripts", SAMPLES / sample, "--since", "all")
    # The request that compacts has no message. The mock charges the same for every request.
    missing = [
        theirs[name] - ours for name, ours in zip(names, data["tokens"].values(), strict=True)
    ]
    assert missing == [compactions * tokens for tokens in (100, 50, 20, 300)]
    assert (data["compactions"], data["skipped_lines"]) == (compactions, 0)


def test_the_samples_together(repo):
    data = usage(repo, "--transcripts", SAMPLES, "--since", "all")
    assert data["tokens"] == {
        "input": 1300,
        "output": 650,
        "cache_creation": 260,
        "cache_read": 3900,
    }
    assert [row["messages"] for row in data["by_model"]] == [11, 2]
    assert [row["messages"] for row in data["by_conversation"]] == [6, 4, 3]
    assert data["subagents"] == {"started": 1, "without_model": 1, "inherited": 0}
    assert data["failing_commands"] == [
        {"command": "python3 -B test_calc.py", "runs": 2, "failures": 1, "in_a_row": 1}
    ]
    assert (data["corrections"]["count"], data["findings"]) == (0, [])


@pytest.mark.parametrize("extra", [{}, {"requestId": "r"}])
@pytest.mark.parametrize(
    ("first", "fork"), [([9, 9, 159], []), ([9, 159, 9], [9, 9, 159]), ([9], [9, 159])]
)
def test_a_message_counts_once_at_its_highest(repo, home, extra, first, fork):
    for name, outputs in (("first", first), ("fork", fork)):
        home(name, [reply(output, 7, "m", **extra) for output in outputs])
    data = usage(repo)
    assert (data["tokens"]["output"], data["tokens"]["cache_read"], data["messages"]) == (159, 7, 1)


def test_a_fork_repeats_no_call_and_no_correction(repo, home):
    records = [
        *call("Agent"),
        *call("Bash", "Exit code 1", command="make"),
        said("No, use the other one"),
    ]
    os.utime(home("first", records), (1, 1))
    home("fork", [*records, reply(5)])
    data = usage(repo)
    assert (data["subagents"]["started"], data["corrections"]["count"]) == (1, 1)
    assert data["failing_commands"][0]["runs"] == 1
    assert {row["id"]: row["output"] for row in data["by_conversation"]} == {"first": 2, "fork": 5}


def test_every_whole_record_counts_and_the_rest_is_reported(repo, home):
    path = home("a", [])
    lines = [
        b"\xef\xbb\xbf" + json.dumps(reply(1, cwd=str(repo.root))).encode(),
        json.dumps(
            reply(2, content=[{"type": "text", "text": "half \ud83d"}]), separators=(" , ", " : ")
        ).encode(),
        json.dumps(said("half \ud83d")).encode() + b"\r",
        json.dumps(reply(4, cwd="X")).encode().replace(b"X", b"\xff"),
        json.dumps({**reply(100), "type": "api-request-blob"}).encode(),
        b'{"type": "from-the-future", "message": 5}',
        b"",
        b"[1]",
        b'{"a":' + b"[" * 100_000,
        json.dumps(reply(-5)).encode(),
        json.dumps(reply("many")).encode(),
        json.dumps(reply(100)).encode()[:-20],
    ]
    path.write_bytes(b"\n".join(lines))
    data = usage(repo)
    assert (data["tokens"]["output"], data["skipped_lines"]) == (7, 5)
    assert "skipped 5 lines" in repo.scarlog("usage").stderr


def test_this_repository_means_its_folders_work_trees_and_subagents(repo, home, tmp_path):
    repo.git("worktree", "add", "-q", tmp_path / "linked")
    places = [
        repo.root,
        repo / "src",
        tmp_path / "linked",
        repo / ".claude/worktrees/gone",
        f"{repo.root}-other",
    ]
    for number, place in enumerate(places):
        home(f"s{number}", [reply(10**number)], place)
    home("s0/subagents/agent-a", [reply(100_000)], tmp_path)
    assert usage(repo, cwd="src")["tokens"]["output"] == 101_111
    assert usage(repo, "--all-projects")["tokens"]["output"] == 111_111
    assert len(usage(repo)["by_conversation"]) == 4


def test_the_period(repo, home):
    home("a", [reply(1), reply(10, ago=6), reply(100, ago=7), reply(1000, ago=20)])
    periods = ([], ["--since", "1d"], ["--since", "2w"], ["--since", "all"])
    assert [usage(repo, *period)["tokens"]["output"] for period in periods] == [11, 1, 111, 1111]
    assert "7d, 4w" in repo.scarlog("usage", "--since", "soon", code=2).stderr


def test_no_transcripts_is_said_and_not_an_error(repo, home):
    assert "no transcript of this repository" in repo.scarlog("usage").stderr


def test_weekly_summaries_outlive_their_transcripts(repo, home):
    old = home("old", [said("a private word"), reply(100, ago=25)])
    home("new", [reply(1)])
    weeks = usage(repo)["weeks"]
    assert [week["output"] for week in weeks] == [100, 1]
    old.unlink()
    assert usage(repo)["weeks"] == weeks
    kept = sorted((repo / ".git/scarlog/usage").rglob("*.json"))
    assert all("private" not in path.read_text() and path.stat().st_size < 2000 for path in kept)
    kept[1].write_text("{")
    data = usage(repo)
    assert data["weeks"] == weeks and "damaged" in data["notes"][0]


def test_each_finding_comes_with_a_command_that_works(repo, home):
    repo.adopt()
    home("large", [reply(0, 300_001), reply(0, 599_999)])
    home("edge", [reply(0, 300_000)])
    agents = [
        *call("Agent"),
        *call("Task", result={"resolvedModel": "opus"}),
        *call("Agent", model="haiku"),
    ]
    agents += [
        *call("Agent", result={"resolvedModel": "haiku"}),
        *call("Agent", "PreToolUse:Agent hook error: no"),
    ]
    failing = []
    polling = []
    for _ in range(5):
        failing += call("Bash", "Exit code 127", command="python 'a b' $(c)")
        polling += call("Bash", command="gh run view")
    home(
        "busy",
        [*agents, *failing, *polling, *(said("No, don't touch the lock file") for _ in range(3))],
    )
    data = usage(repo)
    assert data["large_context_share"] == pytest.approx(0.75, abs=0.001)
    assert data["subagents"] == {"started": 4, "without_model": 3, "inherited": 2}
    kinds = [finding["id"].split("-")[0] for finding in data["findings"]]
    assert kinds == ["fresh", "choose", "failing", "polling", "told"]
    for finding in data["findings"]:
        repo.run(*shlex.split(finding["command"]))
    assert "75% of all tokens went to 1 conversation" in repo.read("rules/sessions.yaml")
    assert repo.found() == []
    assert [finding["command"] for finding in usage(repo)["findings"]] == [""] * 5


def test_corrections_are_what_a_person_typed_after_a_reply(repo, home):
    texts = [
        "No, use pnpm",
        "I told you to keep the tests",
        "Now add a test",
        "No thanks, all done",
        "Nothing else",
    ]
    others = [
        said("No, stop", isMeta=True),
        said("No, stop", isSidechain=True),
        said("[Request interrupted by user]"),
    ]
    home("a", [said("Don't use floats: fix the total"), reply(), *map(said, texts), *others])
    told = usage(repo)["corrections"]
    assert ([row["text"] for row in told["examples"]], told["interruptions"]) == (texts[:2], 1)


def test_quoted_text_is_redacted_before_it_is_cut(repo, home):
    commands = [
        f"curl -H 'token: {TOKEN}'",
        f"echo {'x' * 175} {TOKEN}",
        f"echo {TOKEN} {'y' * 2000}",
    ]
    calls = []
    for command in commands * 5:
        calls += call("Bash", "Exit code 1", command=command)
    home("a", [said(f"use {TOKEN}"), *calls, said(f"No, use {TOKEN}")])
    repo.scarlog("report", "--out", "r.html", "--usage")
    for text in (repo.scarlog("usage").output, json.dumps(usage(repo)), repo.read("r.html")):
        assert TOKEN[:10] not in text and "REDACTED" in text


def test_enforced_rules_broken_and_blocked(repo, home):
    rules = [
        {"id": "cents", "enforce": [{"content": r"float\("}]},
        {"id": "no-force", "enforce": [{"command": "git push.*--force"}]},
        {"id": "lock", "enforce": [{"edit": ["*.lock"]}]},
    ]
    repo.adopt().write({"rules/a.yaml": area(*rules, paths=["/src/**"])})
    event = {
        "hook_event_name": "PreToolUse",
        "cwd": str(repo.root),
        "session_id": "s",
        "tool_name": "Bash",
    }
    answer = repo.run(
        "scarlog-hook", stdin=json.dumps({**event, "tool_input": {"command": "git push --force"}})
    )
    reason = json.loads(answer.stdout)["hookSpecificOutput"]["permissionDecisionReason"]
    calls = [
        call("Bash", f"PreToolUse:Bash hook error: {reason}", command="git push --force"),
        call("Bash", command="cd a && git push origin --force"),
        call("Bash", command="echo 'git push --force'"),
        call("Write", file_path=str(repo / "src/a.py"), content="float(x)"),
        call("Write", file_path=str(repo / "docs/a.py"), content="float(x)"),
        call(
            "Edit",
            file_path=str(repo / "src/a.py"),
            old_string="float(x)",
            new_string="float(x)\ny",
        ),
        call("Edit", file_path=str(repo / "uv.lock"), old_string="a", new_string="b"),
    ]
    home("a", itertools.chain(*calls))
    counts = {row["id"]: (row["broken"], row["blocked"]) for row in usage(repo)["rules"]}
    assert counts == {"cents": (1, 0), "no-force": (1, 1), "lock": (1, 0)}
    repo.scarlog("report", "--out", "r.html")
    assert "blocked 1 call" in repo.read("r.html")


def test_command_rules_are_tried_on_every_tool_that_runs_a_command(repo, home):
    rule = {"id": "no-force", "enforce": [{"command": "^git push.*--force"}]}
    repo.adopt().write({"rules/a.yaml": area(rule)})
    calls = [
        call("PowerShell", command="if ($?) { git.exe push --force }"),
        call("PowerShell", command="Write-Host `; git push --force"),
        call("Monitor", command="until git push --force; do sleep 5; done"),
    ]
    home("a", itertools.chain(*calls))
    assert [row["broken"] for row in usage(repo)["rules"]] == [2]


def test_tokens_that_create_the_cache_are_counted_and_summarised(repo, home):
    """The first run also has to create the folder of the weekly summaries."""
    message = reply(output=1, read=20)
    message["message"]["usage"] |= {"input_tokens": 300, "cache_creation_input_tokens": 4000}
    transcript = home("first", [message])
    tokens = {"input": 300, "output": 1, "cache_creation": 4000, "cache_read": 20}
    assert not (repo / ".git/scarlog").exists()
    assert usage(repo)["tokens"] == tokens
    transcript.unlink()
    home("second", [said("hello")])
    [week] = usage(repo)["weeks"]
    assert {name: week[name] for name in tokens} == tokens
    assert week["total"] == 4321


def advised(id="advised", context=160_000):
    """As the API gives it: the message's counts are the sum of the `message` iterations."""
    own = {"type": "message", "input_tokens": context, "output_tokens": 10}
    advice = {"type": "advisor_message", "model": "big", "input_tokens": 900, "output_tokens": 40}
    summary = {"type": "compaction", "input_tokens": 7, "output_tokens": 3}
    one = reply(output=20, id=id)
    iterations = [summary, own, advice, own]
    one["message"]["usage"].update(input_tokens=2 * context, iterations=iterations)
    return one


def test_advisor_and_compaction_tokens_count_once_under_their_own_model(repo, home):
    home("a", [reply(output=2, id="advised"), advised(), advised()])
    home("fork", [advised()])
    data = usage(repo)
    by_model = {row["model"]: (row["input"], row["output"]) for row in data["by_model"]}
    assert by_model == {"opus": (320_007, 23), "big": (900, 40)}


def test_the_sum_of_several_requests_is_no_large_context(repo, home):
    home("a", [advised()])
    data = usage(repo)
    assert data["by_conversation"][0]["peak_context"] == 160_000
    assert data["large_context_share"] == 0


@pytest.mark.parametrize("command", ["usage", "check"])
def test_a_removed_work_tree_still_counts(repo, home, tmp_path, command):
    side = tmp_path / "side"
    repo.git("worktree", "add", "-q", side)
    repo.scarlog(command, cwd=side if command == "check" else ".")
    home("a", [reply(output=50)], cwd=side / "src")
    home("stranger", [reply(output=1)], cwd=tmp_path / "sidecar")
    repo.git("worktree", "remove", side)
    assert usage(repo)["tokens"]["output"] == 50


def test_another_repository_in_a_removed_work_trees_place_does_not_count(repo, home, tmp_path):
    side = tmp_path / "side"
    repo.git("worktree", "add", "-q", side)
    home("ours", [reply(output=50, ago=1)], cwd=side)
    usage(repo)
    repo.git("worktree", "remove", side)
    Scratch.create(side)
    home("theirs", [reply(output=1, ago=-1)], cwd=side)
    assert usage(repo)["tokens"]["output"] == 50


def test_a_renamed_clone_keeps_its_conversations(repo, home, tmp_path):
    home("a", [reply(output=50)])
    usage(repo)
    repo.root = repo.root.rename(tmp_path / "renamed")
    assert usage(repo)["tokens"]["output"] == 50


def usage_in(zone, repo, *args):
    """In a process of its own, since a process reads its time zone once."""
    if os.name == "nt":
        pytest.skip("Windows takes no time zone from TZ")
    done = repo.run("scarlog", "usage", "--format", "json", *args, env={"TZ": zone})
    return json.loads(done.stdout)


@pytest.mark.parametrize(
    ("zone", "stamps", "days"),
    [
        ("PST8", ["2026-03-03T07:59:59Z", "2026-03-03T08:00:00Z"], ["03-02", "03-03"]),
        ("NPT-5:45", ["2026-03-03T18:14:59Z", "2026-03-03T18:15:00Z"], ["03-03", "03-04"]),
        ("UTC0", ["2026-03-03T00:30:00Z", "2026-03-03T00:30:00+02:00"], ["03-02", "03-03"]),
        # Summer time starts between these two.
        (
            "PST8PDT,M3.2.0,M11.1.0",
            ["2026-03-08T07:30:00Z", "2026-03-09T07:30:00Z"],
            ["03-07", "03-09"],
        ),
    ],
)
def test_days_are_the_users_own(repo, home, zone, stamps, days):
    home("a", [reply(timestamp=stamp) for stamp in stamps])
    rows = usage_in(zone, repo, "--since", "all")["by_day"]
    assert [row["day"] for row in rows] == [f"2026-{day}" for day in days]


@pytest.mark.parametrize(("zone", "hours"), [("EAST-14", 14), ("WEST12", -12)])
def test_a_period_starts_on_the_users_own_day(repo, home, zone, hours):
    before = (datetime.now(UTC) + timedelta(hours=hours)).date().isoformat()
    since = usage_in(zone, repo, "--since", "1d")["since"]
    assert since in (before, (datetime.now(UTC) + timedelta(hours=hours)).date().isoformat())


def test_a_change_of_time_zone_counts_nothing_twice(repo, home):
    sunday_evening = home("a", [reply(output=50, timestamp="2026-03-02T04:00:00Z")])

    def weeks(zone):
        return [(row["week"], row["output"]) for row in usage_in(zone, repo)["weeks"]]

    assert weeks("UTC0") == [("2026-W10", 50)]
    assert weeks("PST8") == [("2026-W09", 50)]
    sunday_evening.unlink()
    assert weeks("UTC0") == [("2026-W09", 50)]
