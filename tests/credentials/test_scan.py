"""The credential patterns, the `secret` check, and which files count as credential files."""

import json
import string

import pytest

from scarlog.credentials.files import is_secret_file
from scarlog.credentials.kinds import KINDS
from scarlog.credentials.scan import find_credentials, mask, redact
from tests.support.hook_events import LETTERS, noise, token, web_token
from tests.support.scratch import ROOT, area, entry, shared_data

HEX, CAPITALS = "0123456789abcdef", string.ascii_uppercase + "234567"
PEM = "-----{} RSA PRIVATE KEY-----"
KEY = "\n".join(
    [PEM.format("BEGIN"), noise(64), noise(65)[:64], noise(9) + "==", PEM.format("END")]
)
SAMPLES = {
    "private key": KEY,
    "age secret key": "AGE-SECRET-KEY-1" + noise(58, CAPITALS),
    "AWS access key id": "AKIA" + noise(16, CAPITALS),
    "AWS secret access key": "aws_secret_access_key = " + noise(40, LETTERS + "+/"),
    "AWS Bedrock key": f"ABSK{noise(127)}=",
    "Azure storage key": f"AccountKey={noise(86)}==",
    "Azure shared access key": f"SharedAccessKey={noise(43)}=",
    "Google API key": "AIza" + noise(35),
    "Google OAuth client secret": "GOCSPX-" + noise(28),
    "Google OAuth access token": "ya29." + noise(120),
    "GitHub token": token(),
    "GitHub fine-grained token": f"github_pat_{noise(22)}_{noise(59)}",
    "GitLab token": "glpat-" + noise(20),
    "Anthropic key": f"sk-ant-api03-{noise(93)}AA",
    "OpenRouter key": "sk-or-v1-" + noise(64, HEX),
    "OpenAI key": "sk-proj-" + noise(156),
    "Hugging Face token": "hf_" + noise(34),
    "Groq key": "gsk_" + noise(52),
    "Replicate token": "r8_" + noise(37),
    "Perplexity key": "pplx-" + noise(48),
    "Slack token": f"xoxb-{noise(12, string.digits)}-{noise(13, string.digits)}-{noise(24)}",
    "Slack webhook": (
        f"https://hooks.slack.com/services/T{noise(8, CAPITALS)}/B{noise(9, CAPITALS)}/{noise(24)}"
    ),
    "Discord webhook": f"https://discord.com/api/webhooks/{noise(18, string.digits)}/{noise(68)}",
    "Telegram bot token": f"{noise(10, string.digits)}:AA{noise(33)}",
    "Stripe key": "sk_live_" + noise(24),
    "Stripe webhook secret": "whsec_" + noise(32),
    "Square token": "sq0csp-" + noise(43),
    "Shopify token": "shpat_" + noise(32, HEX),
    "SendGrid key": f"SG.{noise(22)}.{noise(43)}",
    "Mailchimp key": noise(32, HEX) + "-us12",
    "Twilio API key": "SK" + noise(32, HEX),
    "npm token": "npm_" + noise(36),
    "PyPI token": "pypi-AgEIcHlwaS5vcmc" + noise(150),
    "RubyGems key": "rubygems_" + noise(48, HEX),
    "Docker Hub token": "dckr_pat_" + noise(27),
    "DigitalOcean token": "dop_v1_" + noise(64, HEX),
    "Vault token": "hvs." + noise(90),
    "Terraform Cloud token": f"{noise(14)}.atlasv1.{noise(67)}",
    "Pulumi token": "pul-" + noise(40, HEX),
    "Doppler token": "dp.st.dev." + noise(43),
    "Databricks token": "dapi" + noise(32, HEX),
    "Grafana token": f"glsa_{noise(32)}_{noise(8, HEX)}",
    "New Relic key": "NRAK-" + noise(27, CAPITALS),
    "Sentry token": "sntryu_" + noise(64, HEX),
    "Postman key": f"PMAK-{noise(24, HEX)}-{noise(34, HEX)}",
    "Linear key": "lin_api_" + noise(40),
    "Notion token": "ntn_" + noise(46),
    "Atlassian token": "ATATT3" + noise(186),
    "Supabase token": "sbp_" + noise(40, HEX),
    "PlanetScale token": "pscale_tkn_" + noise(43),
    "Tailscale key": f"tskey-auth-{noise(17)}-{noise(33)}",
    "1Password service token": "ops_eyJ" + noise(300),
    "1Password secret key": "A3-" + "-".join(noise(n, CAPITALS) for n in (6, 11, 5, 5, 5)),
    "Adobe client secret": "p8e-" + noise(32),
    "Airtable token": f"pat{noise(14)}.{noise(64, HEX)}",
    "Alibaba access key id": "LTAI" + noise(20),
    "Artifactory token": "AKCp" + noise(69),
    "Brevo key": f"xkeysib-{noise(64, HEX)}-{noise(16)}",
    "Clojars token": "CLOJARS_" + noise(60, HEX),
    "Cloudflare origin key": f"v1.0-{noise(24, HEX)}-{noise(146, HEX)}",
    "Dynatrace token": f"dt0c01.{noise(24, CAPITALS)}.{noise(64, CAPITALS)}",
    "EasyPost key": "EZAK" + noise(54),
    "Entra client secret": f"{noise(3)}8Q~{noise(34)}",
    "Fly.io token": "fm2_" + noise(200),
    "Harness token": f"pat.{noise(22)}.{noise(24, HEX)}.{noise(20)}",
    "Heroku key": "HRKU-AA" + noise(58),
    "MaxMind key": f"{noise(6)}_{noise(29)}_mmk",
    "Microsoft Teams webhook": (
        f"https://shop.webhook.office.com/webhookb2/{noise(36, HEX)}@{noise(36, HEX)}"
        f"/IncomingWebhook/{noise(32, HEX)}/{noise(36, HEX)}"
    ),
    "OpenShift token": "sha256~" + noise(43),
    "Prefect key": "pnu_" + noise(36),
    "ReadMe key": "rdme_" + noise(70, HEX),
    "Shippo token": "shippo_live_" + noise(40, HEX),
    "Sourcegraph token": f"sgp_{noise(16, HEX)}_{noise(40, HEX)}",
    "JSON Web Token": f"eyJ{noise(33)}.eyJ{noise(60)}.{noise(43)}",
    "password in a URL": f"postgres://app:7{noise(15)}@db.internal/shop",
}

