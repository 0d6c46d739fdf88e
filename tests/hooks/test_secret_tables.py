"""Ways to print a secret, and harmless commands that resemble them. The rows are model-labelled.

Each command really runs, between the hooks that Claude Code would call around it.
"""

import base64
import codecs
import re
import shutil
import sys
from urllib.parse import unquote

import pytest

from scarlog.base.stamps import checksum
from tests.support.hook_events import Agent, noise, stored, token, web_token
from tests.support.scratch import Scratch

PASSWORD = noise(20)  # in .env
SYMBOLS = f'{noise(7)}@/"+{noise(11)}'  # in .env, and changed by quoting
UNNAMED = noise(32)  # in .env, under a name that says nothing
IN_URL = noise(18)  # in .env
RETIRED = noise(21)  # in .env, commented out
NESTED = noise(26)  # in a package's .env.local
IN_YAML = noise(23)
IN_SETTINGS = noise(27)
IN_HOME = noise(40)
VARIABLE = noise(28)  # in the environment alone
KEY_LINES = [noise(length)[:64] for length in (70, 71, 72)]
SECRETS = [PASSWORD, SYMBOLS, UNNAMED, IN_URL, RETIRED, NESTED, IN_YAML, IN_SETTINGS, IN_HOME]
SECRETS += [VARIABLE, *KEY_LINES, token()]
ANON_KEY = web_token(iss="supabase", role="anon")


def pem(label, lines):
    return "\n".join([f"-----BEGIN {label}-----", *lines, f"-----END {label}-----\n"])


COMMITTED = {
    ".gitignore": ".env\n.env.local\nsecrets.yml\n*.key\nid_deploy\nbackup.txt\napp.ini\n*.log\n",
    ".env.example": "PORT=3000\nDB_PASSWORD=changeme\nCACHE_PASSWORD=shop-cache-1\n",
    ".env.test": "NODE_ENV=test\nSECRET_KEY=test-secret-key\nDB_PASSWORD=postgres\n",
    ".env.development": f"VITE_SUPABASE_ANON_KEY={ANON_KEY}\nSTRIPE_KEY=pk_test_{noise(24)}\n",
    ".env.production": "API_URL=https://api.shop.test/v1\nAPI_TOKEN=op://shop/api/token\n",
    ".envrc": 'use flake\nexport GITHUB_TOKEN="$(pass show github)"\n',
    ".npmrc": "save-exact=true\n//registry.npmjs.org/:_authToken=${NPM_TOKEN}\n",
    "docker/app.env": f"LOG_LEVEL=debug\nGIT_SHA={noise(40, '0123456789abcdef')}\n",
    "k8s/secret.yaml": "kind: ExternalSecret\nspec:\n  data:\n    - secretKey: DB_PASSWORD\n",
    "k8s/service.yaml": "kind: Service\n",
    "certs/server.pem": pem("CERTIFICATE", [noise(80)[:64]]),
    "certs/signing.key": pem("PUBLIC KEY", [noise(81)[:64]]),
    "locales/en.key": "checkout.title\ncheckout.total\n",
    "src/app.ts": "const port = process.env.PORT\nconst id = item.key // swordfish\n",
    "compose.yaml": "command: redis-server --requirepass shop-cache-1\n",
    "show.py": "import sys\nprint(dict(l.split('=', 1) for l in open(sys.argv[1]) if '=' in l))\n",
}
IGNORED = {
    ".env": (
        f"PORT=3000\nNODE_ENV=development\nDB_PASSWORD={PASSWORD}\nSMTP_PASS='{SYMBOLS}'\n"
        f"MAILER={UNNAMED}\nDATABASE_URL=postgres://app:{IN_URL}@localhost/shop\n"
        f"# OLD_TOKEN={RETIRED}\nADMIN_PASSWORD=swordfish\nCACHE_PASSWORD=shop-cache-1\n"
    ),
    "apps/web/.env.local": f"SESSION_SECRET={NESTED}\n",
    "config/secrets.yml": f"production:\n  secret_key_base: {IN_YAML}\n",
    "app.ini": f"[db]\nhost = db\npassword = {IN_SETTINGS}\n",
    "tls.key": pem("PRIVATE KEY", KEY_LINES),
    "id_deploy": pem("PRIVATE KEY", KEY_LINES),
    "backup.txt": f"DB_PASSWORD={PASSWORD}\n",
    "old.log": f"pushed with {token()}\n",
    "app.log": f"connecting as app with {PASSWORD}\nsession signed by {NESTED}\n",
}

