"""Caches for a sandbox in which the home folder is read-only."""

import os
import tempfile
from pathlib import Path

_GRADLE_SETTINGS = ("gradle.properties", "init.d", "init.gradle", "init.gradle.kts")


def is_writable(folder: str) -> bool:
    """Whether files can be made in it, once it exists. Only a try tells: a sandbox has no mode."""
    if not os.path.isabs(folder):
        return False
    while not os.path.isdir(folder) and folder != os.path.dirname(folder):
        folder = os.path.dirname(folder)
    try:
        tempfile.TemporaryFile(dir=folder).close()
    except OSError:
        return False
    return True


def gradle_variables(env: dict[str, str], cache: str) -> dict[str, str]:
    """Where Gradle's home is read-only, a new one that reads its settings and downloads."""
    home = Path(env.get("GRADLE_USER_HOME") or Path.home() / ".gradle").absolute()
    if is_writable(str(home)):
        return {}
    new_home = Path(cache, "gradle")
    # The wrapper writes a lock beside each distribution, so their folders have to be new.
    downloads = [path for path in home.glob("wrapper/dists/*/*/*") if path.suffix != ".lck"]
    for path in (*downloads, *(home / name for name in _GRADLE_SETTINGS)):
        link = new_home / path.relative_to(home)
        link.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not link.exists():
            link.symlink_to(path)
    variables = {"GRADLE_USER_HOME": str(new_home)}
    if (home / "caches" / "modules-2").is_dir():
        variables["GRADLE_RO_DEP_CACHE"] = str(home / "caches")
    return variables


def java_variables(env: dict[str, str]) -> dict[str, str]:
    """On Linux, Java takes /tmp whatever `TMPDIR` says."""
    if os.name == "nt" or is_writable("/tmp"):
        return {}
    option = f'"-Djava.io.tmpdir={tempfile.gettempdir()}"'
    return {"JAVA_TOOL_OPTIONS": f"{option} {env.get('JAVA_TOOL_OPTIONS', '')}"}
