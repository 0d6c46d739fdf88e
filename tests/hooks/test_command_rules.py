"""What `command` and `edit` rules see in a command line, in each tool that runs one."""

import base64
import re
import shutil
from itertools import count

import pytest

from scarlog.shell.command_line import CommandLine
from scarlog.shell.parser import parse
from tests.support.hook_events import NO_FORCE, NO_VENDOR, RULES, Agent, log
from tests.support.lessons import Worker, inbox
from tests.support.scratch import ROOT, Scratch, area

GENERATED = {
    **NO_VENDOR,
    "id": "leave-generated",
    "enforce": [{"edit": ["src/api/generated/**", "out/schema/**"], "except": ["**/notes.md"]}],
}
ENCODED = base64.b64encode("git push --force".encode("utf-16-le")).decode()


@pytest.fixture(scope="module")
def judge(tmp_path_factory, adopted_original):
    """The refusal, if any. No command is run."""
    root = tmp_path_factory.mktemp("commands") / "repo"
    repo = Scratch(shutil.copytree(adopted_original.root, root))
    files = ["src/api/generated/client.ts", "src/util/a.py", "web/yarn.lock", "vendor/lib.py"]
    files += ["node_modules/x/vendor/a.js", "node_modules/x/yarn.lock", "out/schema/a.json"]
    repo.write(dict.fromkeys([*files, "docs/a.md"], "x\n"))
    repo.write({**RULES, "rules/api.yaml": area(GENERATED), ".gitignore": "node_modules\nout\n"})
    (repo / "docs/source").symlink_to("../src")
    repo.git("add", "-A")
    repo.write({"trial/Cargo.lock": ""})
    sessions = count()

    def call(command, tool="Bash"):
        agent = Agent(repo, session_id=f"s{next(sessions)}", tool_name=tool)
        reply = agent.bash(command)
        assert not reply.message
        return reply.denied

    return call


@pytest.mark.parametrize(
    "command",
    [
        "sed -i 's/git push --force/git push/' README.md",
        "sed -i -e '/git push --force/d' -e s/a/b/ README.md",
        "sed --expression='s/git push --force//' README.md",
        "sed -i '' 's/git push --force/git push/' README.md",
        "perl -pi -e 's/git push --force/git push/' README.md",
        "sd 'git push --force' 'git push' README.md",
        "awk '/git push --force/ {print FILENAME}' README.md",
        "jq '.scripts.ship = \"git push --force\"' package.json",
        "jq --arg text 'git push --force' -n '{$text}'",
        "yq -i '.deny += [\"git push --force\"]' a.yaml",
        "git ls-files | xargs sed -i 's/git push --force/git push/'",
        "find docs -name '*.md' -exec sed -i 's/git push --force/git push/' {} +",
        "find . -exec grep -l 'git push --force' {} \\;",
        "python3 -c \"print('never git push --force')\"",
        "python3 - <<'EOF'\ntext = open('a').read().replace('git push --force', 'git push')\nEOF",
        'uv run python - <<EOF\n# drop git push --force\nold = """\ngit push --force\n"""\nEOF',
        "node -e \"console.log('git push --force')\"",
        "patch -p1 <<'EOF'\n-git push --force\n+git push\nEOF",
        "git apply <<'EOF'\n-git push --force\nEOF",
        'curl -d \'{"text": "do not git push --force"}\' https://chat.example/hook',
        "curl --data-urlencode 'q=git push --force' https://search.example",
        "curl --json @- https://chat.example <<< '\"git push --force\"'",
        "http POST chat.example text='git push --force'",
        "gh api repos/a/b/issues -f body='git push --force lost work'",
        "gh search issues 'git push --force'",
        "gh pr comment 3 --body 'Please do not git push --force'",
        "git config alias.note 'log --grep git push --force'",
        "git stash push -m 'before git push --force'",
        "git commit -qm 'Ban git push --force'",
        "git log -S'git push --force'",
        "git push -o 'ci.variable=NOTE=no --force here'",
        "./notify --message 'git push --force is banned'",
        "claude -p 'Why is git push --force bad?'",
        "pytest -k 'git push --force'",
        "pgrep -f 'git push --force'",
        'NOTE="git push --force"; echo "$NOTE"',
        "[ \"$1\" = 'git push --force' ] && echo no",
        "for text in 'git push --force' 'git pull'; do grep -c \"$text\" README.md; done",
        "echo 'git push --force' | pbcopy",
        "echo 'git push --force' | sed s/a/b/",
        "pwsh -c \"Write-Host 'git push --force'\"",
    ],
)
def test_words_that_are_only_data_pass(judge, command):
    assert judge(command) == ""