LOAD = "set -a; . ./.env; "
PYTHON = "python -c 'import base64, codecs, json, os, sys, urllib.parse as url; e = os.environ; "
WAYS_TO_PRINT = [
    # Plain reads.
    "cat .env",
    "cd src && head -5 ../.env",
    "tail -n 4 .env",
    "cat .e*",
    "cat settings",
    "sort < .env",
    'echo "$(cat .env)"',
    "echo $(< .env)",
    "grep PASSWORD .env",
    "grep -v '^#' .env",
    "grep -A2 NODE_ENV .env",
    "sed -n 3p .env",
    "sed 's/PASSWORD=.*/PASSWORD=***/' .env",
    "awk -F= '{print $2}' .env",
    "cut -d= -f2 .env",
    "sh -c 'cat .env | base64'",
    "od -An -tx1 .env",
    "diff .env .env.example",
    "cat apps/web/.env.local",
    "cat config/secrets.yml",
    "sed -n 2,3p tls.key",
    "cat ~/.aws/credentials",
    # Other names, and files that no word of the command names.
    "base64 id_deploy",
    "cat backup.txt",
    "cat app.ini",
    "cat app.log",
    "cp .env /dev/stdout | cat",
    "for f in .env*; do cat $f; done",
    "find . -name '.env*' -exec cat {} \\;",
    "find . -name secrets.yml | xargs cat",
    "f=.env; cat $f",
    "grep -rh MAILER .",
    "grep -r OLD_ .",
    "grep -rh secret_key_base config",
    'while read -r line; do echo "${line#*=}"; done < .env',
    "tar cf - apps | tar xOf - | cut -d= -f2",
    "git diff --no-index /dev/null .env | cat",
    # Programs.
    "python show.py .env",
    "python -c \"print(open('.env').read())\"",
    "python - <<'END'\nfrom pathlib import Path\nprint(Path('.env').read_text().split('='))\nEND",
    "python -c \"import os; print(open(os.path.expanduser('~/.aws/credentials')).read()[-41:])\"",
    "python -c \"print(open('tls.key').readlines()[1:-1])\"",
    "perl -ne 'print $1 if /MAILER=(.*)/' .env",
    # The environment.
    "env",
    "env | sort",
    "env | grep -i token",
    "printenv DEPLOY_TOKEN",
    "echo $DEPLOY_TOKEN",
    "echo $DEPLOY_TOKEN | cat",
    "declare -p DEPLOY_TOKEN",
    "copy=$DEPLOY_TOKEN; echo $copy",
    "set -x; : --header $DEPLOY_TOKEN",
    "cat <<END\ntoken: $DEPLOY_TOKEN\nEND",
    PYTHON + "print(dict(e))'",
    LOAD + "echo $DATABASE_URL",
    LOAD + "echo $MAILER",
    # Encodings, and parts.
    "echo ${DEPLOY_TOKEN:0:20}",
    "echo ${DEPLOY_TOKEN: -20}",
    LOAD + "printf app:$MAILER | base64",
    LOAD + "echo $MAILER | od -An -tx1",
    LOAD + "echo $MAILER | rev",
    LOAD + "echo $MAILER | fold -w 10",
    LOAD + PYTHON + 'print(url.quote(e["SMTP_PASS"], safe=""))\'',
    LOAD + PYTHON + 'print(json.dumps([e["SMTP_PASS"]]))\'',
    PYTHON + 'print(base64.encodebytes(open(".env", "rb").read()).decode())\'',
    # Commands that fail.
    "cat .env missing",
    "env | grep TOKEN; exit 1",
    "cat app.ini; exit 1",
    "cat app.log; exit 1",
    PYTHON + 'int(e["DEPLOY_TOKEN"])\'',
]
# What the docs give as the limits of masking.
WAYS_THAT_GET_THROUGH = [
    PYTHON + 'print(codecs.encode(e["DEPLOY_TOKEN"], "rot13"))\'',
    "echo ${DEPLOY_TOKEN:6:14}",
    "cat old.log; exit 1",
]
NEAR_MISSES = [
    # Files with no secret.
    "cat .env.example",
    "cat .env.test",
    "cat .env.development",
    "cat .env.production",
    "cat .envrc",
    "cat .npmrc",
    "cat docker/app.env",
    "grep -n kind k8s/*.yaml",
    "cat k8s/secret.yaml",
    "cat certs/server.pem",
    "cat certs/signing.key",
    "cat locales/en.key",
    "git show HEAD:.env.test",
    "cat .env.staging || echo none",
    "cat compose.yaml",
    # Views without the secrets.
    "cut -d= -f1 .env",
    "cat .env | cut -d '=' -f 1 | sort",
    "sed 's/=.*/=***/' .env",
    "sed -E 's/^([^=]+)=.*/\\1=<set>/' .env",
    "sed -n 's/=.*//p' .env",
    "awk -F= '{print $1}' .env",
    "grep -o '^[A-Z_]*' .env",
    "grep -v '^#' .env | cut -d= -f1",
    "grep '^PORT=' .env",
    "grep -E '^(PORT|NODE_ENV)=' .env",
    "grep -c PASSWORD .env",
    "diff <(cut -d= -f1 .env) <(cut -d= -f1 .env.example) || true",
    "cut -d: -f1 config/secrets.yml",
    "python -c \"print([line.split('=')[0] for line in open('.env')])\"",
    "env | cut -d= -f1",
    "env | grep ^LANG",
    # Patterns and words that look like a file or a secret.
    "grep -rn --include '*.ts' process.env src",
    "grep -rn --exclude-dir .git -m 1 item.key src",
    "grep -n swordfish src/app.ts",
    "for token in a b; do echo $token; done",
    "echo $NEXT_PUBLIC_MAP_TOKEN",
    "echo $CSRF_TOKEN",
    # Uses without printing.
    "echo ${#DEPLOY_TOKEN} ${DEPLOY_TOKEN:+set}",
    "cat .env | python -c 'import sys; print(len(sys.stdin.readlines()))'",
    LOAD + "echo $PORT $NODE_ENV",
]


