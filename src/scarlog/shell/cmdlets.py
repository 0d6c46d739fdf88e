"""PowerShell's cmdlets as the POSIX commands that do their job, so that each guard knows one set.

`Remove-Item -Recurse a` becomes `rm -r a`, and `Set-Content a text` a redirection of `text` to `a`.
"""

from __future__ import annotations

from scarlog.shell.command import Command

ARRAY_COMMA = "\0"  # a comma outside quotes; the parser takes every NUL out of its input

# The values of each parameter that is given, by its full name. A switch has none.
_Bound = dict[str, list[str]]

_COMMON_SWITCHES = "Force WhatIf Confirm Verbose Debug PassThru"
_COMMON_PARAMETERS = "LiteralPath ErrorAction WarningAction Encoding Filter Include Exclude"
_PARAMETER_ALIASES = {"ea": "ErrorAction", "lp": "LiteralPath", "args": "ArgumentList"}
_DATA_PARAMETERS = ("Value", "InputObject", "Message", "Pattern", "Body", "Command")
_FILTERS = ("Filter", "Include", "Exclude")


class _Cmdlet:
    """`positional`, `named` and `switches` are its parameters, with spaces between them."""

    def __init__(
        self, program: str, aliases: str, positional: str, named: str = "", switches: str = ""
    ) -> None:
        self.program = program
        self.aliases = aliases.split()
        self.positional = positional.split()
        self.switches = f"{switches} {_COMMON_SWITCHES}".split()
        self.parameters = f"{positional} {named} {_COMMON_PARAMETERS}".split() + self.switches

    def parameters_named(self, typed: str) -> list[str]:
        """A name may be cut short, and has any case."""
        typed = _PARAMETER_ALIASES.get(typed.lower(), typed).lower()
        names = [name for name in self.parameters if name.lower().startswith(typed)]
        return [name for name in names if name.lower() == typed] or names


_WEB_PARAMETERS = "Method Body Headers ContentType OutFile TimeoutSec"
_WEB_SWITCHES = "UseBasicParsing SkipCertificateCheck SkipHttpErrorCheck"
_CMDLETS = {
    "Remove-Item": _Cmdlet("rm", "rm ri del erase rd rmdir", "Path", switches="Recurse"),
    "Move-Item": _Cmdlet("mv", "mv mi move", "Path Destination"),
    "Rename-Item": _Cmdlet("mv", "ren rni", "Path NewName"),
    "Copy-Item": _Cmdlet("cp", "cp cpi copy", "Path Destination", switches="Recurse"),
    "New-Item": _Cmdlet("", "ni", "Path", "Name ItemType Type Value"),
    "Set-Content": _Cmdlet("", "", "Path Value", switches="NoNewline"),
    "Add-Content": _Cmdlet("", "ac", "Path Value", switches="NoNewline"),
    "Clear-Content": _Cmdlet("truncate", "clc", "Path"),
    "Out-File": _Cmdlet("", "", "FilePath", "Path InputObject", "Append NoNewline"),
    "Tee-Object": _Cmdlet("tee", "tee", "FilePath", "Path Variable", "Append"),
    "Set-Item": _Cmdlet("", "si", "Path Value"),
    "Get-Content": _Cmdlet("cat", "cat gc type", "Path", "Tail TotalCount Head", "Raw Wait"),
    "Get-Item": _Cmdlet("stat", "gi", "Path"),
    "Get-ChildItem": _Cmdlet("ls", "ls gci dir", "Path Filter", "Depth", "Recurse File Directory"),
    "Select-String": _Cmdlet(
        "grep", "sls", "Pattern Path", "Context", "Quiet SimpleMatch CaseSensitive NotMatch List"
    ),
    "Set-Location": _Cmdlet("cd", "cd sl chdir", "Path"),
    "Push-Location": _Cmdlet("pushd", "pushd", "Path"),
    "Pop-Location": _Cmdlet("popd", "popd", ""),
    "Start-Sleep": _Cmdlet("sleep", "sleep", "Seconds", "Milliseconds"),
    "Write-Output": _Cmdlet("echo", "echo write", "InputObject"),
    "Write-Host": _Cmdlet("echo", "", "Message", "Object ForegroundColor", "NoNewline"),
    "Write-Warning": _Cmdlet("echo", "", "Message"),
    "Write-Error": _Cmdlet("echo", "throw", "Message"),
    "Write-Verbose": _Cmdlet("echo", "", "Message"),
    "Invoke-Expression": _Cmdlet("eval", "iex", "Command"),
    "Invoke-WebRequest": _Cmdlet("curl", "iwr", "Uri", _WEB_PARAMETERS, _WEB_SWITCHES),
    "Invoke-RestMethod": _Cmdlet("curl", "irm", "Uri", _WEB_PARAMETERS, _WEB_SWITCHES),
    "Start-Process": _Cmdlet(
        "", "saps start", "FilePath ArgumentList", "WorkingDirectory", "Wait NoNewWindow"
    ),
}
_FULL_NAMES = {
    alias: name for name, cmdlet in _CMDLETS.items() for alias in (name.lower(), *cmdlet.aliases)
}
# Outside Windows these are programs, with options of their own.
_ALSO_PROGRAMS = ("rm", "rmdir", "mv", "cp", "ls", "cat", "tee", "sleep", "echo")
# .NET's methods, each with the cmdlet that takes the same arguments in the same order.
_METHODS = {
    "[io.file]::writealltext": ["Set-Content"],
    "[io.file]::writealllines": ["Set-Content"],
    "[io.file]::appendalltext": ["Add-Content"],
    "[io.file]::readalltext": ["Get-Content"],
    "[io.file]::delete": ["Remove-Item"],
    "[io.file]::move": ["Move-Item"],
    "[io.file]::copy": ["Copy-Item"],
    "[io.directory]::delete": ["Remove-Item", "-Recurse"],
    "[io.directory]::move": ["Move-Item"],
}
_LONGEST_METHOD = 40


