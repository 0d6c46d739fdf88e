"""A bug is fixed twice, and in a later conversation the third attempt is refused."""

import json

from tests.client.mock_api import tool
from tests.support.scratch import SCRIPTS

PATH = {"PATH": f"{SCRIPTS}:/usr/bin:/bin"}


def bash(command):
    return tool("Bash", command=command)


def buggy(name):
    return f"def {name}(price):\n    return int(float(price) * 100)\n"


def fix_steps(client, name):
    """What an agent does before it runs `/defect`."""
    source = client.path(f"src/{name}.py")
    test = (
        f"from src.{name} import {name}\n\n\n"
        f"def test_{name}():\n    assert {name}('19.99') == 1999\n"
    )
    return [
        tool("Write", file_path=client.path(f"tests/test_{name}.py"), content=test),
        tool("Read", file_path=source),
        tool(
            "Write",
            file_path=source,
            content=f"from decimal import Decimal\n\n\n{buggy(name).replace('float', 'Decimal')}",
        ),
    ]


def entry_steps(name):
    new = (
        f"scarlog new --title 'The {name} lost a cent' --found-by 'a customer' "
        f"--where src/{name}.py:5 --mechanism money-as-float --blast-radius '3 of 36 orders' "
        f"--cause 'the {name} went through a float' --fix 'it uses Decimal' "
        f"--pinned-by tests/test_{name}.py::test_{name}"
    )
    skill = tool("Skill", skill="defect")
    return [skill, bash(new), bash("scarlog prove"), bash("scarlog hunt money-as-float")]


def test_a_bug_that_was_fixed_twice_is_refused_the_third_time(client):
    repo = client.repo
    repo.write({f"src/{name}.py": buggy(name) for name in ("invoice", "refund")})
    repo.write({"hooks/policy.yaml": "stop: {unpushed: off}\n", "conftest.py": ""})
    repo.write({".gitignore": "__pycache__/\n"}).commit("Add invoices and refunds")
    options = {"env": PATH, "allowed": "Read,Write,Bash,Skill"}

    # The first fix. The agent stops without an entry, and that is noticed.
    stopped = client.run(*fix_steps(client, "invoice"), prompt="Fix the invoice", **options)
    assert "src/invoice.py looks like a fix, and has no defect entry" in stopped.output
    assert "before you stop" not in stopped.sent()  # it would replace the answer of `claude -p`
    commit = bash("git add -A && git commit -qm 'Fix the invoice'")
    first = client.run(*entry_steps("invoice"), commit, resume=True, **options)
    assert "scarlog rule enforce RULE" in first.sent()  # the skill's text reached the model
    assert "1 proven" in first.results()[-3]

    # The second fix, in a new conversation. A rule is due, and scarlog proposes its guard.
    rule = (
        "scarlog rule add billing --paths 'src/**' --id cents --never 'put money in a float' "
        "--always 'use Decimal' --because 'orders lost a cent' "
        "$(for entry in defects/*.yaml; do echo --defect $entry; done)"
    )
    steps = [*fix_steps(client, "refund"), *entry_steps("refund"), bash(rule)]
    second = client.run(*steps, bash("scarlog rule enforce cents"), **options)
    proposed = json.loads(second.results()[-1]).split("\n")
    command = next(line for line in proposed if "scarlog rule enforce cents --" in line)
    commit = bash("git add -A && git commit -qm 'Fix the refund'")
    assert "accepted" in client.run(bash(command), commit, resume=True, **options).results()[-2]
    assert repo.git("status", "--porcelain").stdout == ""

    # The third attempt, by an agent that knows nothing.
    attempt = tool("Write", file_path=client.path("src/tip.py"), content=buggy("tip"))
    [refusal] = client.run(attempt, **options).results()
    assert "Never put money in a float, always use Decimal, because orders lost a cent" in refusal
    assert "Its case: The invoice lost a cent (defects/" in refusal
    assert not (repo / "src/tip.py").exists()
