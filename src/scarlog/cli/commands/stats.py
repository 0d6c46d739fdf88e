import click

from scarlog.cli.options import format_option
from scarlog.cli.printing import say, say_json
from scarlog.lessons.stats import count
from scarlog.vcs.repo import open_repo

SECTION = "Recall"


@click.command("stats")
@format_option()
def command(output_format: str) -> None:
    """Count the entries, rules, lessons and captures, and their use on this machine."""
    counts = count(open_repo())
    if output_format == "json":
        say_json(counts)
        return
    unreadable = counts.pop("unreadable")
    for section, rows in counts.items():
        say(f"{section.capitalize()}: {rows.pop('total'):,}")
        for name, value in rows.items():
            if value:
                say(f"  {name.replace('_', ' ')}: {_as_text(value)}")
    if unreadable:
        paths = ", ".join(unreadable)
        say(f"\nNot counted in full, because `scarlog check` finds them unreadable: {paths}")


def _as_text(value: int | dict[str, int]) -> str:
    if isinstance(value, int):
        return f"{value:,}"
    return ", ".join(f"{name} ({number:,})" for name, number in value.items())
