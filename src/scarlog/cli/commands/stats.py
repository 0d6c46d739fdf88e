import click

from scarlog.cli.output import format_option, say, say_json
from scarlog.lessons.stats import count
from scarlog.vcs.repo import open_repo

SECTION = "Recall"


@click.command("stats")
@format_option()
def command(output_format: str) -> None:
    """Count the entries, rules, lessons and captures, and their use on this machine."""
    counts = count(open_repo())
    if output_format == "json":
        return say_json(counts)
    unreadable = counts.pop("unreadable")
    for section, rows in counts.items():
        say(f"{section.capitalize()}: {rows.pop('total'):,}")
        for name, value in [row for row in rows.items() if row[1]]:
            text = (
                ", ".join(f"{key} ({n:,})" for key, n in value.items())
                if isinstance(value, dict)
                else f"{value:,}"
            )
            say(f"  {name.replace('_', ' ')}: {text}")
    if unreadable:
        say(
            f"\nNot counted in full, because `scarlog check` finds them unreadable: {', '.join(unreadable)}"
        )
    return None
