"""Whether a prompt corrects the agent, or asks it to remember something.

A hook asks this of every prompt, so it uses no regex.
"""

_OPENINGS = (
    *("no,", "no.", "no!", "no -", "no —", "nope", "no no", "no not", "no don't"),
    *("no use ", "no that", "no you "),
    *("wrong,", "wrong.", "wrong!", "wrong file", "incorrect,", "incorrect."),
    *("not that", "not like that", "not quite"),
    *("actually, use ", "actually use ", "actually, we ", "actually we "),
    *("actually, no", "actually, don't"),
    *("stop,", "stop.", "stop!", "stop using ", "stop doing ", "stop adding "),
    *("undo that", "revert that", "don't do that", "don't use ", "never use ", "never do "),
    *("why did you ", "i said ", "i meant "),
)
_ANYWHERE = (
    *("that's wrong", "that's all wrong", "this is wrong", "that's incorrect"),
    *("that's not right", "that's not how"),
    *("not what i asked", "not what i meant", "not what i want", "i told you", "i already said"),
    *("you should have", "you shouldn't have", "you forgot", "you broke"),
    *("you're wrong", "you misunderstood"),
    *("we don't use ", "we never use ", "don't do that"),
)
_POLITE_AFTER_NO = ("thank", "that's all", "that's fine", "it's fine", "go ahead")
_REQUESTS = (
    *("remember this", "remember that for", "remember it for", "remember for next time"),
    *("for future reference", "save this as a lesson", "save this for next time"),
    *("note this for next time", "learn from this", "don't forget this"),
    *("keep this in mind for next time", "don't make this mistake again"),
)
# "Do you remember this?" is no request.
_QUESTIONS_OF_MEMORY = (
    *("you remember th", "i remember th", "n't remember th", "not remember th"),
    "remember this?",
)
# The phrases above use the short forms.
_SHORT_FORMS = {
    "’": "'",
    "do not ": "don't ",
    "should not ": "shouldn't ",
    "that is ": "that's ",
    "it is ": "it's ",
    "you are ": "you're ",
}
_CHARACTERS_AT_EACH_END = 400  # what lies between is most often pasted


def is_correction(prompt: str) -> bool:
    text = _typed_text(prompt)
    if _holds_any(text, _ANYWHERE):
        return True
    after_no = text.removeprefix("nope").removeprefix("no").lstrip(" ,.!-—")
    if after_no.startswith(_POLITE_AFTER_NO):
        return False
    return text.startswith(_OPENINGS) and len(text.split()) > 1


def asks_to_remember(prompt: str) -> bool:
    text = _typed_text(prompt)
    return _holds_any(text, _REQUESTS) and not _holds_any(text, _QUESTIONS_OF_MEMORY)


def _holds_any(text: str, phrases: tuple[str, ...]) -> bool:
    return any(phrase in text for phrase in phrases)


def _typed_text(prompt: str) -> str:
    """Empty for a slash command, and for a prompt that a program wrote."""
    if len(prompt) >= 2 * _CHARACTERS_AT_EACH_END:
        prompt = f"{prompt[:_CHARACTERS_AT_EACH_END]} {prompt[-_CHARACTERS_AT_EACH_END:]}"
    text = " ".join(prompt.lower().split()).removeprefix("please ")
    for long_form, short_form in _SHORT_FORMS.items():
        text = text.replace(long_form, short_form)
    if text.startswith(("<", "/")):
        return ""
    return text
