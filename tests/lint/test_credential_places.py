"""Credentials that are known by where they stand, and how one could reach a tracked file."""

import pytest

from scarlog.base.errors import ScarlogError
from scarlog.credentials.places import PLACES
from scarlog.credentials.scan import mask, redact, redact_command, redact_data
from scarlog.setup.gates.source import parse_source
from tests.support.hook_events import Agent, log, noise, stored, token
from tests.support.lessons import Worker, inbox, learn
from tests.support.scratch import ENTRY, area, entry

SECRET = f"7{noise(19)}"
PLACES_FOR_ANY_VALUE = [
    "postgres://app:{}@db/shop",
    "redis://:{}@localhost:6379/0",
    "https://shop.test/api?page=2&access_token={}&x=1",
    "PGPASSWORD={} psql",
    "export DB_PASS='{}'",
    "docker run -e MYSQL_PWD={} mysql",
    "login --password={} --user app",
    "java -Dspring.datasource.password={} -jar a.jar",
    "host=db password={} user=app",
    "Server=db;Pwd={};Encrypt=true",
    'password = "{}"',
    '{{"user": "app", "dbPassword": "{}"}}',
    'curl -d "{{\\"password\\": \\"{}\\"}}" shop.test',
    "mysql -u app -p{} shop",
    "curl -s -u app:{} https://shop.test",
    "curl \\\n  --user 'app:{}' https://shop.test",
    "openssl pkcs12 -in a.p12 -passin pass:{}",
    "echo {} | docker login -u app --password-stdin",
    "ALTER ROLE app WITH PASSWORD '{}';",
]
PLACES_FOR_NO_WORD = [
    "login --password {} --user app",
    "deploy --api-key {}",
    "keytool -list -storepass {}",
    "curl -H 'Authorization: Bearer {}' shop.test",
    '{{"Authorization": "Basic {}"}}',
    "sshpass -p {} ssh box",
    "docker login -u app -p {} registry.test",
    "redis-cli -h cache -a {} ping",
    "sqlcmd -S db -P {}",
    "npm config set //registry.test/:_authToken {}",
    "GITLAB_TOKEN={} glab mr list",
]
PLACES_FOR_RANDOM = [
    "password: {}",
    "connect(user='app', password={})",
    "<password>{}</password>",
    "https://{}@git.test/a.git",
    "https://files.test/a?sv=1&sig={}",
    "curl -H 'X-Api-Key: {}' shop.test",
    "curl -H 'PRIVATE-TOKEN: {}' shop.test",
    "curl -u {}: https://shop.test",
    "Cookie: theme=dark; sid={}",
    "sent Bearer {} upstream",
    "client_secret: {}",
    "api_key = '{}'",
    "MAPS_KEY={}",
    "the password is {}.",
]


def is_taken_out(value, text, redactor=redact):
    clean = redactor(text)
    return value not in clean and "[REDACTED " in clean and redactor(clean) == clean


@pytest.mark.parametrize("place", PLACES_FOR_ANY_VALUE + PLACES_FOR_NO_WORD + PLACES_FOR_RANDOM)
def test_a_random_value_is_redacted_in_every_place(place):
    for value in (SECRET, "k3x9q7w2m5z8r4t6", "GCtNnTAFKdzGlfXwGq", noise(32, "0123456789abcdef")):
        text = place.format(value)
        assert is_taken_out(value, text), redact(text)
        assert value not in mask(text) and len(mask(text)) == len(text)


@pytest.mark.parametrize("place", PLACES_FOR_ANY_VALUE + PLACES_FOR_NO_WORD)
def test_a_weak_password_is_redacted_where_the_place_leaves_no_doubt(place):
    for value in ("hunter2", "Summer2026", "MyDog2020", "correct-horse-battery", "Password123"):
        assert is_taken_out(value, place.format(value)), value
    if "Authorization" not in place:
        assert is_taken_out("swordfish", place.format("swordfish"), redact_command)


@pytest.mark.parametrize(
    "value", ["p@ss:w0rd!", "a,b)c(d9", "two words", "$2b$12$Kix9", "été-2026", "*9zk(q", "482913"]
)
def test_a_password_may_hold_any_character(value):
    assert redact(f"PGPASSWORD='{value}' psql") == "PGPASSWORD='[REDACTED password]' psql"


def test_a_value_is_also_redacted_where_it_comes_again():
    assert SECRET not in redact(f"PGPASSWORD={SECRET} failed: {SECRET} is wrong")
    assert SECRET not in redact(f"no user has {SECRET}", printed_by=f"login --password {SECRET}")


