"""The wording by which a subject says that it fixes something."""

import re

from scarlog.matching.subjects import parse_subject

# What users suffer from. Each is a fault wherever it stands, unlike "error" or "failure".
SYMPTOM = (
    r"\b(?:crash\w*|panic(?:s|king)?|seg(?:v|fault\w*)|segmentation fault|hangs?|hanging"
    r"|deadlock\w*|races?|leak\w*|(?<!text )(?<!text-)(?:over|under)flow\w*"
    r"|corrupt\w*|clobber\w*|data loss|denial.of.service|dos attacks?"
    r"|infinite (?:loop|recursion)|use.after.free|double.free|out.of.bounds?|off.by.one"
    r"|(?:null|nil) (?:pointer|deref\w*)|npe|div\w* by zero|undefined behaviou?r"
    r"|false.(?:positive|negative)s?|spurious\w*|(?:path|directory) traversal"
    r"|(?:sql|command|code|header|shell) injection|xss|redos"
    r"|(?:type|key|index|value|attribute|unicode\w*|nomethod|recursion)errors?"
    r"|(?:nullpointer|\w*outofbounds|classcast)exception)\b"
)
FAULT = (
    rf"{SYMPTOM}|\b(?:bugs?|regressions?(?! test)|incorrect\w*|wrong\w*|broken|vulnerabilit\w+)\b"
)

# The whole word, so neither "fixture" nor "fixed-width".
_FIX = r"(?:(?:bug|hot|quick)[ -]?)?fix(?:e[sd]|ing)?\b(?!-[a-z])"
_ONLY_LOOKS_LIKE_A_FIX = re.compile(r"fixed (?:width|size|length|point)\b|revert\b|reapply\b")
_FIX_LABEL = re.compile(
    rf"(?:\w+[,/+] ?)?(?:{_FIX}|bug\b(?! ?\d)|security fix)"
    r"|\W*[🐛🚑🩹🐞]|ambulance$|adhesive_bandage$"
)
# The author has said what kind of change this is.
_OTHER_KIND = re.compile(
    r"(?:feat|feature|chore|docs?|tests?|ci|build|style|refactor|perf|release|revert"
    r"|enh|maint|mnt|tst|sty|bld)(?: ?\(.*)?$"
)
_OTHER_EMOJI = re.compile(
    r"[✨📝✅👷💚🎨♻🚨✏⬆⬇📌🔖⏪🧪💡]"
    r"|(?:sparkles|memo|white_check_mark|construction_worker|green_heart|art|recycle"
    r"|rotating_light|pencil2|arrow_up|arrow_down|pushpin|bookmark|rewind|test_tube|bulb)$"
)
_SAYS_FIX = re.compile(
    rf"^(?:(?:also|really|actually|properly|partially|finally|try(?:ing)? to|attempt to) )?{_FIX}"
    rf"|^(?:an? )?(?:quick|small|minor|another|better|proper|partial|possible|security) {_FIX}"
    r"|(?:[,;.:+&-]| and) fix(?:e[sd])? (?!#|https?:|gh-|\d|it\b)"  # the second of two clauses
    r"|^(?!add|implement|support|introduc).* to fix (?!it\b)"
    r"|^(?:[\w.`()/-]+ ){1,3}(?:bug ?fix(?:es)?|hotfix|fix for .*)$"
)
_IN_OTHER_WORDS = re.compile(
    r"^(?:correct(?:s|ed)?|repair(?:s|ed)?|unbreak)\b"
    r"|^(?:prevent|avoid|resolve|solve|address|handle|guard|protect|stop|plug|eliminate|mitigate"
    rf"|patch|work ?around|don'?t|do not|never)\w* .*(?:{FAULT})"
    r"|^(?:prevent|avoid) (?:an? )?(?:\w+ )?(?:exception|error|failure)s? (?:when|if|on|in|from)\b"
    r"|^(?:resolve|solve|address) (?:an? |the )?(?:issue|problem|error) (?:where|when|with)\b"
    rf"|\b(?:to (?:prevent|avoid|stop|mitigate)|no longer) .*(?:{SYMPTOM})"
    r"|^(?!add|test|document|implement|support).*\b(?:correctly|properly)\b"
    r"|^add (?:a )?missing (?:\S+ ){0,2}(?:check|guard|lock|await|return)s?\b"
    r"|^(?:use|return|set|pass|report|show|send) (?:the )?(?:correct|right(?!-))\b"
    r"|^(?!bump|up(?:date|grade)).*\b(?:cve-\d{4}-\d+|ghsa(?:-\w{4}){3})"
    r"|^merge commit from fork$"  # GitHub's subject for the fix of a security advisory
)


def names_other_kind(labels: tuple[str, ...]) -> bool:
    return any(_OTHER_KIND.match(label) or _OTHER_EMOJI.match(label) for label in labels)


def has_fix_wording(subject: str) -> bool:
    labels, sentence = parse_subject(subject)
    for label in labels:
        if _FIX_LABEL.match(label):
            return True
        if _OTHER_KIND.match(label):
            # In a test runner or a build tool, `test:` or `build:` may name a component.
            return re.match(rf"{_FIX}.*{SYMPTOM}", sentence) is not None
    if _ONLY_LOOKS_LIKE_A_FIX.match(sentence):
        return False
    if any(map(_OTHER_EMOJI.match, labels)):  # people pick them loosely, so the word itself wins
        return re.match(_FIX, sentence) is not None
    return bool(_SAYS_FIX.search(sentence) or _IN_OTHER_WORDS.search(sentence))
