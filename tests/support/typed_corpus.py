"""The tagged corpus as a person would have typed it."""

import re

CLITIC = r"(?i:n['’]t|['’](?:s|m|d|re|ve|ll))"


def as_typed(words):
    """Close up the spaces that the corpus put in.

    It does not record which hyphens had spaces round them. All are closed up
    here, which is the harder case for a rule that has to split them again.
    """
    text = " ".join(words)
    for pattern, closed in [
        (r'" (.*?) "', r'"\1"'),
        (r'^" ', '"'),
        (r' "$', '"'),
        (r"(?<=\w) ([’']) (?=(?:s|t|m|d|re|ve|ll)\b)", r"\1"),
        (r"(?<!\S)' (.*?) '(?!\S)", r"'\1'"),
        (r"(?<=\w) '(?!\S)", "'"),
        (rf" ({CLITIC})\b", r"\1"),
        (r" ([,;:?!%)\]”’…]|\.+(?![.\d]))", r"\1"),
        (r"([(\[“‘$#]) ", r"\1"),
        (r"(?<=\w) (--|[-–—/]) (?=\w)", r"\1"),
    ]:
        text = re.sub(pattern, closed, text)
    return text