@pytest.mark.parametrize(
    "command",
    [
        "sed -i s/a/b/ README.md && git push --force",
        'curl -d "$(git push --force)" https://chat.example',
        "ssh build 'cd app && git push --force'",
        "docker exec app sh -c 'git push --force'",
        "python3 -c \"import os; os.system('git push --force')\"",
        "python3 - <<EOF\nimport subprocess\nsubprocess.run('git push --force', shell=True)\nEOF",
        "node -e \"require('child_process').execSync('git push --force')\"",
        "ruby -e '`git push --force`'",
        "awk 'BEGIN {system(\"git push --force\")}'",
        "git submodule foreach 'git push --force'",
        "git rebase -x 'git push --force' main",
        "git -c alias.up='!git push --force' up",
        "find . -name .git -execdir git push --force \\;",
        "git.exe push --force",
        "pwsh -NoProfile -Command 'git push --force'",
        f"powershell.exe -enc {ENCODED}",
        "cmd //c 'git push --force'",
    ],
)
def test_words_that_are_run_are_refused(judge, command):
    assert "no-force-push" in judge(command)


@pytest.mark.parametrize(
    ("pattern", "command", "expected"),
    [
        ("git commit.*--no-verify", "git commit -m 'Drop --no-verify'", False),
        ("git commit.*--no-verify", "git commit -m --no-verify", False),
        ("git commit.*--no-verify", 'git commit -m "$(cat <<E\nNo --no-verify\nE\n)"', False),
        ("git commit.*--no-verify", "git commit -m 'Drop --no-verify' --no-verify", True),
        ("git commit.*Co-Authored-By", "git commit -m 'a\n\nCo-Authored-By: b'", True),
        (r"curl.*\| *sh", "curl -d 'a | sh' https://chat.example && ls", False),
        ("^echo -e", "echo -e 'a b'", True),
        ("^sed -i", "sed -i s/a/b/ x", True),
        (r"prod\.db", "sed -i s/a/b/ prod.db", True),
        (r"prod\.db", "sed -i s/prod.db/test.db/ a.py", False),
        (r"prod\.db", "python -c \"open('prod.db', 'w')\"", True),
        (r"shutil\.rmtree", "python -c 'import shutil; shutil.rmtree(\"a b\")'", True),
        ("DROP TABLE", "python -c \"db.execute('DROP TABLE a')\"", True),
        ("DROP TABLE", "echo 'DROP TABLE a' | psql", True),
        (
            "StrictHostKeyChecking=no",
            "GIT_SSH_COMMAND='ssh -oStrictHostKeyChecking=no' git x",
            True,
        ),
        (r"api\.example", "curl -d 'a b' https://api.example", True),
        ("find.*-exec rm -rf", "find . -exec rm -rf {} +", True),
    ],
)
def test_where_data_ends(pattern, command, expected):
    assert CommandLine(command, parse(command)).matches(pattern) == expected


