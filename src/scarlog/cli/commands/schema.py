import click

from scarlog.cli.printing import say_json
from scarlog.store.records.schemas import SCHEMA_NAMES, schema_of

SECTION = "Record"


@click.command("schema")
@click.argument("kind", type=click.Choice(SCHEMA_NAMES))
def command(kind: str) -> None:
    """Print the JSON Schema of a kind of file, for your editor.

    \b
    scarlog schema area > .vscode/scarlog-area.json
    """
    say_json(schema_of(kind))
