"""The kinds of credential that scarlog knows, by their formats.

Few providers document more than a prefix. Most lengths and alphabets are those that public secret
scanners report.
"""

PRIVATE_KEY = "private key"
URL_PASSWORD = "password in a URL"

_B62 = "[A-Za-z0-9]"
_URL = "[A-Za-z0-9_-]"
_B64 = "[A-Za-z0-9+/]"
_HEX = "[0-9a-f]"
_NOT_IN_B64 = "(?<![+/])"  # for a prefix that base64 data can spell
_ASSIGNED = r"""["']?\s{0,3}[:=]\s{0,3}["']?"""  # between a name and its value

_GITLAB_TYPES = ("pat", "dt", "rt", "rtr", "ptt", "cbt", "oas", "ft", "imt", "soat", "ffct", "wt")
_GITLAB_PREFIXES = tuple(f"gl{name}-" for name in _GITLAB_TYPES)

# Between a key's lines there may be escapes, line numbers, diff signs or grep's file names.
_GAP = r"(?:(?!-----)[\s\S]){1,200}?"
_KEY_BODY = (
    rf"{_GAP}{_B64}{{60,}}+=*"  # its first line
    rf"(?:{_GAP}{_B64}{{20,}}+=*)*+"  # further lines
    rf"(?:{_GAP}-----END [A-Z0-9 ]+-----)?"  # the output may be cut before this
)

