"""Changes to what the theme puts round each page."""

import re
from typing import Any

from sphinx.application import Sphinx
from sphinx.config import Config

from ...translation.words import tr
from ..notebooks import Json, wheel_name


def add_buttons(app: Sphinx, config: Config) -> None:
    """Offer Colab and the repository only once there is an address."""
    options = config.html_theme_options
    known = bool(options["repository_url"])
    options["use_repository_button"] = known
    colab = {"colab_url": "https://colab.research.google.com"}
    options["launch_buttons"] = colab if known else {}


def offer_wheel(
    app: Sphinx, page: str, template: str, context: Json, doctree: Any
) -> None:
    """Put the wheel beside the notebook, under the download button."""
    for group in context.get("header_buttons", []):
        if group.get("label") == "download-buttons":
            button = {"type": "link", "text": ".whl", "icon": "fas fa-cube"}
            button["url"] = context["pathto"](f"_static/{wheel_name()}", 1)
            button["tooltip"] = tr(
                "Download helpers, which the notebooks import"
            )
            group["buttons"].insert(1, button | {"label": "download-wheel"})


def drop_scripts(
    app: Sphinx, page: str, template: str, context: Json, doctree: Any
) -> None:
    """Thebe is always installed, never used, and logs errors when loaded.
    MathJax does its work during the build."""

    def wanted(asset: Any) -> bool:
        body = asset.attributes.get("body", "")
        return not re.search("(?i)thebe|mathjax", f"{asset.filename}{body}")

    for kind in ("script_files", "css_files"):
        context[kind][:] = filter(wanted, context[kind])
