"""One rule file in each agent, judged by what its real client sends to the model."""

import json
import time

import pytest

from tests.other_clients.clients import CLIENTS
from tests.support.hook_events import FLOATS, NO_FORCE, NO_VENDOR, log, noise
from tests.support.scratch import SENTENCE, area, entry

NO_TAR = {
    "id": "no-tar",
    "never": "pack releases by hand",
    "always": "run the release job",
    "because": "an archive lacked two files",
    "enforce": [{"command": "^tar ", "action": "warn"}],
}
DEPLOYS = {
    "id": "smoke-first",
    "never": "deploy untested",
    "always": "run the smoke tests",
    "because": "the shop was down for an hour",
    "tags": ["deploy"],
}
ERROR = "LedgerLockedError: the nightly export holds the ledger"
FILES = {
    "rules/work.yaml": area(FLOATS, NO_FORCE, NO_VENDOR, NO_TAR, DEPLOYS, paths=["src/**"]),
    "src/price.py": "price = 20\n",
    "defects/old.yaml": entry(title="Dear", where="src/price.py", cause="the price was read twice"),
    "defects/lock.yaml": entry(title="Stuck", cause="two jobs met", trigger=f"'{ERROR}'"),
    "job.sh": f"test -e unlocked && echo '1 passed' || {{ echo '{ERROR}'; exit 1; }}\n",
}


def token():
    """Not GitHub's, which Copilot hides by itself."""
    return "glpat-" + noise(20)


def wired(name, repo, tmp_path, *agents):
    repo.write(FILES).scarlog("hooks", "install", *(f"--agent={one}" for one in agents or [name]))
    repo.commit_unchecked("Add the hooks")
    return CLIENTS[name](repo, tmp_path / "home")


def actions(repo):
    return [(record["action"], record["subject"]) for record in log(repo)]


@pytest.mark.parametrize(
    ("name", "agents"),
    [
        *((name, ()) for name in CLIENTS),
        ("copilot", ("claude",)),
        ("copilot", ("claude", "copilot")),
    ],
)
def test_rules_secrets_context_and_capture(adopted, tmp_path, name, agents):
    client = wired(name, adopted, tmp_path, *agents)
    repo = client.repo
    repo.write({"notes.txt": f"the key is {token()}\n"})
    sent = client.run(
        client.shell("touch ran && git push --force"),
        client.write("src/bad.py", "x = float(price)"),
        client.write("vendor/lib.py", "x = 1"),
        client.write("src/good.py", "x = cents(price)"),
        client.read("src/price.py"),
        client.edit("src/price.py", "price = 20", "price = float(amount)"),
        client.shell("tar --version"),
        client.shell("sort notes.txt"),
        client.shell("sort notes.txt; exit 3"),
        client.shell("sh job.sh"),
        client.write("unlocked", "yes"),
        client.shell("sh job.sh"),
        prompt="deploy it",
    )
    assert "because commits were lost" in sent and not (repo / "ran").exists(), client.output
    assert sent.count(f"breaks the rule `money-in-cents` (rules/work.yaml). {SENTENCE}") == 2
    assert not (repo / "src/bad.py").exists() and repo.read("src/price.py") == "price = 20\n"
    assert "updates erase it" in sent and not (repo / "vendor").exists()
    assert repo.read("src/good.py") == "x = cents(price)\n"

    assert token() not in sent and sent.count("the key is [REDACTED GitLab token]") == 2

    assert sent.count("because the shop was down for an hour") == 1  # by its tag
    assert sent.count("the price was read twice") == 1  # by its file
    assert sent.count("two jobs met") == 1  # by its error
    assert sent.count("an archive lacked two files") == 1  # a warning

    captures = json.loads(repo.scarlog("inbox", "--format=json").stdout)["items"]
    assert [item["files"] for item in captures if "Ledger" in item["error"]] == [["unlocked"]]
    assert actions(repo).count(("blocked", "no-force-push")) == 1
    assert "failed" not in dict(actions(repo))


@pytest.mark.parametrize("name", CLIENTS)
def test_stop(adopted, tmp_path, name):
    client = wired(name, adopted, tmp_path)
    sent = client.run(client.write("src/good.py", "x = 1"), "the answer")
    assert "the answer" in client.answer
    holds_the_agent_up = name in ("copilot", "gemini")
    assert ("uncommitted work in src/good.py" in sent) == holds_the_agent_up
    expected = ("reminded" if holds_the_agent_up else "told", "uncommitted")
    for _ in range(100):  # `opencode run` exits without waiting for this hook
        if expected in actions(adopted):
            break
        time.sleep(0.2)
    assert expected in actions(adopted)
    assert "uncommitted work" not in client.run(client.shell("ls"), "nothing changed")


@pytest.mark.parametrize("name", CLIENTS)
def test_a_prompt_that_holds_a_secret(adopted, tmp_path, name):
    client = wired(name, adopted, tmp_path)
    is_stopped = token() not in client.run(prompt=f"log in with {token()}")
    assert is_stopped == (name != "copilot")
    assert is_stopped == (("blocked", "GitLab token") in actions(adopted))


@pytest.mark.parametrize("name", CLIENTS)
def test_a_broken_scarlog_blocks_no_call(adopted, tmp_path, name):
    client = wired(name, adopted, tmp_path, name, "claude")
    adopted.git("config", "--unset", "scarlog.executable")
    client.run(client.shell("touch missing; echo '(' > hooks/run"), client.shell("touch damaged"))
    assert (adopted / "missing").exists() and (adopted / "damaged").exists()
