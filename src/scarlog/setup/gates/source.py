"""Where other machines can install scarlog from.

It is not on PyPI, so its bare name would fetch a stranger's code.
"""

import json
import os
import re
from pathlib import Path
from typing import NamedTuple

from scarlog.base.errors import ScarlogError
from scarlog.base.system_text import to_system
from scarlog.credentials.scan import find_likely_credentials, redact

_ARCHIVES = (".whl", ".tar.gz", ".zip")
_HARMLESS_PARAMETERS = (
    *("ref", "ref_type", "at", "sha", "rev", "tag", "version", "job", "path", "subdirectory"),
    *("raw", "dl", "download", "inline", "format", "md5", "sha1", "sha256", "sha384", "sha512"),
)
_SCP_STYLE = r"(?P<user_and_host>[\w.-]+@[\w.-]+):(?!//)(?P<path>.+)"  # `git@example.com:a/b.git`
_URL = r"(?P<scheme>\w+)://(?P<host>[^/]*)(?P<path>/[^@]+)(?:@(?P<revision>.+))?"
_UNSAFE_IN_SHELL = r"[\s'\"`$\\]"


class InstallSource(NamedTuple):
    url: str
    revision: str = ""
    is_git: bool = True
    had_credential: bool = False  # it was left out

    @property
    def requirement(self) -> str:
        """What to give to `pip install`."""
        if not self.is_git:
            return self.url
        if self.revision:
            return f"git+{self.url}@{self.revision}"
        return f"git+{self.url}"


def parse_source(text: str) -> InstallSource:
    given = _as_url(text)
    url = _without_credentials(given)
    parts = re.fullmatch(_URL, url)
    if not parts or re.search(_UNSAFE_IN_SHELL, url):
        raise ScarlogError(
            f"`{redact(text)}` is not a place to install scarlog from",
            "give a git URL such as https://example.com/team/scarlog.git@v1, or the URL of a wheel",
        )
    if find_likely_credentials(url):
        remedy = "give the URL without it, and give the runner its own access to the source"
        raise ScarlogError("the source's path holds a credential, which would be committed", remedy)
    scheme, host, path, revision = parts.groups("")
    path_without_parameters = re.split(r"[?#]", path)[0]
    is_git = not path_without_parameters.endswith(_ARCHIVES)
    return InstallSource(
        url=f"{scheme}://{host}{path}",
        revision=revision if is_git else "",
        is_git=is_git,
        had_credential=url != given,
    )


def _as_url(text: str) -> str:
    """From a URL, one of pip's requirements, an scp-style address or a local path."""
    url = re.sub(r"^scarlog\s*@\s*", "", text.strip())
    url = url.removeprefix("git+").partition("#egg=")[0]
    if address := re.fullmatch(_SCP_STYLE, url):
        return f"ssh://{address['user_and_host']}/{address['path'].lstrip('/')}"
    looks_like_a_path = "/" in url or "\\" in url or url.startswith(".")
    if looks_like_a_path and "://" not in url:
        return _local_url(url)
    return url


def _local_url(text: str) -> str:
    """A `file:` URL for `PATH` or `PATH@REVISION`. Text that names no path is left as it is."""
    if os.path.exists(to_system(text)):
        return Path(to_system(text)).resolve().as_uri()
    path, _, revision = text.rpartition("@")
    if path and os.path.exists(to_system(path)):
        return f"{Path(to_system(path)).resolve().as_uri()}@{revision}"
    return text


def _without_credentials(url: str) -> str:
    """The URL goes into tracked files."""
    url = re.sub(r"^(https?://)[^/]*@", r"\1", url)
    url = re.sub(r"^(\w+://[^/:@]*):[^/]*@", r"\1@", url)  # ssh needs its user
    return re.sub(r"([?#])([^?#@]*)", _harmless_parameters, url)


def _harmless_parameters(part: re.Match[str]) -> str:
    """Any name may carry a token, so only those that say what to fetch are kept."""
    separator, parameters = part.groups()
    kept = []
    for parameter in parameters.split("&"):
        name = parameter.partition("=")[0]
        if name.lower() in _HARMLESS_PARAMETERS:
            kept.append(parameter)
    if not kept:
        return ""
    return separator + "&".join(kept)


def installed_source() -> InstallSource | None:
    """The git URL and commit that pip recorded for this installation, if it came from one."""
    from importlib.metadata import PackageNotFoundError, distribution

    try:
        record = json.loads(distribution("scarlog").read_text("direct_url.json") or "{}")
        return parse_source(f"{record['url']}@{record['vcs_info']['commit_id']}")
    except (PackageNotFoundError, ValueError, KeyError, ScarlogError):
        return None
