"""The secret guard: which files and values it knows, and what it does with them."""

import json
import os

import pytest

from tests.support.hook_events import Agent, log, noise, payload, stored, token

VALUE = noise(20)


@pytest.fixture
def agent(adopted):
    return Agent(adopted)


def shown(agent, text, command="./run", **changes):
    """What the model gets of a command's output."""
    response = {"stdout": text}
    call = {"tool_input": {"command": command}, "tool_response": response}
    reply = agent.send("PostToolUse.Bash", **call, **changes)
    assert not reply.message
    return reply.own.get("updatedToolOutput", response)["stdout"]


def failed(agent, text):
    call = {"tool_name": "Bash", "tool_input": {"command": "./run"}}
    calls = [{**call, "tool_response": f"Exit code 1\n{text}"}]
    return agent.send("PostToolBatch.Bash", tool_calls=calls)


@pytest.mark.parametrize(
    "command",
    [
        "git show HEAD:.env",
        "sudo cat $HOME/.netrc",
        "cat .env | gzip | base64",
        "cat .env | xargs",
        "cat $(ls src) .env",
        "echo $GITHUB_TOKEN",
        'echo "${AWS_SECRET_ACCESS_KEY}"',
        "printenv OPENAI_API_KEY",
        "gh auth token",
    ],
)
def test_printing_a_credential_is_refused(agent, command):
    agent.repo.write({".env": f"API_KEY={VALUE}\n", ".netrc": f"machine a password {VALUE}\n"})
    assert "credential" in agent.bash(command, env={"HOME": str(agent.repo.root)}).denied


@pytest.mark.parametrize(
    "command",
    [
        "gh auth token | docker login --password-stdin",
        "echo $API_TOKEN | gh secret set API_TOKEN",
        'echo "$(cat .env)" > copy',
        "cat .env | wc -l | tr -d ' '",
        "diff -q .env .env.example",
        "jq keys credentials.json",
    ],
)
def test_using_a_credential_without_printing_it_passes(agent, command):
    agent.repo.write({".env": f"API_KEY={VALUE}\n", "credentials.json": f'{{"token": "{VALUE}"}}'})
    assert agent.bash(command).text == ""


def test_credentials_in_reads_writes_and_prompts(agent):
    repo = agent.repo.write({".env": "PIN=hunter-two\n", "old.py": f"T = '{token()}'\nN = 1\n"})
    refused = [
        agent.read(".env"),
        agent.write("a.py", token()),
        agent.bash(f"curl -u me:{token()} example.com"),
    ]
    assert all("credential" in reply.denied for reply in refused)
    prompts = [agent.prompt(f"use {token()}"), agent.prompt("see @.env, please")]
    assert all(reply.blocked and reply.own["suppressOriginalPrompt"] for reply in prompts)
    assert token() not in "".join(reply.text for reply in refused + prompts)
    assert token().encode() not in stored(repo) and "curl -u me:[REDACTED" in log(repo)[2]["detail"]
    passing = [
        agent.read(".env.example"),
        agent.edit("old.py", "N = 1", "N = 2"),
        agent.prompt("is .env ignored?"),
    ]
    passing.append(
        agent.write("a.py", f"T = '{token()}'  # scarlog: ignore secret: a revoked fixture")
    )
    assert [reply.text for reply in passing] == [""] * 4
    assert (
        "mark that hid it" in agent.write("old.py", "T = '[REDACTED GitHub token]'\nN = 2\n").denied
    )
    repo.write({"hooks/policy.yaml": "secrets: {allow: [/.env]}\n", "web/.env": "PIN=4711\n"})
    assert agent.read(".env").text == "" and agent.read("web/.env").denied


def test_the_whole_environment_is_refused_only_if_it_holds_a_secret(agent):
    assert agent.bash("env").text == ""
    assert "$DB_PASSWORD" in agent.bash("env", env={"DB_PASSWORD": "long enough"}).denied


def test_output_is_redacted_in_its_own_shape(agent):
    for name, old in (("PostToolUse.Bash", "running"), ("PostToolUse.Read", "return")):
        text = json.dumps(payload(agent.repo, name)["tool_response"])
        assert agent.send(name).text == ""
        reply = agent.send(name, tool_response=json.loads(text.replace(old, token())))
        assert reply.own["updatedToolOutput"] == json.loads(
            text.replace(old, "[REDACTED GitHub token]")
        )
    reply = agent.send("PostToolUseFailure.Bash", error=f"Exit code 1\n{token()}")
    assert "no hook can hide" in reply.message and token() not in reply.text