JWT = SAMPLES["JSON Web Token"]
# Other forms that the same providers issue: the kind, a prefix, and the secret part.
VARIANTS = [
    ("age secret key", "AGE-SECRET-KEY-PQ-1", noise(58, CAPITALS)),
    ("AWS access key id", "ABIA", noise(16, CAPITALS)),
    ("Hugging Face token", "api_org_", noise(34)),
    ("Stripe key", "sk_prod_", noise(24)),
    ("Slack token", "xoxo-", f"{noise(11, string.digits)}-{noise(32, HEX)}"),
    ("Grafana token", "eyJrIjoi", noise(90)),
    ("Artifactory token", "cmVmdGtu", noise(56)),
    ("Fly.io token", "fo1_", noise(43)),
    ("AWS Bedrock key", "bedrock-api-key-", noise(400, LETTERS + "+/")),
    ("Google API key", "AQ.", f"Ab{noise(23)}-{noise(24)}"),
    *(("GitLab token", f"gl{name}-", noise(20)) for name in ("rtr", "ft", "ffct", "soat", "wt")),
    ("GitLab token", "glcbt-", f"64_{noise(20)}"),
    ("GitLab token", "glimt-", noise(25)),
    ("GitLab token", "glagent-", noise(50)),
    ("GitLab token", "gloas-", noise(64, HEX)),
    ("GitLab token", "GR1348941", noise(20)),
    ("OpenAI key", "sk-None-", noise(48)),
    ("Hugging Face token", "hf_oauth_", noise(34)),
    (
        "Slack token",
        "xoxc-",
        f"{noise(13, string.digits)}-{noise(14, string.digits)}-{noise(64, HEX)}",
    ),
    (
        "Slack webhook",
        f"hooks.slack.com/workflows/T0A1/A0B2/{noise(18, string.digits)}/",
        noise(24),
    ),
    ("Slack webhook", f"hooks.slack.com/triggers/E0A1/{noise(13, string.digits)}/", noise(32, HEX)),
    ("Discord webhook", f"discord.com/api/v10/webhooks/{noise(19, string.digits)}/", noise(68)),
    ("Stripe key", "sk_org_live_", noise(99)),
    ("Stripe webhook secret", "whsec_", f"{noise(10)}+{noise(11)}/{noise(20)}="),
    ("Square token", "EAAA", f"{noise(29)}_{noise(30)}"),
    ("Square token", "sq0csp-", noise(44)),
    ("Square token", "sandbox-sq0csb-", noise(43)),
    *(("Shopify token", f"shp{name}_", noise(32, HEX)) for name in ("rt", "ua")),
    ("Vault token", "hvr.", noise(24)),
    *(("Doppler token", f"dp.{name}.", noise(43)) for name in ("said", "scim", "audit")),
    ("Databricks token", "dose", noise(32, HEX)),
    ("Grafana token", "glc_eyJ", f"{noise(60)}+{noise(62)}=="),
    ("New Relic key", "NRII-", noise(32)),
    ("New Relic key", "", noise(32, HEX) + "FFFFNRAL"),
    ("New Relic key", "eu01xx", noise(26, HEX) + "FFFFNRAL"),
    *(("Sentry token", f"sntry{letter}_", noise(64, HEX)) for letter in "ai"),
    ("Linear key", "lin_oauth_", noise(64, HEX)),
    ("Atlassian token", "ATCTT3", f"{noise(177)}={noise(8, CAPITALS)}"),
    *(("Supabase token", f"sbp_{name}_", noise(40, HEX)) for name in ("oauth", "v0")),
]


