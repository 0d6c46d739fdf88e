"""Commands whose answer changes with time, and those that change what other commands answer."""

from scarlog.shell.command import Command

_WAITERS = ("sleep", "wait", "watch", "wait-on", "wait-for-it", "Wait-Process", "Wait-Job")
_HTTP_CLIENTS = ("curl", "wget", "http", "https", "xh", "grpcurl")
_SENDING_OPTIONS = ("-d", "-F", "-T", "--data", "--form", "--json", "--post-data", "--upload-file")
_SENDING_METHODS = ("POST", "PUT", "PATCH", "DELETE")

# They report on the machine, the network or the clock, whatever their arguments are.
_STATUS_PROGRAMS_TEXT = """
ps pgrep pidof top jobs lsof ss netstat nc ping dig nslookup host date uptime free df du nvidia-smi
journalctl dmesg pg_isready squeue sacct qstat tasklist Get-Process Get-Service Get-Job Receive-Job
Get-Date Test-Connection Test-NetConnection Get-NetTCPConnection
"""
_STATUS_PROGRAMS = frozenset(_STATUS_PROGRAMS_TEXT.split())
# Clients of a service, which report on it when one of their first words is a verb below.
_CLIENTS_TEXT = """
gh glab docker docker-compose podman kubectl oc helm argocd flux systemctl service supervisorctl pm2
launchctl aws gcloud gsutil az fly flyctl heroku vercel netlify railway wrangler circleci bk
buildkite eas nomad tmux screen adb redis-cli mysqladmin brew supabase
"""
_CLIENTS = frozenset(_CLIENTS_TEXT.split())
_STATUS_VERBS_TEXT = """
status checks view list ls ps logs log get describe show inspect watch wait top stats events info
trace tail ping health is capture devices
"""
_STATUS_VERBS = frozenset(_STATUS_VERBS_TEXT.split())
_GIT_STATUS_COMMANDS = ("fetch", "ls-remote", "pull")
_DATABASE_CLIENTS = ("psql", "mysql", "mongosh")
_DATABASE_QUERIES = ("select ", "show ")

_SET_UP_VERBS_TEXT = """
install uninstall reinstall add remove sync ci update upgrade up down start stop restart apply
deploy migrate build rebuild clean venv
"""
_SET_UP_VERBS = frozenset(_SET_UP_VERBS_TEXT.split())
_SET_UP_PROGRAMS = ("kill", "pkill", "killall", "chmod", "mkdir", "Stop-Process")
_WORDS_BEFORE_A_VERB = 5  # as in `kubectl -n shop --context prod get`


def waits(command: Command) -> bool:
    names = [command.words[start] for start in command.starts]  # `watch` is a wrapper
    return any(name in _WAITERS for name in (*names, command.behind_runner.program))


def edits(command: Command) -> bool:
    """Whether it plainly changes a file, and does not merely keep its output in one."""
    if command.printed:
        return bool(command.targets)
    logs = [file for _, file in command.outputs]
    return command.program != "tee" and any(file not in logs for file in command.targets)


def sets_up(command: Command) -> bool:
    """Whether it changes what git does not see, such as a package or a server."""
    if command.program in _SET_UP_PROGRAMS:
        return True
    if command.program in ("git", "echo", "printf", "grep", "rg", "ls", "cd"):
        return False
    return not _SET_UP_VERBS.isdisjoint(command.operands[:3])


def is_polling(commands: list[Command]) -> bool:
    """Whether the call waits, or does nothing but ask how something outside is doing."""
    from scarlog.shell.runs import does_work

    if any(map(waits, commands)):
        return True
    asks = False
    is_fed_an_answer = False  # as `python -m json.tool` is after `curl |`
    for command in commands:
        if is_fed_an_answer or _asks_for_status(command.behind_runner):
            asks = True
            is_fed_an_answer = command.is_piped
        elif does_work(command):
            return False
    return asks


def _asks_for_status(command: Command) -> bool:
    program = command.program
    if program in _STATUS_PROGRAMS or command.git_subcommand in _GIT_STATUS_COMMANDS:
        return True
    if program in _HTTP_CLIENTS:
        return not _sends(command)
    if program in _CLIENTS:
        # `aws` has verbs such as `describe-stacks`, and `heroku` such as `ps:wait`.
        words = command.operands[:_WORDS_BEFORE_A_VERB]
        verbs = {word.replace(":", "-").partition("-")[0] for word in words}
        if words[:1] == ["api"]:
            return not _has_sending_method(command)
        return bool(verbs & _STATUS_VERBS)
    if program in _DATABASE_CLIENTS:
        return any(word.lower().startswith(_DATABASE_QUERIES) for word in command.operands)
    if program == "ssh" and len(command.operands) > 1:
        from scarlog.shell.parser import parse

        return is_polling(parse(" ".join(command.operands[1:])))
    return program == "kill" and "-0" in command.arguments


def _sends(command: Command) -> bool:
    has_body = any(word.startswith(_SENDING_OPTIONS) for word in command.arguments)
    return has_body or _has_sending_method(command)


def _has_sending_method(command: Command) -> bool:
    return any(word.removeprefix("-X").upper() in _SENDING_METHODS for word in command.arguments)
