"""Where the book lives, as _config.yml records it. Standard library only."""

import re
from pathlib import Path

CONFIG = Path(__file__).resolve().parents[2] / "_config.yml"
_GITHUB = re.compile(
    r"(?:(?:https?://)?(?:www\.)?github\.com/|git@github\.com:)"
    r"([A-Za-z\d][A-Za-z\d-]*)/([\w.-]*?)(?:\.git)?/?",
    re.ASCII,
)


def read_config() -> str:
    return CONFIG.read_text(encoding="utf-8")


def github_address(url: str, where: str = "") -> str:
    """The one spelling of a repository's address."""
    match = _GITHUB.fullmatch(url.strip())
    if not match or match[2] in ("", ".", ".."):
        raise SystemExit(
            f"Expected https://github.com/OWNER/REPOSITORY{where}, got {url!r}"
        )
    return f"https://github.com/{match[1]}/{match[2]}"


def find_setting(config: str, section: str, key: str) -> re.Match[str]:
    """A setting's line. `value` is as written, and `text` has no quotes."""
    match = re.search(
        rf"^{section}:[ \t]*(?:#.*)?\n(?:(?:[ #].*)?\n)*?"
        rf"(?P<indent> +){key}:(?P<value>[ \t]*"
        r"""(?P<quote>["']?)(?P<text>[^\s"'#]*)(?P=quote))"""
        r"(?:[ \t]*#.*|[ \t]*)$(?!\n(?P=indent) +[^\s#])",
        config,
        re.MULTILINE,
    )
    if not match:
        raise SystemExit(
            f'Expected a line {key}: "ADDRESS" or {key}: "", indented under '
            f"{section}: in {CONFIG.name}"
        )
    return match


def repository_address(config: str) -> str:
    """Empty until `configure` has been run."""
    url = find_setting(config, "repository", "url")["text"]
    return url and github_address(url, f" in {CONFIG.name}")


def pages_address(config: str) -> str:
    """html.baseurl, or else the repository's GitHub Pages, or else empty."""
    if re.search(r"^[^#\n]*baseurl:", config, re.MULTILINE):
        if chosen := find_setting(config, "html", "baseurl")["text"]:
            return chosen.rstrip("/")
    if not (repository := repository_address(config)):
        return ""
    owner, name = repository.split("/")[-2:]
    host = f"{owner.lower()}.github.io"
    return f"https://{host}" + ("" if name.lower() == host else f"/{name}")
