"""The kinds of credential that scarlog knows, by the formats that their providers document.

Each has a name, texts of which one must be present, and a regex. Where the regex has a group, that is the secret.
"""

_B62 = "[A-Za-z0-9]"
_URL = "[A-Za-z0-9_-]"
_B64 = "[A-Za-z0-9+/]"
_HEX = "[0-9a-f]"
_IS = r"""["']?\s{0,3}[:=]\s{0,3}["']?"""
# Between a key's lines there may be escapes, line numbers, diff signs or the file names that grep prints.
_GAP = r"(?:(?!-----)[\s\S]){1,200}?"
_KEY_BODY = rf"{_GAP}{_B64}{{60,}}+=*(?:{_GAP}{_B64}{{20,}}+=*)*+(?:{_GAP}-----END [A-Z0-9 ]+-----)?"

KINDS: tuple[tuple[str, tuple[str, ...], str], ...] = (
    (
        "private key",
        ("PRIVATE KEY",),
        rf"-----BEGIN [A-Z0-9 ]{{0,20}}PRIVATE KEY(?: BLOCK)?-----{_KEY_BODY}",
    ),
    ("age secret key", ("AGE-SECRET-KEY-1",), r"AGE-SECRET-KEY-1[0-9A-Z]{58}"),
    ("AWS access key id", ("AKIA", "ASIA"), r"A[KS]IA[A-Z0-9]{16}"),
    (
        "AWS secret access key",
        ("ccess_key", "CCESS_KEY", "AccessKey"),
        rf"(?i:(?:aws_?)?secret_?access_?key){_IS}({_B64}{{40}})",
    ),
    ("Azure storage key", ("AccountKey=",), rf"AccountKey=({_B64}{{86}}==)"),
    ("Azure shared access key", ("SharedAccessKey=",), rf"SharedAccessKey=({_B64}{{43}}=)"),
    ("Google API key", ("AIza",), rf"AIza{_URL}{{35}}"),
    ("Google OAuth client secret", ("GOCSPX-",), rf"GOCSPX-{_URL}{{28}}"),
    ("Google OAuth access token", ("ya29.",), r"ya29\.[A-Za-z0-9_.-]{50,}"),
    ("GitHub token", ("ghp_", "gho_", "ghu_", "ghs_", "ghr_"), rf"gh[pousr]_{_B62}{{36,251}}"),
    ("GitHub fine-grained token", ("github_pat_",), r"github_pat_[A-Za-z0-9_]{70,244}"),
    ("GitLab token", ("glpat-", "gldt-", "glrt-", "glptt-"), rf"gl(?:pat|dt|rt|ptt)-{_URL}{{20,}}(?:\.\w+)*"),
    ("Anthropic key", ("sk-ant-",), rf"sk-ant-[a-z]{{3,5}}\d\d-{_URL}{{32,}}"),
    ("OpenRouter key", ("sk-or-v1-",), rf"sk-or-v1-{_HEX}{{64}}"),
    (
        "OpenAI key",
        ("sk-",),
        rf"sk-(?:(?:proj|svcacct|admin)-{_URL}{{40,}}|{_B62}{{48}}|{_B62}+T3BlbkFJ{_B62}+)",
    ),
    ("Hugging Face token", ("hf_",), rf"hf_{_B62}{{34}}"),
    ("Groq key", ("gsk_",), rf"gsk_{_B62}{{52}}"),
    ("Replicate token", ("r8_",), rf"r8_{_B62}{{37}}"),
    ("Perplexity key", ("pplx-",), rf"pplx-{_B62}{{48}}"),
    ("Slack token", ("xox", "xapp-"), r"(?:xox[abeprs]|xapp)-\d+-[A-Za-z0-9-]{20,}"),
    ("Slack webhook", ("hooks.slack.com",), rf"hooks\.slack\.com/services/T\w+/B\w+/({_B62}{{24}})"),
    ("Discord webhook", ("/api/webhooks/",), rf"discord(?:app)?\.com/api/webhooks/\d+/({_URL}{{60,}})"),
    ("Telegram bot token", (":AA",), rf"(?:bot)?\d{{8,10}}:AA{_URL}{{33}}"),
    ("Stripe key", ("k_live_", "k_test_"), rf"[sr]k_(?:live|test)_{_B62}{{24,}}"),
    ("Stripe webhook secret", ("whsec_",), rf"whsec_{_B62}{{32,}}"),
    ("Square token", ("sq0",), rf"sq0(?:atp|csp)-{_URL}{{22,43}}"),
    ("Shopify token", ("shpat_", "shpca_", "shppa_", "shpss_"), r"shp(?:at|ca|pa|ss)_[0-9a-fA-F]{32}"),
    ("SendGrid key", ("SG.",), rf"SG\.{_URL}{{22}}\.{_URL}{{43}}"),
    ("Mailchimp key", ("-us",), rf"{_HEX}{{32}}-us\d{{1,2}}"),
    ("Twilio API key", ("SK",), rf"SK{_HEX}{{32}}"),
    ("npm token", ("npm_",), rf"npm_{_B62}{{36}}"),
    ("PyPI token", ("pypi-AgE",), rf"pypi-AgE{_URL}{{50,}}"),
    ("RubyGems key", ("rubygems_",), rf"rubygems_{_HEX}{{48}}"),
    ("Docker Hub token", ("dckr_",), rf"dckr_[po]at_{_URL}{{27,}}"),
    ("DigitalOcean token", ("_v1_",), rf"do[opr]_v1_{_HEX}{{64}}"),
    ("Vault token", ("hvs.", "hvb."), rf"hv[sb]\.{_URL}{{24,}}"),
    ("Terraform Cloud token", (".atlasv1.",), rf"{_B62}{{14}}\.atlasv1\.{_URL}{{60,}}"),
    ("Pulumi token", ("pul-",), rf"pul-{_HEX}{{40}}"),
    ("Doppler token", ("dp.",), rf"dp\.(?:pt|st|sa|ct)\.(?:[a-z0-9_-]{{2,35}}\.)?{_B62}{{40,44}}"),
    ("Databricks token", ("dapi",), rf"dapi{_HEX}{{32}}"),
    ("Grafana token", ("glsa_",), rf"glsa_{_B62}{{32}}_{_HEX}{{8}}"),
    ("New Relic key", ("NRAK-",), r"NRAK-[A-Z0-9]{27}"),
    ("Sentry token", ("sntry",), rf"sntryu_{_HEX}{{64}}|sntrys_eyJ[A-Za-z0-9+/=_]{{60,}}"),
    ("Postman key", ("PMAK-",), rf"PMAK-{_HEX}{{24}}-{_HEX}{{34}}"),
    ("Linear key", ("lin_api_",), rf"lin_api_{_B62}{{40}}"),
    ("Notion token", ("ntn_",), rf"ntn_{_B62}{{46}}"),
    ("Atlassian token", ("ATATT3",), r"ATATT3[A-Za-z0-9_=-]{150,}"),
    ("Supabase token", ("sbp_", "sb_secret_"), rf"sbp_{_HEX}{{40}}|sb_secret_{_URL}{{30,}}"),
    ("PlanetScale token", ("pscale_",), rf"pscale_(?:tkn|pw|oauth)_{_URL}{{32,}}"),
    ("Tailscale key", ("tskey-",), rf"tskey-[a-z]+-{_B62}{{8,}}-{_B62}{{24,}}"),
    ("JSON Web Token", (".eyJ",), rf"eyJ{_URL}{{10,2000}}+\.eyJ{_URL}{{10,}}+\.{_URL}{{20,}}"),
    (
        # A password with letters and digits, for a host with a dot that is not this machine or an example.
        "password in a URL",
        ("@",),
        r"[a-z][a-z0-9+]{1,20}://[\w.%-]{0,64}:(?=[^@\s]{0,128}\d)(?=[^@\s]{0,128}[A-Za-z])([\w.%~!^+=-]{10,128})@"
        r"(?!127\.|0\.0\.0\.0|host\.docker)(?=[\w-]+\.\w)",
    ),
)
