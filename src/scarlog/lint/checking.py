"""`check`: choose what to look at, and keep the baseline."""

from typing import BinaryIO

from scarlog.base.encoding import Decoded, searchable
from scarlog.base.errors import ScarlogError
from scarlog.base.layout import INSTRUCTION_LIMIT, MIB
from scarlog.lint.baseline import baseline_of
from scarlog.lint.engine import collect
from scarlog.lint.run import Run
from scarlog.store.records.baseline import baseline_text
from scarlog.store.writing import exclusive, save
from scarlog.vcs.change import to_be_committed, uncommitted
from scarlog.vcs.repo import Repo


def commit_message_run(repo: Repo, file: BinaryIO) -> Run:
    message = file.read(INSTRUCTION_LIMIT + 1)
    if len(message) > INSTRUCTION_LIMIT:
        scissors = message.find(b"-- >8 --")  # `commit -v` puts the diff below it, at any size
        if scissors < 0:
            raise ScarlogError(
                f"the commit message is past the limit of {INSTRUCTION_LIMIT // MIB} MiB",
                "shorten it",
            )
        message = message[:scissors].rpartition(b"\n")[0]
    # `i18n.commitEncoding` allows any encoding, and the words that matter are ASCII.
    return Run(to_be_committed(repo, Decoded(searchable(message)).plain))


def record_baseline(repo: Repo) -> int:
    """Accept every finding of the work tree as it stands. Returns how many that is."""
    run = Run(uncommitted(repo))
    layout = run.project.layout
    if not layout.adopted:
        raise ScarlogError(
            "there is no baseline before adoption",
            "run `scarlog init`, which records the first one",
        )
    # A fault in the old baseline goes with it, and one in the settings must be mended.
    findings = [
        finding
        for finding in collect(run)
        if finding.path not in (layout.baseline, layout.settings)
    ]
    baseline = baseline_of(findings)
    save(run.project, layout.baseline, baseline_text(baseline).encode())
    run.project.cache.save()
    return sum(allowance.times for allowance in baseline.values())


def update_baseline(repo: Repo) -> int:
    with exclusive(repo):
        return record_baseline(repo)