# Each row has the kind's name, hints of which one must be in the text, and a regex. Where the regex
# has a group, that is the secret.
KINDS: tuple[tuple[str, tuple[str, ...], str], ...] = (
    (
        PRIVATE_KEY,
        ("PRIVATE KEY",),
        rf"-----BEGIN [A-Z0-9 ]{{0,20}}PRIVATE KEY(?: BLOCK)?-----{_KEY_BODY}",
    ),
    ("age secret key", ("AGE-SECRET-KEY-",), r"AGE-SECRET-KEY-(?:PQ-)?1[0-9A-Z]{58}"),
    ("AWS access key id", ("AKIA", "ASIA", "ABIA"), r"A[KSB]IA[A-Z0-9]{16}"),
    (
        "AWS secret access key",
        ("ccess_key", "CCESS_KEY", "AccessKey"),
        rf"(?i:(?:aws_?)?secret_?access_?key){_ASSIGNED}({_B64}{{40}})",
    ),
    (
        "AWS Bedrock key",
        ("ABSK", "bedrock-api-key-"),
        rf"(?:{_NOT_IN_B64}ABSK|bedrock-api-key-){_B64}{{109,}}=*",
    ),
    ("Azure storage key", ("AccountKey=",), rf"AccountKey=({_B64}{{86}}==)"),
    ("Azure shared access key", ("SharedAccessKey=",), rf"SharedAccessKey=({_B64}{{43}}=)"),
    ("Google API key", ("AIza", "AQ."), rf"AIza{_URL}{{35}}|AQ\.{_URL}{{50,}}"),
    ("Google OAuth client secret", ("GOCSPX-",), rf"GOCSPX-{_URL}{{28}}"),
    ("Google OAuth access token", ("ya29.",), r"ya29\.[A-Za-z0-9_.-]{50,}"),
    ("GitHub token", ("ghp_", "gho_", "ghu_", "ghs_", "ghr_"), rf"gh[pousr]_{_B62}{{36,251}}"),
    ("GitHub fine-grained token", ("github_pat_",), r"github_pat_[A-Za-z0-9_]{70,244}"),
    (
        "GitLab token",
        (*_GITLAB_PREFIXES, "glagent-", "GR1348941"),
        rf"(?:gl(?:{'|'.join(_GITLAB_TYPES)})-|GR1348941){_URL}{{20,}}(?:\.\w+)*"
        rf"|glagent-{_URL}{{50,}}",
    ),
    ("Anthropic key", ("sk-ant-",), rf"sk-ant-[a-z]{{3,5}}\d\d-{_URL}{{32,}}"),
    ("OpenRouter key", ("sk-or-v1-",), rf"sk-or-v1-{_HEX}{{64}}"),
    (
        "OpenAI key",
        ("sk-",),
        rf"sk-(?:(?:proj|svcacct|admin|None)-{_URL}{{40,}}|{_B62}{{48}}|{_B62}+T3BlbkFJ{_B62}+)",
    ),
    (
        "Hugging Face token",
        ("hf_", "api_org_"),
        rf"(?:hf|api_org)_{_B62}{{34}}|hf_oauth_{_B62}{{30,}}",
    ),
    ("Groq key", ("gsk_",), rf"gsk_{_B62}{{52}}"),
    ("Replicate token", ("r8_",), rf"r8_{_B62}{{37}}"),
    ("Perplexity key", ("pplx-",), rf"pplx-{_B62}{{48}}"),
    ("Slack token", ("xox", "xapp-"), r"(?:xox[abceoprs]|xapp)-\d+-[A-Za-z0-9-]{20,}"),
    (
        "Slack webhook",
        ("hooks.slack.com",),
        rf"hooks\.slack\.com/(?:services|workflows|triggers)/(?:\w+/){{2,3}}({_B62}{{23,}})",
    ),
    (
        "Discord webhook",
        ("/webhooks/",),
        rf"discord(?:app)?\.com/api/(?:v\d+/)?webhooks/\d+/({_URL}{{60,}})",
    ),
    ("Telegram bot token", (":AA",), rf"(?:bot)?\d{{8,10}}:AA{_URL}{{33}}"),
    (
        "Stripe key",
        ("k_live_", "k_test_", "k_prod_", "k_org_"),
        rf"[sr]k_(?:org_)?(?:live|test|prod)_{_B62}{{24,}}",
    ),
    ("Stripe webhook secret", ("whsec_",), rf"whsec_{_B64}{{32,}}=*"),
    (
        # Base64 of binary data often has EAAA too, but with more runs of A, or with more
        # base64 around it.
        "Square token",
        ("sq0", "EAAA"),
        rf"sq0(?:atp|cs[pb])-{_URL}{{22,44}}"
        rf"|{_NOT_IN_B64}(?<!{_B64}{{64}}\n)EAAA(?!{_URL}{{0,56}}AAAA){_URL}{{60}}(?![+/=_-])",
    ),
    (
        "Shopify token",
        ("shpat_", "shpca_", "shppa_", "shpss_", "shprt_", "shpua_"),
        r"shp(?:at|ca|pa|ss|rt|ua)_[0-9a-fA-F]{32}",
    ),
    ("SendGrid key", ("SG.",), rf"SG\.{_URL}{{22}}\.{_URL}{{43}}"),
    ("Mailchimp key", ("-us",), rf"{_HEX}{{32}}-us\d{{1,2}}"),
    ("Twilio API key", ("SK",), rf"SK{_HEX}{{32}}"),
    ("npm token", ("npm_",), rf"npm_{_B62}{{36}}"),
    ("PyPI token", ("pypi-AgE",), rf"pypi-AgE{_URL}{{50,}}"),
    ("RubyGems key", ("rubygems_",), rf"rubygems_{_HEX}{{48}}"),
    ("Docker Hub token", ("dckr_",), rf"dckr_[po]at_{_URL}{{27,}}"),
    ("DigitalOcean token", ("_v1_",), rf"do[opr]_v1_{_HEX}{{64}}"),
    ("Vault token", ("hvs.", "hvb.", "hvr."), rf"hv[sbr]\.{_URL}{{24,}}"),
    ("Terraform Cloud token", (".atlasv1.",), rf"{_B62}{{14}}\.atlasv1\.{_URL}{{60,}}"),
    ("Pulumi token", ("pul-",), rf"pul-{_HEX}{{40}}"),
    (
        "Doppler token",
        ("dp.",),
        rf"dp\.(?:pt|st|sa|ct|said|scim|audit)\.(?:[a-z0-9_-]{{2,35}}\.)?{_B62}{{40,44}}",
    ),
    ("Databricks token", ("dapi", "dose"), rf"(?:dapi|dose){_HEX}{{32}}"),
    (
        "Grafana token",
        ("glsa_", "glc_eyJ", "eyJrIjoi"),
        rf"glsa_{_B62}{{32}}_{_HEX}{{8}}|(?:glc_eyJ|eyJrIjoi){_B64}{{40,}}=*",
    ),
    (
        "New Relic key",
        ("NRAK-", "NRII-", "FFFFNRAL"),
        rf"NRAK-[A-Z0-9]{{27}}|NRII-{_URL}{{32}}|[a-z0-9]{{6}}{_HEX}{{26}}FFFFNRAL",
    ),
    ("Sentry token", ("sntry",), rf"sntry[uai]_{_HEX}{{64}}|sntrys_eyJ[A-Za-z0-9+/=_]{{60,}}"),
    ("Postman key", ("PMAK-",), rf"PMAK-{_HEX}{{24}}-{_HEX}{{34}}"),
    ("Linear key", ("lin_api_", "lin_oauth_"), rf"lin_(?:api_{_B62}{{40}}|oauth_{_HEX}{{64}})"),
    ("Notion token", ("ntn_",), rf"ntn_{_B62}{{46}}"),
    ("Atlassian token", ("ATATT3", "ATCTT3"), r"AT[AC]TT3[A-Za-z0-9_=-]{150,}"),
    (
        "Supabase token",
        ("sbp_", "sb_secret_"),
        rf"sbp_(?:oauth_|v0_)?{_HEX}{{40}}|sb_secret_{_URL}{{30,}}",
    ),
    ("PlanetScale token", ("pscale_",), rf"pscale_(?:tkn|pw|oauth)_{_URL}{{32,}}"),
    ("Tailscale key", ("tskey-",), rf"tskey-[a-z]+-{_B62}{{8,}}-{_B62}{{24,}}"),
    ("1Password service token", ("ops_eyJ",), r"ops_eyJ[A-Za-z0-9+/_-]{200,}=*"),
    (
        "1Password secret key",
        ("A3-",),
        r"A3-[A-Z0-9]{6}-[A-Z0-9]{6}-?[A-Z0-9]{5}(?:-[A-Z0-9]{5}){3}",
    ),
    ("Adobe client secret", ("p8e-",), rf"p8e-{_B62}{{32}}"),
    ("Airtable token", ("pat",), rf"pat{_B62}{{14}}\.{_HEX}{{64}}"),
    ("Alibaba access key id", ("LTAI",), rf"{_NOT_IN_B64}LTAI{_B62}{{20}}(?![+/=])"),
    (
        "Artifactory token",
        ("AKCp", "cmVmdGtu"),
        rf"{_NOT_IN_B64}(?:AKCp{_B62}{{69}}|cmVmdGtu{_B62}{{56}})",
    ),
    ("Brevo key", ("xkeysib-",), rf"xkeysib-{_HEX}{{64}}-{_B62}{{16}}"),
    ("Clojars token", ("CLOJARS_",), rf"CLOJARS_{_HEX}{{60}}"),
    ("Cloudflare origin key", ("v1.0-",), rf"v1\.0-{_HEX}{{24}}-{_HEX}{{146}}"),
    ("Dynatrace token", ("dt0c01.",), rf"dt0c01\.{_B62}{{24}}\.{_B62}{{64}}"),
    ("EasyPost key", ("EZAK", "EZTK"), rf"{_NOT_IN_B64}EZ[AT]K{_B62}{{54}}"),
    ("Entra client secret", ("Q~",), r"[A-Za-z0-9_.~-]{3}\dQ~[A-Za-z0-9_.~-]{31,34}"),
    (
        "Fly.io token",
        ("fo1_", "fm1a_", "fm1r_", "fm2_"),
        rf"fo1_{_URL}{{43}}|fm(?:1[ar]|2)_{_B64}{{100,}}=*",
    ),
    (
        "Harness token",
        ("pat.", "sat."),
        rf"[ps]at\.{_URL}{{22}}\.{_B62}{{24}}\.{_B62}{{20}}",
    ),
    ("Heroku key", ("HRKU-",), rf"HRKU-{_URL}{{60}}"),
    ("MaxMind key", ("_mmk",), rf"{_B62}{{6}}_{_B62}{{29}}_mmk"),
    (
        "Microsoft Teams webhook",
        ("/IncomingWebhook/",),
        rf"webhook\.office\.com/webhookb2/[\w@-]{{73}}/IncomingWebhook/({_B62}{{32}})",
    ),
    ("OpenShift token", ("sha256~",), rf"sha256~{_URL}{{43}}"),
    ("Prefect key", ("pnu_",), rf"pnu_{_B62}{{36}}"),
    ("ReadMe key", ("rdme_",), r"rdme_[a-z0-9]{70}"),
    ("Shippo token", ("shippo_",), r"shippo_(?:live|test)_[0-9a-fA-F]{40}"),
    ("Sourcegraph token", ("sgp_",), rf"sgp_(?:{_HEX}{{16}}_|local_)?{_HEX}{{40}}"),
    ("JSON Web Token", (".eyJ",), rf"eyJ{_URL}{{10,2000}}+\.eyJ{_URL}{{10,}}+\.{_URL}{{20,}}"),
    (
        URL_PASSWORD,
        ("@",),
        r"[a-z][a-z0-9+]{1,20}://[\w.%-]{0,64}:"  # the scheme and the user
        r"(?=[^@\s]{0,128}\d)(?=[^@\s]{0,128}[A-Za-z])"  # the password has digits and letters
        r"([\w.%~!^+=-]{10,128})@"
        r"(?!127\.|0\.0\.0\.0|host\.docker)(?=[\w-]+\.\w)",  # a host that has a dot, and is remote
    ),
)
