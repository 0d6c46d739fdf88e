"""The result of `rule enforce`, as text and as JSON."""

from scarlog.base.printable import printable_line
from scarlog.base.text import plural, shell_word, shorten
from scarlog.cli.printing import fix_line, note, say, say_labelled, say_rendered
from scarlog.credentials.scan import redact
from scarlog.enforcing.replay import Replay
from scarlog.enforcing.run import Outcome
from scarlog.matching.guards import COMMAND, EDIT

_SIBLINGS_SHOWN = 10
_COMMITS_SHOWN = 5
_LINE_WIDTH = 100


def as_data(outcome: Outcome) -> dict[str, object]:
    ruling = outcome.ruling
    return {
        "accepted": ruling.accepted,
        "reason": redact(ruling.reason),
        "help": redact(ruling.remedy),
        "matches": [{"path": one.path, "line": one.line} for one in outcome.siblings],
        "replay": {"commits": outcome.replay.commits, "blocked": len(outcome.replay.blocked)},
        "proposals": [{one.pattern.kind: one.pattern.text} for one in outcome.proposals],
        "blocked_commits": [one.commit for one in outcome.replay.blocked],
        "blocks": ruling.examples.blocks,
        "allows": ruling.examples.allows,
        "missed": [defect.id for defect in outcome.missed],
        "written": outcome.rendered.written if outcome.rendered else [],
    }


def say_notes(outcome: Outcome) -> None:
    for gap in outcome.gaps:
        note(gap)
    if missed := [defect.id for defect in outcome.missed]:
        bugs = plural(len(missed), "other bug")
        note(f"it would not have stopped {bugs} of this rule, such as {missed[0]}")
    if unread := outcome.replay.unread:
        note(f"this partial clone lacks {plural(unread, 'recent commit')}, so they were not tried")


def say_proposals(rule_id: str, outcome: Outcome) -> None:
    if not outcome.proposals:
        say(f"Nothing to propose: {outcome.ruling.reason}.\n  help: {outcome.ruling.remedy}")
        return
    say("Each of these would be accepted. Choose one that means what the rule means:")
    for (kind, text, excepted), siblings, past in outcome.proposals:
        flags = "".join(f" --except {shell_word(glob)}" for glob in excepted)
        say(f"\n  scarlog rule enforce {rule_id} --{kind} {shell_word(text)}{flags}")
        if kind != COMMAND:
            found = (
                plural(siblings, "file") if kind == EDIT else plural(siblings, "match", "matches")
            )
            say(f"    {found} today; it {_blocked(past)}")


def say_accepted(kind: str, outcome: Outcome) -> None:
    ruling = outcome.ruling
    say_labelled("accepted", "green", redact(ruling.reason))
    for name, texts in ruling.examples._asdict().items():
        for text in texts:
            say(f"  {name}: {shorten(text, _LINE_WIDTH)}")
    if kind != COMMAND:
        _say_siblings(kind, outcome)
        _say_replay(outcome)
    if outcome.rendered is None:
        say("Nothing was written, as this is a dry run.")
    elif not outcome.rendered.written:
        say("The rule has this guard already.")
    else:
        say_rendered(outcome.rendered)


def _say_siblings(kind: str, outcome: Outcome) -> None:
    count = len(outcome.siblings)
    if kind == EDIT:
        say(f"It covers {plural(count, 'file')}.")
        return
    if not count:
        say("Nothing in today's code matches.")
        return
    say(f"{plural(count, 'match', 'matches')} in today's code, where the same bug may be:")
    for path, line, text in outcome.siblings[:_SIBLINGS_SHOWN]:
        say(f"  {printable_line(path)}:{line}: {shorten(redact(text), _LINE_WIDTH)}")
    if count > _SIBLINGS_SHOWN:
        say(f"  and {count - _SIBLINGS_SHOWN:,} more, which `--format json` lists")


def _say_replay(outcome: Outcome) -> None:
    blocked = outcome.replay.blocked
    say(f"It {_blocked(outcome.replay)}{':' if blocked else '.'}")
    for commit, day, subject, _ in blocked[:_COMMITS_SHOWN]:
        remark = " (it brought the bug)" if commit in outcome.bringing_bugs else ""
        say(f"  {fix_line(commit, day, redact(subject))}{remark}")
    if len(blocked) > _COMMITS_SHOWN:
        say(f"  and {len(blocked) - _COMMITS_SHOWN:,} more. If these were right, narrow the guard.")


def _blocked(past: Replay) -> str:
    return f"would have blocked {len(past.blocked):,} of {plural(past.commits, 'recent commit')}"