@pytest.mark.parametrize(
    "text",
    [
        "the --password flag is ignored, and --token overrides it",
        "token=None was passed, with max_tokens=4096 and key=user_id",
        "connect(user=user, password=password), then login(name, password=hashed)",
        "password = request.form.password or os.environ['DB_PASSWORD']",
        "password: required; token: expired; secret: missing",
        "the Authorization: Bearer header was missing",
        'PGPASSWORD="$DB_PASSWORD" API_TOKEN=$(cat t) SECRET_KEY=${KEY} '
        "--password <yours> --token {{ token }}",
        "postgres://postgres:postgres@localhost:5432/app and https://shop.test:8443/@me",
        "PWD=/srv/app OLDPWD=/srv PASSWORD_FILE=/run/secrets/db TOKEN_TTL=3600 BYPASS=cache2",
        "psql --no-password shop2 && mysql -p shop2 && mkdir -p build2 "
        "&& docker run -p 8080:80 -u 1000:1000 a",
        "token = 'identifier'; sort_key = 'created_at'; cache key: v2-user-17; primary_key=True",
        "credentials: 'include', auth: oauth2, token: base64Encoded, password: Optional[str]",
        "tests/test_auth.py::test_password[empty] failed at src/password.py:41 "
        "and auth/token.ts:12:5",
        "5 passed, first pass: 17ms, commit 3f9a1c7e2b4d",
        r"""content: 'password\s*=\s*".+"' and `password=.*`""",
        "hash the password with sha256 or argon2id; the password is base64-encoded",
    ],
)
def test_ordinary_text_stays_as_it_was_typed(text):
    assert redact(text) == text


@pytest.mark.parametrize(
    "piece",
    [
        "a",
        "pass",
        "password=",
        "-token ",
        "curl ",
        "://a:",
        "key=",
        '"',
        "mysql ",
        "echo a|",
        "A_",
        "cookie: a=b;",
    ],
)
def test_long_text_is_scanned_to_its_end(piece):
    hints = " ".join(hint for _, _, hints, _ in PLACES for hint in hints)
    assert redact(f"{hints} {piece * (100_000 // len(piece))}\n\nPGPASSWORD={SECRET}").endswith(
        "[REDACTED password]"
    )


def leaks(repo, *outputs):
    """Where the secret is: in a file's name or content, in the local state, or in any output."""
    places = {name: name.encode() + data for name, data in repo.files().items()}
    places |= {"state": stored(repo), "output": "".join(outputs).encode()}
    return [name for name, data in places.items() if SECRET[:10].lower().encode() in data.lower()]


def test_a_password_in_a_failed_command_reaches_no_entry(adopted):
    command = (
        f"PGPASSWORD={SECRET} python sync.py --password swordfish "
        f"-H 'Authorization: Bearer {SECRET[::-1]}'"
    )
    agent = Worker(adopted)
    agent.bash(command)
    agent.fixes(f"KeyError: no customer has {SECRET} in the order", command)
    fields = [
        "--mechanism=a",
        "--blast-radius=1 of 3",
        "--cause=old orders",
        "--pinned-by=none: by hand",
    ]
    done = adopted.scarlog("inbox", "accept", inbox(adopted)[0]["id"], *fields)
    assert "python sync.py --password [REDACTED password]" in adopted.read(done.stdout.strip())
    assert leaks(adopted, done.output) == []
    assert "swordfish" not in str(log(adopted, "--all")) and SECRET[::-1].encode() not in stored(
        adopted
    )


@pytest.mark.parametrize("text", [f"postgres://app:{SECRET}@db.shop.io/x", f"--token {SECRET}"])
def test_no_id_or_file_name_is_made_from_a_credential(adopted, text):
    adopted.add_rule()
    logged = "".join(f"{name}: {value}\n" for name, value in ENTRY.items())
    sources = {
        "../in/LOG.md": f"## {text} refused\n\n{logged}",
        "../in/notes.md": (
            f"# Notes\n\n## Use {text}\n\n- Never guess, always try {text}, because it failed.\n"
        ),
        "../in/a.mdc": f"---\ndescription: x\nalwaysApply: true\n---\nConnect with {text} first.\n",
        "../in/patterns.yaml": f"type: meta\ninsight: '{text} went stale'\n",
    }
    outputs = [
        adopted.add_rule("db", id=None, never="connect as root", always=f"use {text}").output,
        adopted.add_rule(
            "db", "--distinct", f"not {text}", id="other", never="keep money as a float"
        ).output,
        adopted.new(title=text, mechanism=text).output,
        adopted.new(date=text, code=2).output,
        learn(adopted, title=text).output,
        adopted.write(sources).scarlog("import", "../in").output,
    ]
    assert outputs[-1].count("imported ") == 4
    assert leaks(adopted, *outputs) == []


