"""Text into words, by the rules that the explorers' words.js follows too."""

import re

_LETTER = r"[^\W_]"  # or digit
_CLITIC = rf"(?:n't|N'T|'(?:[smdSMD]|re|ve|ll|RE|VE|LL))(?!{_LETTER})"
# Those whose stop the tagged corpus keeps. It splits Corp., Jr. and Sept.
_ABBREVIATIONS = (
    "Mr|Mrs|Ms|Dr|St|Mt|Gen|GEN|CPL|Col|Sen|Rep|Gov|Inc|Co|Ltd|Fig|"
    "al|ed|etc|ext|min|oz|p|pp|v|vs"
)
_TOKEN = "|".join(
    [
        rf"(?:https?://|www\.)\S*{_LETTER}",
        r"(?:[A-Za-z]\.){2,}",  # U.S., a.m.
        rf"(?:{_ABBREVIATIONS}|[A-HJ-Z])\.(?!\.)",
        r"No\.(?= ?[0-9])",
        rf"[Cc]an(?=not(?!{_LETTER}))",  # the corpus takes it for a noun
        r"[0-9]{4}-[0-9]{2}-[0-9]{2}",
        rf"\$?[0-9]+(?:[.,:/][0-9]+)*{_LETTER}*",  # $1,200, 9:30, 14th
        _CLITIC,
        rf"{_LETTER}(?:(?!{_CLITIC})[-'&_]?{_LETTER})*(?:-(?=\s))?",
        r"\.{2,}|--|\S",
    ]
)
# The corpus has these marks too, but it nearly always tags them as nouns.
_PLAIN = str.maketrans(
    {"‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "--", "…": "..."}
)


def split_words(text: str) -> list[str]:
    """Runs of letters and digits, with any apostrophes inside them, and each
    other visible character alone."""
    return re.findall(r"[^\W_]+(?:'[^\W_]+)*|\S", text.replace("’", "'"))


def split_phrase(text: str) -> list[str]:
    """As the pros and cons are: in lower case, with no . or ! at the end."""
    words = split_words(text.lower())
    while words and words[-1] in (".", "!"):
        words.pop()
    return words


def split_sentence(text: str) -> list[str]:
    """As the tagged corpus is: `Mr.|Lee|ca|n't|pay|$1,200|or|3.5|%|.`

    A hyphen stays inside a word, unless it follows a number.
    """
    return re.findall(_TOKEN, text.translate(_PLAIN))


def as_in_austen(text: str) -> str:
    """As the novels are: with straight apostrophes, and — for --."""
    return re.sub("[‘’]", "'", text).replace("--", "—")


def curl_quotes(text: str) -> str:
    """The novels also tell opening quotation marks from closing ones."""
    return re.sub(r'(^|[\s(—])"(?!\s)', r"\1“", text).replace('"', "”")
