import click

from scarlog.merging.parts import Versions
from scarlog.merging.premerge import premerge


@click.command("premerge")
@click.argument("base")
@click.argument("ours")
@click.argument("theirs")
@click.argument("path")
def command(base: str, ours: str, theirs: str, path: str) -> None:
    """Prepare git's three temporary versions of PATH for `git merge-file`.

    The merge driver that `init` sets up runs this. It rewrites all three files, so that they
    differ only where it could not merge them rule by rule.
    """
    premerge(Versions(base, ours, theirs), path)