def is_method(word: str) -> bool:
    return len(word) <= _LONGEST_METHOD and _method_key(word) in _METHODS


def _method_key(word: str) -> str:
    return word.lower().replace("[system.", "[")


def translate(command: Command, is_expression: bool, piped_from: Command | None) -> None:
    """Rewrite the words that the reader has given it."""
    words = command.words
    command.words = _with_commas(words)
    if is_method(words[0]) and len(words) > 1:
        command.cmdlet_spellings.append(command.words)
        words = [*_METHODS[_method_key(words[0])], *words[1].split(ARRAY_COMMA)[:2]]
        command.data_values.add(command.words[1])
    elif is_expression:
        _translate_expression(command, words)
        return
    typed_name = words[0].lower()
    if typed_name == "set" and "=" in "".join(words[1:2]):  # cmd's way to set a variable
        command.words[0] = "export"
    if typed_name not in _FULL_NAMES:
        return
    name = _FULL_NAMES[typed_name]
    bound, in_full = _bind(_CMDLETS[name], words[1:])
    if "" in bound and typed_name in _ALSO_PROGRAMS:
        return
    command.cmdlet_spellings += [_with_commas(words), _with_commas([name, *in_full])]
    command.data_values.update(command.words[position] for position in _nested(command))
    command.nested_words.clear()
    for parameter in _DATA_PARAMETERS:
        values = bound.get(parameter, [])
        command.data_values.update((*values, ",".join(values)))
    command.words = [name]
    if "WhatIf" not in bound:
        command.words = _posix_words(command, name, bound, piped_from) or [name]


def _nested(command: Command) -> list[int]:
    """A group that continues an array has been noted one place too far."""
    return [min(position, len(command.words) - 1) for position in command.nested_words]


def _with_commas(words: list[str]) -> list[str]:
    return [word.replace(ARRAY_COMMA, ",") for word in words]


def _translate_expression(command: Command, words: list[str]) -> None:
    """PowerShell prints its value, which is known only for a literal."""
    command.cmdlet_spellings.append(command.words)
    is_literal = len(words) == 1 and not command.substitutions
    is_call = words[0].startswith("[") and "::" in words[0]
    if not is_call:
        command.data_values.update(command.words)
    command.words = ["echo", words[0].replace(ARRAY_COMMA, "\n")] if is_literal else ["echo"]
    command.nested_words.clear()