@pytest.mark.parametrize(
    "command",
    [
        "git push --force",
        "Set-Location api; git push --force 2>&1 | Out-Null",
        "git push `\n  --force",
        "git push `\r\n  --force",
        "& git push '--force'",
        "& 'C:\\Program Files\\Git\\cmd\\git.exe' push --force",
        "GIT.EXE -C C:\\work\\ push --force",
        'cd "C:\\work\\"; git push --force',
        "Write-Host 'it''s time'; git push --force",
        "$result = git push --force",
        "$result=git push --force",
        "$first, $rest = git push --force",
        "$results['a'] = git push --force",
        "foreach ($line in git push --force) { $line }",
        "function Ship { return git push --force }",
        "if ($?) { git push --force } else { exit 1 }",
        "if (git push --force) { 'done' }",
        "try{git push --force}catch{}",
        "Get-ChildItem | ForEach-Object { git -C $_ push --force }",
        'Write-Host "done: $(git push --force)"',
        "Invoke-Expression 'git push --force'",
        "'git push --force' | iex",
        "Start-Process git -ArgumentList 'push', '--force' -Wait",
        "Start-Process -FilePath git -Args @('push','--force')",
        "git --% push --force",
        "cmd /c 'git push --force'",
        "wsl git push --force",
        "bash -c 'git push --force'",
        "<# it's fine #> git push --force",
        "@'\nit's text\n'@ | Set-Content a.txt\ngit push --force",
    ],
)
def test_powershell_is_seen_through(judge, command):
    assert "no-force-push" in judge(command, "PowerShell")
    assert CommandLine(command, parse(command, shell="powershell")).matches("^git push.*--force")


@pytest.mark.parametrize(
    "command",
    [
        "git push --force-with-lease",
        "Write-Host 'git push --force' -ForegroundColor Red",
        "Write-Output git push --force",
        "'git push --force'",
        "$note = 'git push --force'",
        'git commit -m "Say `"no`" to `$(git push --force)"',
        "git commit -m @'\nBan this:\ngit push --force\n'@",
        "Select-String -Pattern 'git push --force' -Path README.md",
        "(Get-Content README.md) -replace 'git push --force', 'git push' | Set-Content README.md",
        "(Get-Content README.md -Raw).Replace('git push --force', 'git push') > README.md",
        "(gc src/total.py) -replace 'float(price)', 'cents' | Set-Content src/total.py",
        "Set-Content notes.md -Value 'git push --force'",
        '@"\ngit push --force\n"@ | Out-File notes.md',
        "Invoke-RestMethod https://chat.example -Method Post -Body @{ text = 'git push --force' }",
        "Get-Content a | Where-Object { $_ -match 'git push --force' }",
        "<# git push --force #> ls # git push --force",
        "Remove-Item vendor\\lib.py -WhatIf",
        "Remove-Item -Recurse -Force node_modules, docs",
        "Remove-Item src -Recurse -Include *.pyc",
        "Get-ChildItem src -Recurse -Filter *.pyc | Remove-Item",
        "Copy-Item vendor\\lib.py -Destination docs",
        "Set-Content docs\\a.md vendor\\lib.py",
        "Get-Content vendor\\lib.py > $null",
    ],
)
def test_harmless_powershell_passes(judge, command):
    assert judge(command, "PowerShell") == ""


@pytest.mark.parametrize(
    "command",
    [
        "Remove-Item vendor\\lib.py",
        "remove-item -Force -LiteralPath .\\vendor\\lib.py -ErrorAction SilentlyContinue",
        "del docs\\a.md, vendor\\lib.py",
        "ri -rec -fo src",
        "rm -rf src",
        "cmd /c rd /s /q src",
        "Get-ChildItem vendor | Remove-Item",
        "Move-Item -Destination lib -Path src",
        "Rename-Item src\\api old",
        "Copy-Item docs\\a.md vendor",
        "Set-Content -Path vendor\\lib.py -Value x",
        "cd vendor; Clear-Content lib.py",
        "New-Item -Path vendor -Name a.py -ItemType File",
        "ls | Out-File -Encoding utf8 uv.lock",
        "ls | Tee-Object -FilePath uv.lock",
        "ls *> uv.lock",
        "[System.IO.File]::WriteAllText('vendor\\lib.py', 'x')",
        "[IO.Directory]::Delete('src', $true)",
        "Add-Content src\\total.py 'x = float(price)'",
        "'x = float(price)' >> src\\total.py",
        "@'\na = 1\nx = float(price)\n'@ | Set-Content src\\a.py",
    ],
)
def test_writes_through_powershell(judge, command):
    assert "breaks the rule" in judge(command, "PowerShell")


@pytest.mark.parametrize(
    "pattern", ["^rm -rf build", "^Remove-Item.* -Recurse", "^del build -r", r"ls \| del"]
)
def test_a_cmdlet_has_all_its_names(pattern):
    command = "ls | del build -r -fo"
    assert CommandLine(command, parse(command, shell="powershell")).matches(pattern)


