"""Which repeated calls are a loop. No command is run: each test makes the changes itself."""

import time

import pytest

from tests.support.hook_events import Agent

LOOP = [False] * 4 + [True]
NO_LOOP = [False] * 5


@pytest.fixture
def agent(adopted):
    adopted.write({".gitignore": "build/\n"})
    _tick()
    return Agent(adopted)


def _tick():
    """A file's time comes from a clock that may be 10 ms behind."""
    time.sleep(0.015)


def refusals(agent, command, during=None, between=None, tool="Bash"):
    """For five runs. `during` and `between` take the run's number."""
    found = []
    for number in range(5):
        reply = agent.bash(command, tool_name=tool)
        assert not reply.message
        found.append("loop" in reply.denied)
        if during:
            _tick()
            during(number)
            agent.send("PostToolUse.Bash", tool_name=tool, tool_input={"command": command})
        if between:
            _tick()
            between(number)
    return found


@pytest.mark.parametrize(
    "command",
    [
        "sleep 30",
        "sleep 5 && docker compose ps",
        "sleep 20; ./scripts/deploy-state",
        "timeout 60 watch -n 5 make status",
        "npx wait-on tcp:3000",
        "gh pr checks 12",
        "gh run view 7 --json status | jq -r .status",
        "gh -R shop/api run list --limit 1",
        "gh api repos/shop/api/commits/main/status",
        "glab ci status",
        "curl -fsS http://localhost:3000/health || echo down",
        "curl -s http://localhost:3000/jobs/7 | python3 -m json.tool",
        "cd web && docker compose logs --tail 20 api",
        "kubectl -n shop rollout status deploy/api",
        "kubectl get pods",
        "aws cloudformation describe-stacks --stack-name shop",
        "systemctl is-active shop",
        "ssh build 'systemctl status shop'",
        "ps aux | grep webpack",
        "lsof -i :3000",
        "pg_isready",
        "psql -c 'SELECT state FROM jobs'",
        "git fetch && git status",
        "tmux capture-pane -p",
    ],
)
def test_polling_is_no_loop(agent, command):
    assert refusals(agent, command) == NO_LOOP


@pytest.mark.parametrize(
    "command",
    [
        "Start-Sleep -Seconds 30",
        "Invoke-RestMethod http://localhost:3000/health | Select-Object status",
        "Get-Process node",
    ],
)
def test_polling_in_powershell_is_no_loop(agent, command):
    assert refusals(agent, command, tool="PowerShell") == NO_LOOP


@pytest.mark.parametrize(
    "command",
    [
        "pytest",
        "pytest -k sleep",
        "grep -r sleep src",
        "date; pytest",
        "git push",
        "gh pr create --fill",
        "gh api -X DELETE repos/shop/api/labels/old",
        "docker build .",
        "docker compose restart api",
        "kubectl apply -f app.yaml",
        "curl -d a=1 http://localhost:3000/orders",
        "npm install",
        "rm -rf build && make",
        "ssh build make",
    ],
)
def test_repeating_work_is_a_loop(agent, command):
    assert refusals(agent, command) == LOOP


@pytest.mark.parametrize(
    ("other", "expected"),
    [
        ("sleep {}", NO_LOOP),
        ("pip install requests==2.{}", NO_LOOP),
        ("sed -i s/a/{}/ ../helper.py", NO_LOOP),
        ("echo 'PORT={}' > build/settings", NO_LOOP),
        ("grep -n {} src/total.py", LOOP),
        ("git log -{} > build/log.txt", LOOP),
    ],
)
def test_what_another_call_may_have_changed(agent, other, expected):
    assert refusals(agent, "./check", between=lambda n: agent.bash(other.format(n))) == expected


def test_an_edit_outside_the_repository_is_progress(agent):
    assert refusals(agent, "make", between=lambda n: agent.write("../lib.c", str(n))) == NO_LOOP


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("python ../repro.py", "../repro.py"),
        ("cd .. && ./repro.sh", "../repro.sh"),
        ("node build/try.js", "build/try.js"),
        ("psql < ../query.sql", "../query.sql"),
        ("app --config=../app.ini", "../app.ini"),
    ],
)
def test_running_a_rewritten_file_is_no_loop(agent, command, file):
    def rewrite(number):
        agent.repo.write({file: f"{number}\n"})

    assert refusals(agent, command, during=lambda _: None, between=rewrite) == NO_LOOP
    _tick()
    assert any(refusals(agent, command))


def test_reading_a_growing_log_is_no_loop(agent):
    def grow(number):
        agent.repo.write({"../server.log": "line\n" * number})

    assert refusals(agent, "tail ../server.log", during=grow) == NO_LOOP
    for number in range(6):
        assert agent.read("../server.log").text == ""
        grow(number)


def test_a_change_in_the_repository_that_it_runs_in_is_progress(agent):
    agent.repo.git("init", "-q", "../other")

    def change(number):
        agent.repo.write({"../other/a.py": f"{number}\n"})

    assert refusals(agent, "cd ../other && pytest", between=change) == NO_LOOP


@pytest.mark.parametrize(
    ("command", "file"),
    [
        ("pytest > out.txt 2>&1", "out.txt"),
        ("pytest | tee out.txt", "out.txt"),
        ("pytest > ../out.txt; tail ../out.txt", "../out.txt"),
        ("./generate > src/total.py", "src/total.py"),
        ("pytest --junitxml=report.xml", "report.xml"),
        ("pytest --cov", "coverage.xml"),
        ("npm test", "results/run-{}.json"),
    ],
)
def test_its_own_output_is_no_progress(agent, command, file):
    def write(number):
        agent.repo.write({file.format(number): f"{number}\n"})

    assert refusals(agent, command, during=write) == LOOP


def test_a_redirection_is_known_even_if_the_end_of_the_call_is_not(agent):
    def write(number):
        agent.repo.write({"out.txt": f"{number}\n"})

    assert refusals(agent, "pytest > out.txt", between=write) == LOOP


def test_a_command_that_moves_the_work_on_is_no_loop(agent):
    def change(number):
        agent.repo.write({"src/total.py": f"TAX = {number}\n"})

    assert refusals(agent, "git stash pop", during=change) == NO_LOOP


def test_a_change_between_runs_counts_beside_its_own_output(agent):
    found = refusals(
        agent,
        "pytest > out.txt",
        during=lambda number: agent.repo.write({"out.txt": f"{number}\n"}),
        between=lambda number: agent.repo.write({"src/new.py": f"{number}\n"}),
    )
    assert found == NO_LOOP
