import click

from scarlog.base.text import plural
from scarlog.cli.output import format_option, say, say_json
from scarlog.lessons.maintenance import REVIEW, maintain
from scarlog.vcs.repo import open_repo

SECTION = "Recall"


@click.command("maintain")
@click.option("--apply", is_flag=True, help="Merge and archive as proposed.")
@format_option()
def command(apply: bool, output_format: str) -> None:
    """Propose lessons to merge, archive or review, and old captures to archive.

    Nothing is deleted, and what is archived can still be searched. Entries and rules are left alone.
    """
    proposals = maintain(open_repo(), apply)
    if output_format == "json":
        return say_json(
            {"proposals": [proposal._asdict() for proposal in proposals], "applied": apply}
        )
    for proposal in proposals:
        say(f"{proposal.action:<8}{proposal.path or proposal.id}: {proposal.why}")
    changes = sum(proposal.action != REVIEW for proposal in proposals)
    if changes < len(proposals):
        say("\nTo settle a review, use `scarlog learn outcome`, `deprecate` or `promote`.")
    if changes:
        say(
            f"\nMade {plural(changes, 'change')}."
            if apply
            else f"\n`--apply` makes {plural(changes, 'change')}."
        )
    return None if proposals else say("Nothing to tidy.")
