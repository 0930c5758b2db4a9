"""An explorer as a page of its own."""

import html

from .bundle import page_script
from .explorer import Explorer


def standalone_page(explorer: Explorer) -> str:
    title, remedy = html.escape(explorer.summary), "Allow scripts to move it."
    script = page_script(explorer.name, explorer.translations)
    return f"""<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<link rel="icon" href="data:,">
<title>{title}</title>
<body style="max-width:1300px;margin:auto;padding:1rem;font-family:system-ui">
<h1 style="font-size:1.2rem">{title}</h1>
{explorer.markup(remedy)}<script>{script}</script>
</body>
</html>
"""
