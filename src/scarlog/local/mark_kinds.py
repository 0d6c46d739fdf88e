"""The kinds of mark in the local state. Their values are stored, and so must never change."""

# With no scope, so that they never expire.
TAG_USED = "tag used"  # the key is the tag's phrase
USED = "record used"  # the key of these three is a record's id
SUCCESS = "record success"
FAILED = "record failure"

# The scope is a conversation.
STARTED = "started"
IDLE = "idle"  # it has not run a command or edited a file yet
TOLD = "told"  # a notice to the person
SAID = "said"  # a reminder at Stop; these also have a work tree as their scope
ASKED_TO_FIX = "asked to fix"
SUGGESTED = "suggested"
OFFERED = "offered"  # the person has been told what is worth keeping
SAVED = "saved"  # the agent has saved a lesson
EDITED = "edited"
RECALLED = "recalled"
MATCHED = "matched"
BROUGHT_UP = "brought up"
BRIEFED = "briefed"
LAUNCHED = "launched"  # an instruction file that every agent of the conversation has

# The scope is one agent in a conversation.
LOADED = "loaded"
SENT = "sent"