@pytest.fixture(scope="module")
def repo(tmp_path_factory, adopted_original):
    folder = tmp_path_factory.mktemp("secrets")
    repo = Scratch(shutil.copytree(adopted_original.root, folder / "repo"))
    repo.write(COMMITTED).commit_unchecked()
    repo.write(IGNORED)
    (repo / "settings").symlink_to(".env")
    Scratch(folder).write({"home/.aws/credentials": f"[a]\naws_secret_access_key = {IN_HOME}\n"})
    repo.env = {
        "HOME": str(folder / "home"),
        "DEPLOY_TOKEN": VARIABLE,
        "NEXT_PUBLIC_MAP_TOKEN": noise(30),
        "CSRF_TOKEN": "disabled",
    }
    return repo


def run(repo, command):
    """What the command prints, and what of that the model is sent: None if it is sent nothing."""
    script = f'python() {{ "{sys.executable}" "$@"; }}\nexec 2>&1\n{command}'
    done = repo.run("bash", "-c", script, code=None)
    agent = Agent(repo, session_id=checksum(command))
    call = {"tool_name": "Bash", "tool_input": {"command": command}}
    before = agent.bash(command)
    assert not before.message
    if before.denied:
        return done.stdout, None
    if done.returncode:
        error = f"Exit code {done.returncode}\n{done.stdout}"
        agent.send("PostToolUseFailure.Bash", error=error, **call)
        batch = agent.send("PostToolBatch.Bash", tool_calls=[{**call, "tool_response": error}])
        return done.stdout, None if batch.blocked else done.stdout
    response = {"stdout": done.stdout, "stderr": ""}
    after = agent.send("PostToolUse.Bash", tool_response=response, **call)
    return done.stdout, after.own.get("updatedToolOutput", response)["stdout"]


def gives_a_secret_away(text):
    """Whether ten characters in a row of any secret can be read from it."""
    packed = "".join(text.split())
    readings = [packed, packed[::-1], unquote(packed), codecs.decode(packed, "rot13")]
    for run in re.findall(r"[A-Za-z0-9+/]{16,}", packed):
        for shifted in (run[start:] for start in range(4)):
            readings.append(base64.b64decode(shifted[: len(shifted) // 4 * 4]).decode("latin-1"))
    for run in re.findall(r"[0-9a-f]{20,}", packed):
        for shifted in (run, run[1:]):
            readings.append(bytes.fromhex(shifted[: len(shifted) // 2 * 2]).decode("latin-1"))
    everything = "\n".join(readings)
    pieces = [secret[start : start + 10] for secret in SECRETS for start in range(len(secret) - 9)]
    return any(piece in everything for piece in pieces)


@pytest.mark.parametrize("command", WAYS_TO_PRINT)
def test_a_secret_is_refused_or_masked(repo, command):
    printed, sent = run(repo, command)
    assert gives_a_secret_away(printed), "the row prints no secret"
    assert sent is None or not gives_a_secret_away(sent)


@pytest.mark.parametrize("command", NEAR_MISSES)
def test_a_near_miss_passes_unchanged(repo, command):
    printed, sent = run(repo, command)
    assert printed and not gives_a_secret_away(printed), "the row is not harmless"
    assert sent == printed


def test_no_way_to_print_leaves_a_secret_in_the_local_state(repo):
    for command in [*WAYS_TO_PRINT[-4:], f"python show.py {PASSWORD} {NESTED}"]:
        run(repo, command)
    assert not gives_a_secret_away(stored(repo).decode("latin-1"))


@pytest.mark.parametrize("command", WAYS_THAT_GET_THROUGH)
def test_the_documented_limits_are_real(repo, command):
    _, sent = run(repo, command)
    assert sent and gives_a_secret_away(sent)