@pytest.mark.parametrize(
    ("name", "content"),
    [
        (".env", f'export API_KEY="{VALUE}"  # live\r\n'),
        (".env", f"API_KEY={VALUE}\r\n".encode("utf-16")),
        (".env", f"\ufeffAPI_KEY = {VALUE}\n# caf".encode() + b"\xe9"),
        (".env", f"DB=Server=db;User Id=app;Password={VALUE};\n"),
        (".env", f"FEED=https://shop.test/feed?page=1&access_token={VALUE}\n"),
        (".env", f"MONGO=mongodb://app:{VALUE}@a:1,b:2/shop\n"),
        (".env", f"ALERT_WEBHOOK=https://chat.test/hooks/{VALUE}\n"),
        (".npmrc", f"//registry.npmjs.org/:_authToken={VALUE}\n"),
        (".netrc", f"machine shop.test\n  login app\n  password {VALUE}\n"),
        (".pgpass", f"db:5432:*:app:{VALUE}\n"),
        (".git-credentials", f"https://app:{VALUE}@shop.test\n"),
        ("config/master.key", VALUE),
        ("deploy/credentials.json", json.dumps({"web": [{"client_secret": VALUE}]})),
        (".streamlit/secrets.toml", f"[db]\npassword = '{VALUE}'\n"),
        ("k8s/secret.yaml", f"kind: Secret\nstringData:\n  login: |\n    {VALUE}\n"),
    ],
)
def test_a_secret_file_is_refused_and_its_value_masked(agent, name, content):
    agent.repo.write({name: content})
    assert "credential file" in agent.read(name).denied
    assert shown(agent, f"got {VALUE}.").startswith("got [REDACTED ")


@pytest.mark.parametrize(
    "line",
    [
        "API_KEY=",
        "API_KEY=<your key>",
        "API_KEY=your-api-key-here",
        "API_KEY=$OTHER_KEY",
        "API_KEY=xxxxxxxxxxxxxxxxxxxx",
        f"API_KEY=encrypted:{noise(60)}",
        "JWT_SECRET=dev-only-secret",
        "DB_USER=shop_app\nDB_PASSWORD=shop_app",
        "DATABASE_URL=postgres://shop:shop@localhost/shop",
        "GOOGLE_APPLICATION_CREDENTIALS=/etc/shop/key.json",
        "MAX_TOKENS=4096\nTOKEN_URL=https://shop.test/oauth/token\nSORT_KEY=created_at",
        f"CLIENT_ID={VALUE}",
        f"SENTRY_DSN=https://{noise(32, '0123456789abcdef')}@o1.ingest.sentry.io/2",
        "# Set the password: ask the team",
    ],
)
def test_a_file_without_a_secret_is_read_whole(agent, line):
    agent.repo.write({".env": f"{line}\n"})
    assert agent.read(".env").text == "" and shown(agent, line, "cat .env") == line


def test_a_file_that_cannot_be_judged_is_refused_by_its_name(agent):
    agent.repo.write({"app.p12": b"0\x82\0\1", ".env": "A=1\n" * 300_000})
    assert agent.read("app.p12").denied and agent.read(".env").denied


def test_a_pipe_or_a_folder_with_a_secret_name_is_not_opened(agent):
    os.mkfifo(agent.repo / ".env")
    (agent.repo / "prod.env").mkdir()
    assert agent.bash("cat .env prod.env").text == ""


def test_settings_with_a_secret_are_read_with_it_masked(agent):
    text = f"host: db\npassword: {VALUE}\nbuild_key: cache-v2\n"
    agent.repo.write({"config/db.yml": text})
    assert agent.read("config/db.yml").text == ""
    masked = text.replace(VALUE, "[REDACTED password]")
    assert shown(agent, text, "cat config/db.yml") == masked
    assert "mark that hid it" in agent.write("config/db.yml", masked).denied
    assert "mark that hid it" in agent.bash(f"cat > config/db.yml <<END\n{masked}END").denied


def test_a_plain_word_is_masked_only_where_it_is_the_password(agent):
    agent.repo.write({".env": "DB_PASSWORD=swordfish\n"})
    text = '{"DB_PASSWORD": "swordfish"} db://app:swordfish@db\nclass swordfish:'
    assert shown(agent, text) == text.replace("swordfish", "[REDACTED DB_PASSWORD]", 2)


def test_output_that_is_one_string_is_masked(agent):
    reply = agent.send("PostToolUse.Bash", tool_response=f"a {VALUE} b", env={"MY_TOKEN": VALUE})
    assert reply.own["updatedToolOutput"] == "a [REDACTED MY_TOKEN] b"


