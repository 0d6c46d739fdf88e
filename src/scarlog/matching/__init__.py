"""Pure judgements on text: globs, guards, hints, waivers, errors and words."""
