"""Capturing prompts that correct the agent, or ask it to remember something."""

from scarlog.hooks.hook import Hook
from scarlog.local.summaries import save_summary, summary_of
from scarlog.matching.corrections import asks_to_remember, is_correction

_TEXT_LIMIT = 1000
_SIGNATURE_BYTES = 8


def capture_correction(hook: Hook) -> None:
    is_request = asks_to_remember(hook.prompt)
    if not is_request and not is_correction(hook.prompt):
        return
    if not hook.site or not hook.policy["capture.enabled"]:
        return
    # Imported here, since few prompts get this far.
    from scarlog.base.digests import short_digest
    from scarlog.hooks.capture.suggestion import suggest_on_request
    from scarlog.local.captures import USER_CORRECTION, has_capture, new_capture, save_capture

    capture = new_capture(USER_CORRECTION, hook.session, hook.site.root, hook.now)
    capture.error = _kept_text(hook, hook.prompt)
    capture.signature = short_digest(ascii(capture.error.lower()), _SIGNATURE_BYTES)
    with hook.state as state:
        if has_capture(state, hook.session, capture.signature):
            return
        _, capture.output = summary_of(state, hook.session)
        save_capture(state, capture)
    hook.log("capture", "noted", capture.id, capture.error)
    if is_request:
        suggest_on_request(hook, capture)


def keep_summary(hook: Hook) -> None:
    """Keep the agent's last words, for `/reflect`, and as what the next prompt may correct."""
    if hook.site and hook.policy["capture.enabled"]:
        message = _kept_text(hook, hook.last_message)
        save_summary(hook.state, hook.session, hook.now, message)


def _kept_text(hook: Hook, text: str) -> str:
    from scarlog.base.text import shorten
    from scarlog.hooks.capture.excerpts import cleaned

    return shorten(cleaned(hook, text), _TEXT_LIMIT)