def test_a_changed_value_is_known_at_once_and_a_new_folder_within_a_minute(agent):
    agent.repo.write({"api/.env": f"TOKEN={noise(22)}\n"})
    assert shown(agent, VALUE) == VALUE
    agent.repo.write({"api/.env": f"TOKEN={VALUE}\n", "web/.env": f"SECRET={noise(24)}\n"})
    assert shown(agent, VALUE) == "[REDACTED TOKEN]"
    assert shown(agent, noise(24), "./run --env-file=web/.env") == "[REDACTED SECRET]"
    os.utime(agent.repo / ".git/scarlog/secret-files", (0, 0))
    assert shown(agent, noise(24)) == "[REDACTED SECRET]"


def test_values_are_known_where_the_list_of_files_cannot_be_saved(agent):
    agent.repo.write({"api/.env": f"TOKEN={VALUE}\n"})
    (agent.repo / ".git/scarlog/secret-files").mkdir(parents=True)
    os.utime(agent.repo / ".git/scarlog/secret-files", (0, 0))
    assert shown(agent, VALUE) == "[REDACTED TOKEN]"
    assert not list((agent.repo / ".git/scarlog").glob("secret-files.*"))


def test_a_linked_work_tree_knows_the_values_of_the_main_one(agent, tmp_path):
    agent.repo.write({".env": f"TOKEN={VALUE}\n"}).git("worktree", "add", tmp_path / "linked")
    assert shown(agent, VALUE, cwd=str(tmp_path / "linked")) == "[REDACTED TOKEN]"


def test_a_known_value_stays_out_of_prompts_and_of_other_files(agent):
    agent.repo.write({".env": f"TOKEN={VALUE}\n"})
    refused = [agent.write("src/a.py", f"T = '{VALUE}'"), agent.bash(f"echo {VALUE} > notes")]
    assert all("would write a credential (TOKEN)" in reply.denied for reply in refused)
    assert "(TOKEN)" in agent.prompt(f"log in with {VALUE}").blocked
    assert agent.write("web/.env", f"TOKEN={VALUE}\n").text == ""


def test_the_search_tool_is_refused_only_the_lines_with_a_secret(agent):
    agent.repo.write({".env": f"PORT=1\nTOKEN={VALUE}\n"})

    def grep(**given):
        return agent.send("PreToolUse.Bash", tool_name="Grep", tool_input=given).denied

    assert grep(pattern="TOKEN", path=".env") and grep(pattern=".", glob=".env*")
    assert grep(pattern="PORT", path=".env", context=1) and grep(pattern="(", path=".env")
    assert not grep(pattern="PORT", path=".env")
    assert not grep(pattern="TOKEN", path=".env", output_mode="count")


def test_only_a_known_random_value_from_a_failing_command_ends_the_turn(agent):
    agent.repo.write({".env": f"TOKEN={VALUE}\nPIN=hunter-two\n"})
    reply = failed(agent, f"401 for {VALUE}")
    assert "the value of TOKEN" in reply.blocked and reply.message and VALUE not in reply.text
    assert failed(agent, f"hunter-two {token()}").text == ""


def test_the_policy_allows_a_variable_by_its_name(agent):
    policy = "secrets: {allow: [TOKEN]}\n"
    agent.repo.write({".env": f"TOKEN={VALUE}\n", "hooks/policy.yaml": policy})
    assert agent.read(".env").text == "" and failed(agent, VALUE).text == ""
    assert shown(agent, VALUE) == VALUE
    assert agent.repo.append(".env", "PIN=4711\n") and agent.read(".env").denied


@pytest.mark.parametrize("policy", ["", "secrets: off\n"])
def test_a_known_value_is_never_stored(agent, policy):
    value = "plum-tree-ladder"  # nothing but the file says that this is a secret
    agent.repo.write({".env": f"DB_PASSWORD={value}\n", "hooks/policy.yaml": policy})
    command = {"command": f"./login {value}"}
    agent.bash(f"./login {'a' * 275} {value}")  # the log would cut this value in two
    agent.send("PostToolUseFailure.Bash", tool_input=command, error=f"Exit code 1\nError: {value}")
    edit = {"file_path": str(agent.repo / "src/total.py"), "old_string": "a", "new_string": value}
    agent.send("PostToolUse.Edit", tool_input=edit)
    agent.send("PostToolUse.Bash", tool_input=command)
    agent.send("Stop", last_assistant_message=f"I used {value}.")
    agent.prompt(f"No, that's wrong: never use {value}")
    state = stored(agent.repo)
    assert b"plum" not in state
    for kept in ("./login ", "Error: ", "with `", "I used ", "never use "):
        assert f"{kept}[REDACTED DB_PASSWORD]".encode() in state
