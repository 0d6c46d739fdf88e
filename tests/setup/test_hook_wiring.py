"""Where the hooks and redaction meet the other commands."""

from tests.support.hook_events import Agent, noise, token


def test_no_command_stores_or_prints_a_credential(repo):
    repo.write({"CLAUDE.md": f"- Never lose {token()}.\n"})
    output = repo.scarlog("check", code=1).output + repo.scarlog("init").output
    repo.write({"CLAUDE.md": repo.read("CLAUDE.md").replace(token(), "it")})
    output += (
        repo.new(trigger=f"401 for {token()}").output
        + repo.add_rule(because=f"{token()} leaked").output
    )
    files = [
        *repo.files().values(),
        *(p.read_bytes() for p in (repo / ".git/scarlog").rglob("*") if p.is_file()),
    ]
    assert noise(36).lower() not in (output + b"".join(files).decode("latin-1")).lower()


def test_check_reads_the_policy(adopted):
    assert adopted.write({"hooks/policy.yaml": "loop: {limit: x}\n"}).found() == [
        "unreadable hooks/policy.yaml:1"
    ]


def test_import_and_uninstall(adopted):
    adopted.write({"a.toml": "[rule_001]\ntags = ['deploy']\ncontent = 'Smoke first'\n"}).scarlog(
        "import", "a.toml"
    )
    assert "Smoke first" in Agent(adopted).prompt("deploy").context
    adopted.scarlog("hooks", "install")
    adopted.scarlog("uninstall")
    assert not (adopted / ".claude/settings.json").exists() and not (adopted / "hooks/run").exists()