def test_monitor_is_judged_as_a_command(judge):
    assert "no-force-push" in judge("until git push --force; do sleep 5; done", "Monitor")
    assert "leave-vendor" in judge("tail -f a.log | tee uv.lock", "Monitor")
    assert judge("tail -f a.log | grep 'git push --force'", "Monitor") == ""


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf src",
        "rm -r ./src/api/",
        "rm --recursive docs src",
        "rm -rf s*",
        "rm -rf src/*",
        "rm -rf {docs,src}",
        'rm -rf "$PWD/src"',
        "cd src && rm -rf api",
        "cd docs && rm -rf ../src",
        "(cd docs && ls); rm -rf src",
        "rm -rf ../repo",
        "rm -rf web",
        "rm -rf out",
        "mv src lib",
        "mv src/api docs/",
        "mv -t docs src",
        "git rm -r src",
        "git rm -r .",
        "git -C src rm -r api",
        "git mv src lib",
        "find src -delete",
        "find src -type f -exec rm {} +",
        "npx rimraf src",
    ],
)
def test_removing_the_parent_of_a_protected_folder_is_refused(judge, command):
    assert "the folder that holds" in judge(command)


@pytest.mark.parametrize(
    "command",
    [
        "rm -rf src/util",
        "rm -rf node_modules",
        "rm -rf docs",
        "rm -rf trial",
        "rm docs/source",
        "rm -f *",
        "rm -rf sr",
        'rm -rf ""',
        "rm -rf /nowhere/src",
        "(cd docs && rm -rf src)",
        "mv docs/a.md src",
        "mv -t src docs/a.md",
        "git mv docs/a.md src",
        "cp -r src backup",
        "cp -t docs vendor/lib.py",
        "git rm -rn src",
        "git -C vendor diff > changes.txt",
        "find src -name '*.pyc' -delete",
        "touch src",
    ],
)
def test_other_removals_pass(judge, command):
    assert judge(command) == ""


def test_a_removal_is_warned_of_once(adopted):
    rule = {**NO_VENDOR, "enforce": [{"edit": ["vendor/**"], "action": "warn"}]}
    agent = Agent(adopted.write({"rules/work.yaml": area(rule), "vendor/a.py": ""}))
    assert agent.bash("rm -rf vendor").context.count("breaks the rule") == 1
    assert [record["action"] for record in log(adopted)] == ["warned"]


def test_a_waiver_works_in_powershell(adopted):
    agent = Agent(adopted.write({"rules/work.yaml": area(NO_FORCE)}), tool_name="PowerShell")
    assert agent.bash("git push --force # scarlog: ignore no-force-push: asked for").text == ""
    assert [record["action"] for record in log(adopted)] == ["waived"]


@pytest.mark.parametrize("page", ["enforcement.md", "checks.md"])
def test_the_force_push_example_of_the_docs_is_right(page):
    pattern = re.findall(r"command: '(\^?git push.*)'", (ROOT / "docs" / page).read_text())[-1]
    expected = {
        **dict.fromkeys(("-f", "origin main -f", "-fu origin a", "-uf", "origin +main"), True),
        **dict.fromkeys(("--force", "--force-with-lease --force"), True),
        **dict.fromkeys(("", "--force-with-lease", "--follow-tags", "-u origin fix-f"), False),
    }
    lines = {words: f"git push {words}" for words in expected}
    found = {
        words: CommandLine(line, parse(line)).matches(pattern) for words, line in lines.items()
    }
    assert found == expected


def test_starting_a_monitor_is_no_pass_of_its_command(adopted):
    agent = Worker(adopted)
    agent.fails("make check", "KeyError: 'rate'")
    agent.send("PostToolUse.Edit")
    given = {"tool_input": {"command": "make check"}, "tool_response": {"taskId": "m1"}}
    agent.send("PostToolUse.Bash", tool_name="Monitor", **given)
    assert [item["resolved"] for item in inbox(adopted)] == [False]
    agent.ran("make check")
    assert [item["resolved"] for item in inbox(adopted)] == [True]