def test_every_kind_has_a_sample():
    assert list(SAMPLES) == [kind for kind, _, _ in KINDS]


@pytest.mark.parametrize("kind", SAMPLES)
def test_kind_is_found_and_redacted(kind):
    for frame in ("{}", 'KEY="{}"\n', "a log\\n{} and more", "?key%3D{}&b=1", "\x1b[32m{}\x1b[0m"):
        text = frame.format(SAMPLES[kind])
        [(start, end, found)] = find_credentials(text)
        clean = redact(text)
        assert found == kind and f"[REDACTED {kind}]" in clean
        assert text[start:end][-12:] not in clean and redact(clean) == clean
        assert len(mask(text)) == len(text) and text[start:end][-12:] not in mask(text)


@pytest.mark.parametrize(
    ("kind", "prefix", "secret"), VARIANTS, ids=[f"{row[0]} {row[1][:25]}" for row in VARIANTS]
)
def test_variant_is_redacted_whole(kind, prefix, secret):
    clean = redact(f"KEY={prefix}{secret} and more")
    kept, mark, rest = clean.removeprefix("KEY=").partition(f"[REDACTED {kind}]")
    assert mark and prefix.startswith(kept) and rest == " and more"


def test_github_installation_token_is_redacted_as_the_jwt_that_it_holds():
    assert redact(f"ghs_1234567_{JWT}") == "ghs_1234567_[REDACTED JSON Web Token]"


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(KEY),
        KEY.replace("\n", "\r\n"),
        "\n".join(f"+{line}" for line in KEY.split("\n")),
        "\n".join(f"{number:>6}\t{line}" for number, line in enumerate(KEY.split("\n"))),
        "\n".join(f"keys/a.txt:{number}:{line}" for number, line in enumerate(KEY.split("\n"))),
        KEY[:120],
    ],
)
def test_private_key_as_tools_print_it(text):
    clean = redact(text)
    assert noise(64)[:20] not in clean
    assert noise(65)[:20] not in clean
    assert clean.count("\n") == text.count("\n")


@pytest.mark.parametrize(
    "text",
    [
        "ghp_" + "x" * 36,
        "ghp_" + "0" * 36,
        "AKIA" + "IOSFODNN7EXAMPLE",
        "sk-ant-api03-" + "your-key-goes-here-" * 3,
        "glpat-" + "put-the-real-token-in-here",
        "OPENAI_API_KEY=sk-...",
        "postgres://user:password123@db.example.com/app",
        "postgres://app:${DB_PASSWORD_1}@db.internal/app",
        f"postgres://app:7{noise(15)}@localhost:5432/app",
        f"if text.startswith('{PEM.format('BEGIN')}'):",
        f"{PEM.format('BEGIN')}\n...\n{PEM.format('END')}",
        f"commit {noise(40, HEX)} sha512-{noise(86)}== task-{noise(48)}",
        "hf_oauth_expiration_minutes: 480",
        "pod/glagent-production-7d9f8b6c5d-x2x4q",
        f"FAQ.{noise(50)} overdose{noise(32, HEX)}",
        # Prefixes within base64.
        f"{noise(20)}/EAAA{noise(60)} EAAA{noise(60)}+{noise(20)} {noise(20)}+ABSK{noise(127)}",
        f"EAAA{noise(20)}AAAA{noise(36)}",  # a line of base64 for binary data
        f"{noise(64)}\nEAAA{noise(60)}\n",
    ],
)
def test_placeholders_pass(text):
    assert find_credentials(text) == []


GOOGLE_KEY = SAMPLES["Google API key"]


