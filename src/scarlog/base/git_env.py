"""Which git runs, and in what environment. Hooks use this module too.

Every git process gets `git_command` and `git_environment`, so that a user's preferences change no
answer. What describes the machine stays in force: line ends, filters, ignore files, credentials,
proxies and `safe.directory`.
"""

import os
from collections.abc import Mapping

# Git exports these to its hooks. They must not reach a command in another repository.
_LOCAL_VARIABLES = (
    "GIT_DIR",
    "GIT_WORK_TREE",
    "GIT_IMPLICIT_WORK_TREE",
    "GIT_INDEX_FILE",
    "GIT_COMMON_DIR",
    "GIT_PREFIX",
    "GIT_OBJECT_DIRECTORY",
    "GIT_ALTERNATE_OBJECT_DIRECTORIES",
    "GIT_QUARANTINE_PATH",
    "GIT_SHALLOW_FILE",
)

_DROPPED_VARIABLES = {
    # Hooks inherit these from `git --literal-pathspecs commit`, as Magit runs it, and the like.
    "GIT_LITERAL_PATHSPECS",
    "GIT_GLOB_PATHSPECS",
    "GIT_NOGLOB_PATHSPECS",
    "GIT_ICASE_PATHSPECS",
    "GIT_DIFF_OPTS",  # it wins over `-U0`
    "GIT_EXTERNAL_DIFF",
    "GIT_ATTR_SOURCE",
    "GIT_CONFIG",  # `git config` would read that file alone
    "GIT_GRAFT_FILE",
    "GIT_NAMESPACE",  # a clone from a folder would find no branch
    "GIT_CURL_VERBOSE",
}
# Traces would get into the output and the error messages. Git for Windows can redirect both.
_DROPPED_PREFIXES = ("GIT_TRACE", "GIT_REDIRECT_")

_FIXED_VARIABLES = {
    "GIT_OPTIONAL_LOCKS": "0",
    "GIT_NO_REPLACE_OBJECTS": "1",  # other clones do not have this one's `git replace` refs
    "GIT_DEFAULT_REF_FORMAT": "files",  # for our temporary repositories
    "LANGUAGE": "en",  # of git's messages; unlike LC_ALL, it leaves the character set alone
}

# Git's own defaults. `diff.external` and textconv have no value that turns them off, so a command
# that prints a patch also needs `--no-ext-diff` and `--no-textconv`.
_FIXED_SETTINGS = (
    "clone.rejectShallow=false",
    "color.ui=false",
    "color.branch=false",  # each of these wins over `color.ui`
    "color.diff=false",
    "color.grep=false",
    "color.status=false",
    "core.abbrev=auto",
    "core.bigFileThreshold=512m",
    "core.quotePath=true",
    "core.safecrlf=warn",
    "diff.algorithm=myers",
    "diff.autoRefreshIndex=true",
    "diff.context=3",
    "diff.dstPrefix=b/",
    "diff.ignoreSubmodules=untracked",
    "diff.indentHeuristic=true",
    "diff.interHunkContext=0",
    "diff.mnemonicPrefix=false",
    "diff.noprefix=false",
    "diff.orderFile=/dev/null",  # git knows this name on Windows too
    "diff.relative=false",
    "diff.renameLimit=1000",
    "diff.renames=true",
    "diff.srcPrefix=a/",
    "diff.submodule=short",
    "diff.suppressBlankEmpty=false",
    "format.pretty=medium",
    "grep.column=false",
    "grep.lineNumber=false",
    "grep.patternType=basic",  # also for `git log --grep` and `--author`
    "i18n.logOutputEncoding=UTF-8",
    "log.abbrevCommit=false",
    "log.date=default",
    "log.decorate=false",
    "log.follow=false",
    "log.mailmap=true",
    "log.showRoot=true",
    "log.showSignature=false",
    "status.showUntrackedFiles=normal",
    "submodule.recurse=false",
    "trailer.separators=:",
)


def git_command(*args: str) -> list[str]:
    """Settings on the command line win over the files and over an outer `git -c`."""
    return [git_program(), *config_flags(*_FIXED_SETTINGS), *args]


def config_flags(*settings: str) -> list[str]:
    flags = []
    for setting in settings:
        flags += ["-c", setting]
    return flags


def git_environment(inherited: Mapping[str, str]) -> dict[str, str]:
    env = {}
    for name, value in inherited.items():
        if name not in _DROPPED_VARIABLES and not name.startswith(_DROPPED_PREFIXES):
            env[name] = value
    return env | _FIXED_VARIABLES


def environment_for_other_repo() -> dict[str, str]:
    """The environment for git in any repository but the one that we were started in."""
    return {name: value for name, value in os.environ.items() if name not in _LOCAL_VARIABLES}


def git_program() -> str:
    """The name to run git by, which on Windows is a full path.

    Given a bare name, Windows looks in the current folder first, and that may hold a stranger's
    `git.exe`.
    """
    if os.name != "nt":
        return "git"
    for folder in os.get_exec_path():
        program = os.path.join(folder.strip('"'), "git.exe")
        if os.path.isabs(program) and os.path.isfile(program):
            return program
    raise FileNotFoundError("git.exe is not on PATH")
