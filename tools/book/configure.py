"""Record the repository's address. Standard library only."""

from . import notebooks
from .address import CONFIG, find_setting, github_address, read_config


def with_address(config: str, address: str) -> str:
    start, stop = find_setting(config, "repository", "url").span("value")
    return f'{config[:start]} "{address}"{config[stop:]}'


def configure(url: str) -> str:
    """Put the address in _config.yml and every set-up cell; return it."""
    address = github_address(url)
    book = {path: notebooks.read(path) for path in notebooks.all_notebooks()}
    config = with_address(read_config(), address)
    source = notebooks.setup_source(config).splitlines(keepends=True)
    notebooks.replace_text(CONFIG, config)
    for path, notebook in book.items():
        for cell in filter(notebooks.is_setup, notebook["cells"]):
            cell["source"] = source
        notebooks.write(path, notebook)
    return address