@pytest.mark.parametrize(
    "text",
    [
        f"The anon key is `{web_token(iss='supabase', role='anon')}`.",
        f"SUPABASE_KEY={web_token(iss='supabase', role='anon')}",
        f"SERVICE_ROLE_KEY={web_token(iss='supabase-demo', role='service_role')}",
        f"STRIPE_KEY=pk_live_{noise(24)}",
        f"NEXT_PUBLIC_SEARCH_API_KEY={noise(32, HEX)}",
        f"RECAPTCHA_SITE_KEY={noise(40)}",
        f"VITE_FIREBASE_API_KEY={GOOGLE_KEY}",
        f'{{\n  apiKey: "{GOOGLE_KEY}",\n  authDomain: "shop.firebaseapp.com"\n}}',
        f"AccountName=devstoreaccount1;AccountKey=Eby8vdM02xNOcqFl{noise(70)}==",
    ],
)
def test_a_key_that_is_public_by_design_is_left_alone(text):
    assert find_credentials(text) == [] and redact(text) == text


@pytest.mark.parametrize(
    "text",
    [
        f"NEXT_PUBLIC_ANON_KEY={web_token(iss='supabase', role='service_role')}",
        web_token(iss="supabase", role="authenticated"),
        f"NEXT_PUBLIC_API_KEY={SAMPLES['OpenAI key']}",
        f"VITE_CLIENT_SECRET={noise(32)}",
        f"FIREBASE_PROJECT=shop\nGEMINI_API_KEY={GOOGLE_KEY}\nHOST=shop.firebaseapp.com",
        f'apiKey: "{GOOGLE_KEY}"',
    ],
)
def test_a_secret_that_resembles_a_public_key_is_redacted(text):
    assert "[REDACTED" in redact(text)


@pytest.mark.parametrize(
    "piece",
    [
        "a",
        "a://",
        "eyJ",
        "sk-",
        "1",
        "xoxb-1-",
        PEM.format("BEGIN") + "\n",
        "-",
        "\\nsk-",
        "EAAA-",
        "whsec_/",
    ],
)
def test_hostile_text_is_scanned_to_its_end(piece):
    hints = " ".join(hint for _, hints, _ in KINDS for hint in hints)
    repeated = piece * (200_000 // len(piece))
    _, _, last_kind = find_credentials(f"{hints} :// {repeated} {token()}")[-1]
    assert last_kind == "GitHub token"


def texts_in(path):
    """The file's text, and for JSON Lines also each value in it."""
    text = path.read_bytes().decode("utf-8", "replace")
    yield text
    if path.suffix == ".jsonl":
        for line in filter(None, text.split("\n")):
            yield from map(str, json.loads(line).values())


@pytest.mark.parametrize("name", ["instructions", "bug-reports"])
def test_no_hit_in_public_text(name):
    hits = []
    for path in shared_data(name).rglob("*"):
        if not path.is_file():
            continue
        for text in texts_in(path):
            for start, _, kind in find_credentials(text):
                hits.append((path.name, kind, text[start : start + 12]))
    assert hits == []


def test_no_hit_in_our_own_source():
    manual = ROOT / "docs/checks.md"  # it shows the bad example of `secret`
    paths = []
    for folder in ("src", "tests", "docs"):
        paths += (ROOT / folder).rglob("*.*[ydn]")
    hits = [path for path in paths if path.is_file() and find_credentials(path.read_text())]
    assert hits in ([], [manual])


def test_credential_files_by_name():
    closed = (
        ".env a/.env.local prod.env .ssh/id_rsa id_ed25519_work "
        "tls.key key.pem ca.key ca-key.pem .aws/credentials"
    )
    assert [name for name in closed.split() if not is_secret_file(name)] == []
    plain = (
        ".env.example .env.sample id_rsa.pub cert.pem fullchain.pem ca.pem "
        ".env.d.ts env.py secrets.py keys.json"
    )
    assert [name for name in plain.split() if is_secret_file(name)] == []


def test_secret_check_names_the_place_and_never_the_value(repo):
    repo.write(
        {
            "CLAUDE.md": f"# Shop\n\nUse {token()}\n",
            "defects/a.yaml": entry(trigger=f"401 for {token()}"),
            "rules/billing.yaml": area({"case": token()}),
            ".claude/agents/a.md": token(),
            "src/other.py": token(),
        }
    )
    repo.scarlog("init")
    places = [".claude/agents/a.md:1", "CLAUDE.md:3", "defects/a.yaml:8", "rules/billing.yaml:6"]
    # The baseline does not cover them.
    assert repo.found() == [f"secret {place}" for place in places]
    outputs = [
        repo.scarlog("check", "--format", name, code=1).output
        for name in ("text", "json", "sarif", "github")
    ]
    assert noise(36).lower() not in "".join([*outputs, repo.read("lint/baseline.yaml")]).lower()
    repo.replace(
        "defects/a.yaml", token(), token() + "  # scarlog: ignore secret: revoked on Monday"
    )
    assert "secret defects/a.yaml:8" not in repo.found()