def test_an_imported_bullet_that_loses_a_credential_leaves_a_backup(adopted):
    adopted.write(
        {"src/CLAUDE.md": f"- Never guess, always pass --password {SECRET}, because it failed.\n"}
    )
    said = adopted.scarlog("import", "src/CLAUDE.md").output
    assert leaks(adopted, said) == [] and "left out" in said
    (backup,) = (adopted / ".git/scarlog/backups").rglob("CLAUDE.md")
    assert SECRET in backup.read_text() and str(backup) in said


@pytest.mark.parametrize(
    ("given", "requirement"),
    [
        (f"https://git.test/s.git?private_token={SECRET}@v1", "git+https://git.test/s.git@v1"),
        (f"https://git.test/s.git@v1?t={SECRET}", "git+https://git.test/s.git@v1"),
        (f"ssh://git:{SECRET}@git.test/s.git", "git+ssh://git@git.test/s.git"),
        (
            f"https://a.test/s.whl?sig={SECRET}&raw=1#sha256=ab",
            "https://a.test/s.whl?raw=1#sha256=ab",
        ),
    ],
)
def test_a_source_is_written_without_its_credential(repo, given, requirement):
    said = (
        repo.write({".pre-commit-config.yaml": "repos: []\n"})
        .scarlog("init", "--source", given)
        .output
    )
    assert f"pip install '{requirement}'" in repo.read(".github/workflows/scarlog.yml")
    assert leaks(repo, said) == [] and "left out" in said


def test_a_source_with_a_token_in_its_path_is_refused():
    with pytest.raises(ScarlogError, match="holds a credential"):
        parse_source(f"https://files.test/{token()}/scarlog.whl")


@pytest.mark.parametrize(
    "save",
    [
        lambda text: b"It\x92s so.\n" + text.encode(),
        lambda text: f"\n{text}".encode("utf-16"),
        lambda text: f"\n{text}".encode("utf-32-be"),
        lambda text: b"x" * 5_000_000 + b"\n" + text.encode(),
    ],
    ids=["Windows-1252", "UTF-16", "UTF-32", "5 MB"],
)
@pytest.mark.parametrize("name", ["src/CLAUDE.md", "defects/a.yaml"])
def test_a_baselined_unreadable_file_is_still_searched(repo, name, save):
    repo.write({name: save("- [")}).adopt()
    repo.write({name: save(f"- [ {token()}")}).git("add", "-A")
    assert f"secret {name}:2" in repo.found("--staged")
    assert token() not in repo.commit(code=1).output


def test_a_likely_credential_is_a_warning_and_reaches_neither_output_nor_baseline(repo):
    repo.write(
        {
            "CLAUDE.md": f"- Always set PGPASSWORD={SECRET} first.\n",
            "defects/a.yaml": entry(fix="token=None"),
        }
    )
    said = (
        repo.scarlog("check").output
        + repo.scarlog("check", "--format=json").output
        + repo.scarlog("init").output
    )
    assert repo.found() == ["secret CLAUDE.md:1 W"]
    assert leaks(repo, said) == ["CLAUDE.md"]


def test_a_guards_example_of_a_password_still_works(adopted):
    guard = {"content": r'password = "\w+\d"', "blocks": ['password = "hunter2"']}
    adopted.write({"rules/a.yaml": area({"enforce": [guard]})}).scarlog("render")
    assert adopted.found() == []
    assert (
        not Agent(adopted)
        .send("PostToolUse.Read", tool_response={"text": 'password = "hunter2"'})
        .own
    )


def test_the_baseline_holds_no_personal_text(repo):
    repo.write({"CLAUDE.local.md": "- Never mention the merger.\n"}).scarlog("init")
    assert "merger" not in repo.read("lint/baseline.yaml") and repo.found() == []


def test_a_variables_random_value_is_kept_from_the_model_and_code_is_not():
    code = (
        "PASSWORD_MIN_LENGTH=12\nAPI_TOKEN=os.environ['API_TOKEN']\n"
        "SORT_KEY=created_at\nDB_PASSWORD=postgres\n"
    )
    shown = redact_data({"stdout": f".env:3:DB_PASSWORD=k3x9{noise(16)}\n{code}"})
    assert shown == {"stdout": f".env:3:DB_PASSWORD=[REDACTED password]\n{code}"}


def test_a_version_1_baseline_still_covers_a_line_that_is_now_redacted(repo):
    repo.write(
        {"CLAUDE.md": "- Never start the database with PGPASSWORD=swordfish on a laptop.\n"}
    ).adopt()
    assert repo.replace("lint/baseline.yaml", "redacted password", "swordfish").found() == []
