"""Lessons and captures for tests."""

import json
from datetime import date, timedelta

from tests.support.hook_events import Agent
from tests.support.scratch import flags

SKILLS = (
    "adopt",
    "defect",
    "learn",
    "memory-maintain",
    "memory-stats",
    "reflect",
    "review-change",
    "review-plan",
    "search-knowledge",
)
CRITERIA = (
    "non_obvious",
    "time_spent",
    "root_cause_depth",
    "recurrence",
    "transferability",
    "specificity",
    "actionability",
)
WORKAROUND = {
    "title": "No file events on the shared folder",
    "limitation": "the virtual machine passes no inotify events"
    " from the host's shared folder to the bundler",
    "approach": "start the development server with polling switched on",
}
LOCKED = {
    "trigger": "OperationalError: database is locked",
    "root_cause": "the backup agent holds a read lock",
    "fix": "exclude the data folder from the backup",
}


def scores(value=0.9, **others):
    return "--scores=" + ",".join(f"{name}={others.get(name, value)}" for name in CRITERIA)


def learn(repo, kind="workaround", fields=WORKAROUND, *args, code=0, **changes):
    return repo.scarlog(
        "learn", "add", kind, *flags({**fields, **changes}), *(args or [scores()]), code=code
    )


def lesson(kind="workaround", fields=WORKAROUND, age=0, **changes):
    """A lesson's YAML, written so many days ago."""
    fields = {"kind": kind, "date": days_ago(age), **fields, **changes}
    return "".join(
        f"{key}: {json.dumps(value) if ': ' in str(value) else value}\n"
        for key, value in fields.items()
        if value is not None
    )


def days_ago(days):
    return (date.today() - timedelta(days)).isoformat()


def data(repo, *args, **options):
    return json.loads(repo.scarlog(*args, "--format=json", **options).stdout)


def hits(repo, *args, **options):
    return data(repo, "search", *args, **options)["hits"]


def ids(repo, *args, **options):
    return [hit["id"] for hit in hits(repo, *args, **options)]


def inbox(repo, *args):
    return data(repo, "inbox", *args)["items"]


class Worker(Agent):
    """An agent whose calls have run."""

    def fails(self, command, output, **changes):
        given = {"tool_input": {"command": command}, "error": f"Exit code 1\n{output}"}
        return self.send("PostToolUseFailure.Bash", **given, **changes)

    def ran(self, command, output="", **response):
        return self.send(
            "PostToolUse.Bash",
            tool_input={"command": command},
            tool_response={"stdout": output, **response},
        )

    def edited(self, path, old="TAX = 20", new="TAX = 21"):
        given = {"file_path": str(self.repo / path), "old_string": old, "new_string": new}
        return self.send("PostToolUse.Edit", tool_input=given)

    def fixes(self, error, command="pytest", looks=0):
        self.fails(command, error)
        for _ in range(looks):
            self.opened("tests/test_total.py")
        self.edited("src/total.py")
        return self.ran(command, "1 passed")
