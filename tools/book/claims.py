"""Links from the review pages to the cells that test their claims.

{check}`02-lstm/gradient-flow: a bias of 5 leaves over half` links to the cell
of that notebook which printed that claim. If none did, the build fails.
"""

import re

from docutils import nodes
from sphinx import addnodes
from sphinx.util.docutils import SphinxRole

from ..translation.words import say, speaking
from .notebooks import Json


def claims_of(cell: Json) -> list[str]:
    printed = "".join(
        "".join(o.get("text", "")) for o in cell.get("outputs", [])
    )
    return re.findall(r"^✓ (.*)$", printed, re.MULTILINE)


def label(section: str, claim: str) -> str:
    return "-".join(
        re.findall(r"[a-z0-9]+", f"check {section} {claim}".lower())
    )


class CheckRole(SphinxRole):
    def run(self) -> tuple[list[nodes.Node], list[nodes.system_message]]:
        section, _, claim = self.text.partition(": ")
        with speaking(page=section):
            said = say(claim)
        link = addnodes.pending_xref(
            "",
            nodes.inline("", f"✓ {said}"),
            refdoc=self.env.docname,
            refdomain="std",
            reftype="ref",
            reftarget=label(section, claim),
            refexplicit=True,
            refwarn=True,
        )
        self.set_source_info(link)
        return [link], []