def _bind(cmdlet: _Cmdlet, arguments: list[str]) -> tuple[_Bound, list[str]]:
    """The parameters, and the arguments with their names in full. An unknown one is named ""."""
    bound: _Bound = {}
    in_full = []
    unnamed = []
    waiting = None  # the parameter whose value comes next
    for word in arguments:
        typed, colon, value = word[1:].partition(":")
        if waiting is not None:
            bound[waiting] = word.split(ARRAY_COMMA)
            waiting = None
        elif word.startswith("-") and typed.isalpha():
            names = cmdlet.parameters_named(typed)
            name = names[0] if len(names) == 1 else ""
            word = f"-{name or typed}{colon}{value}"
            if value.lower() != "$false":
                bound[name] = value.split(ARRAY_COMMA) if value else []
            if name and name not in cmdlet.switches and not value:
                waiting = name
        else:
            unnamed.append(word)
        in_full.append(word)
    if "LiteralPath" in bound:
        bound["Path"] = bound.pop("LiteralPath")
    if "Path" in bound and "FilePath" in cmdlet.positional:
        bound["FilePath"] = bound["Path"]
    free = [name for name in cmdlet.positional if name not in bound]
    for index, word in enumerate(unnamed if free else []):
        bound.setdefault(free[min(index, len(free) - 1)], []).extend(word.split(ARRAY_COMMA))
    return bound, in_full


def _posix_words(
    command: Command, name: str, bound: _Bound, piped_from: Command | None
) -> list[str]:
    """Empty where no program does the job."""
    program = _CMDLETS[name].program
    paths = bound.get("Path") or bound.get("FilePath") or []
    if program in ("rm", "mv", "cp"):
        return _file_command(program, paths or _listed_paths(piped_from), bound)
    if program == "ls" and any(parameter in bound for parameter in (*_FILTERS, "File")):
        return []
    if program == "grep":
        patterns = "|".join(bound.get("Pattern", []))
        return ["grep", *_flag("-q", "Quiet" in bound), "-e", patterns, *paths]
    if program == "tee":
        return ["tee", *_flag("-a", "Append" in bound), *paths]
    if program == "curl":
        method = ["-X", *bound["Method"]] if "Method" in bound else []
        return ["curl", *method, *bound.get("Uri", [])]
    if program == "echo":
        return ["echo", "\n".join(_data_of(bound) or bound.get("Object", []))]
    if program:
        return [program, *paths, *bound.get("Command", []), *bound.get("Seconds", [])]
    if name == "Start-Process":
        return [*paths, *" ".join(bound.get("ArgumentList", [])).split()]
    return _writing_words(command, name, paths, bound)


def _flag(flag: str, is_given: bool) -> list[str]:
    return [flag] if is_given else []


def _data_of(bound: _Bound) -> list[str]:
    return [value for parameter in _DATA_PARAMETERS for value in bound.get(parameter, [])]


def _listed_paths(source: Command | None) -> list[str]:
    """What `Get-Item`, `Get-ChildItem` or a literal pipes on."""
    if source is None or not source.words:
        return []
    program, *paths = source.words
    if program == "ls":
        return [path if "*" in path else f"{path}/*" for path in paths or ["."]]
    if program in ("stat", "echo"):
        return "\n".join(paths).splitlines()
    return []


def _file_command(program: str, paths: list[str], bound: _Bound) -> list[str]:
    if any(parameter in bound for parameter in _FILTERS):  # so it may spare any file
        return []
    if program == "rm" and paths[:1] and paths[0].lower().startswith("env:"):
        return ["unset", *map(_variable_name, paths)]
    destination = bound.get("Destination", [])
    if paths and bound.get("NewName"):
        folder, slash, _ = paths[0].replace("\\", "/").rstrip("/").rpartition("/")
        destination = [folder + slash + bound["NewName"][0]]
    is_recursive = "Recurse" in bound or "/s" in map(str.lower, paths)  # cmd's `rd /s`
    letters = ("r" if is_recursive else "") + ("f" if "Force" in bound else "")
    return [program, *_flag(f"-{letters}", bool(letters)), *paths, *destination]


def _variable_name(path: str) -> str:
    return path.partition(":")[2].lstrip("\\/").upper()


def _writing_words(command: Command, name: str, paths: list[str], bound: _Bound) -> list[str]:
    """For a cmdlet that writes its value or its input to files, which become its outputs."""
    values = _data_of(bound)
    if paths and paths[0].lower().startswith("env:"):
        return ["export", f"{_variable_name(paths[0])}={''.join(values)}"]
    if bound.get("Name"):
        paths = [f"{path}/{bound['Name'][0]}" for path in paths or ["."]]
    item_type = "".join(bound.get("ItemType") or bound.get("Type") or [])
    if item_type.lower().startswith("d"):
        return ["mkdir", *paths]
    sign = ">>" if name == "Add-Content" or "Append" in bound else ">"
    command.outputs += [(sign, path) for path in paths]
    if not command.substitutions:  # or the values are code, and not the text that it gives
        command.stdin = "".join(f"{value}\n" for value in values)
    return []
