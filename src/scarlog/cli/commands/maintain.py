import click

from scarlog.base.text import plural
from scarlog.cli.options import format_option
from scarlog.cli.printing import say, say_json
from scarlog.lessons.maintenance import REVIEW, maintain
from scarlog.vcs.repo import open_repo

SECTION = "Recall"


@click.command("maintain")
@click.option("--apply", is_flag=True, help="Merge and archive as proposed.")
@format_option()
def command(apply: bool, output_format: str) -> None:
    """Propose lessons to merge, archive or review, and old captures to archive.

    Nothing is deleted, and what is archived can still be searched. Entries and rules are left
    alone.
    """
    proposals = maintain(open_repo(), apply)
    if output_format == "json":
        say_json({"proposals": [proposal._asdict() for proposal in proposals], "applied": apply})
        return
    if not proposals:
        say("Nothing to tidy.")
    for proposal in proposals:
        say(f"{proposal.action:<8}{proposal.path or proposal.id}: {proposal.why}")
    changes = sum(proposal.action != REVIEW for proposal in proposals)
    if changes < len(proposals):
        say("\nTo settle a review, use `scarlog learn outcome`, `deprecate` or `promote`.")
    if changes and apply:
        say(f"\nMade {plural(changes, 'change')}.")
    elif changes:
        say(f"\n`--apply` makes {plural(changes, 'change')}.")
