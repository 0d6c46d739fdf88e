"""Capture: prompts that correct the agent, or ask it to remember. Every prompt pays for this, so it has no regex."""

from scarlog.agents.claude.event import text_at
from scarlog.hooks.hook import Hook

_OPENINGS = (
    *(
        "no,",
        "no.",
        "no!",
        "no -",
        "no —",
        "nope",
        "no no",
        "no not",
        "no don't",
        "no use ",
        "no that",
        "no you ",
    ),
    *(
        "wrong,",
        "wrong.",
        "wrong!",
        "wrong file",
        "incorrect,",
        "incorrect.",
        "not that",
        "not like that",
        "not quite",
    ),
    *(
        "actually, use ",
        "actually use ",
        "actually, we ",
        "actually we ",
        "actually, no",
        "actually, don't",
    ),
    *(
        "stop,",
        "stop.",
        "stop!",
        "stop using ",
        "stop doing ",
        "stop adding ",
        "undo that",
        "revert that",
    ),
    *(
        "don't do that",
        "don't use ",
        "never use ",
        "never do ",
        "why did you ",
        "i said ",
        "i meant ",
    ),
)
_ANYWHERE = (
    *(
        "that's wrong",
        "that's all wrong",
        "this is wrong",
        "that's incorrect",
        "that's not right",
        "that's not how",
    ),
    *("not what i asked", "not what i meant", "not what i want", "i told you", "i already said"),
    *(
        "you should have",
        "you shouldn't have",
        "you forgot",
        "you broke",
        "you're wrong",
        "you misunderstood",
    ),
    *("we don't use ", "we never use ", "don't do that"),
)
_POLITE = ("thank", "that's all", "that's fine", "it's fine", "go ahead")  # after "no" or "nope"
_REQUESTS = (
    *(
        "remember this",
        "remember that for",
        "remember it for",
        "remember for next time",
        "for future reference",
    ),
    *(
        "save this as a lesson",
        "save this for next time",
        "note this for next time",
        "learn from this",
    ),
    *("don't forget this", "keep this in mind for next time", "don't make this mistake again"),
)
_RECOLLECTIONS = (
    "you remember th",
    "i remember th",
    "n't remember th",
    "not remember th",
    "remember this?",
)
# The phrases above are in the second spelling.
_SPELLINGS = (
    *(("’", "'"), ("do not ", "don't "), ("should not ", "shouldn't ")),
    *(("that is ", "that's "), ("it is ", "it's "), ("you are ", "you're ")),
)
_READ = 400  # characters at each end: what lies between is most often pasted
_LIMIT = 1000


def _opening_and_end(prompt: str) -> str:
    """Empty for a slash command, and for a prompt that a machine wrote."""
    ends = prompt if len(prompt) < 2 * _READ else f"{prompt[:_READ]} {prompt[-_READ:]}"
    text = " ".join(ends.lower().split()).removeprefix("please ")
    for spelling, usual in _SPELLINGS:
        text = text.replace(spelling, usual)
    return "" if text.startswith(("<", "/")) else text


def is_correction(prompt: str) -> bool:
    """`scarlog usage` counts by this too."""
    text = _opening_and_end(prompt)
    declines = text.removeprefix("nope").removeprefix("no").lstrip(" ,.!-—").startswith(_POLITE)
    opens = text.startswith(_OPENINGS) and not declines and len(text.split()) > 1
    return opens or any(phrase in text for phrase in _ANYWHERE)


def check_prompt(hook: Hook) -> None:
    prompt = text_at(hook.event, "prompt").strip()
    text = _opening_and_end(prompt)
    is_request = any(phrase in text for phrase in _REQUESTS) and not any(
        phrase in text for phrase in _RECOLLECTIONS
    )
    if (is_request or is_correction(prompt)) and hook.policy["capture.enabled"]:
        _capture(hook, prompt, is_request)


def _capture(hook: Hook, prompt: str, is_request: bool) -> None:
    from _blake2 import blake2b

    from scarlog.base.text import shorten
    from scarlog.hooks.capture.excerpts import cleaned
    from scarlog.hooks.capture.suggestion import suggest_on_request
    from scarlog.local.captures import CORRECTION, new_capture, select, store

    if not hook.site:
        return
    item = new_capture(CORRECTION, hook.session, hook.site.root, hook.now)
    item.error = shorten(cleaned(hook, prompt), _LIMIT)
    item.signature = blake2b(ascii(item.error.lower()).encode(), digest_size=8).hexdigest()
    with hook.state as state:
        if select(state, "session = ? AND signature = ?", hook.session, item.signature):
            return
        item.output = "".join(
            row[0]
            for row in state.run("SELECT message FROM summaries WHERE session = ?", hook.session)
        )
        store(state, item)
    hook.log("capture", "noted", item.id, item.error)
    if is_request:
        suggest_on_request(hook, item)


def keep_summary(hook: Hook) -> None:
    """At Stop: the agent's last words, for `/reflect`, and as what the next prompt may correct."""
    if hook.site and hook.policy["capture.enabled"]:
        from scarlog.base.text import shorten
        from scarlog.hooks.capture.excerpts import cleaned

        message = shorten(cleaned(hook, text_at(hook.event, "last_assistant_message")), _LIMIT)
        hook.state.run(
            "INSERT OR REPLACE INTO summaries VALUES (?, ?, ?)", hook.session, hook.now, message
        )
