import click

from scarlog.base.text import plural
from scarlog.cli import completion
from scarlog.cli.output import format_option, note, say, say_json
from scarlog.store.project import working_project
from scarlog.vcs.repo import open_repo

SECTION = "Evidence"
_NAMES_SHOWN = 10


@click.command("hunt")
@click.argument("mechanism", required=False, shell_complete=completion.mechanisms)
@format_option()
def command(mechanism: str | None, output_format: str) -> None:
    """Find more places with the shape of a known bug.

    It lists what matches the `hunt` patterns in defects/mechanisms/MECHANISM.yaml and has no entry yet. For a
    mechanism without patterns, it prints a brief to hand to an agent.

    \b
    scarlog hunt                       every mechanism that has patterns
    scarlog hunt one-fact-two-places   one mechanism
    """
    from scarlog.hunt.brief import brief
    from scarlog.hunt.search import Hunter, hunts_of, mechanism_named, require_readable

    project = working_project(open_repo())
    require_readable(project)
    groups = project.by_mechanism
    names = (
        [mechanism_named(project, mechanism)]
        if mechanism is not None
        else list(filter(None, groups))
    )
    hunter = Hunter(project)
    bags = {name: hunter.search(name) for name in names if hunts_of(project, name)}
    bare = sorted((name for name in names if name not in bags), key=lambda name: -len(groups[name]))
    text = brief(project, names[0]) if mechanism is not None and bare else None
    project.cache.save()
    for path, reason in hunter.skipped.items():
        note(f"{path} was not searched: {reason}")
    if output_format == "json":
        candidates = [found._asdict() for bag in bags.values() for found in bag.candidates]
        covered = sum(bag.covered for bag in bags.values())
        data = {
            "candidates": candidates,
            "covered": covered,
            "without_patterns": bare,
            "brief": text,
        }
        return say_json({**data, "skipped": list(hunter.skipped)})
    for name, bag in bags.items():
        counts = (
            f"{plural(len(bag.candidates), 'candidate')} in {plural(bag.searched, 'file')} searched"
        )
        say(f"{name}: {counts}" + (f", and {bag.covered:,} covered already" if bag.covered else ""))
        say("".join(f"  {found.path}:{found.line}: {found.text}\n" for found in bag.candidates))
    if text or not names:
        say(text or "No mechanism is logged yet.")
    elif bare:
        say("These have no patterns. `scarlog hunt MECHANISM` prints a brief for an agent:")
        say(
            "\n".join(
                f"  {name} ({plural(len(groups[name]), 'defect')})" for name in bare[:_NAMES_SHOWN]
            )
        )
        if len(bare) > _NAMES_SHOWN:
            say(f"  and {len(bare) - _NAMES_SHOWN:,} rarer ones")
    return None
