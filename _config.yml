title: "Gated Memory: LSTM and GRU, interactively"
author: The Gated Memory authors
copyright: "2026"
only_build_toc_files: true
exclude_patterns: [".*", venv, _build]

# The publishing workflow fills in the addresses for its own build, and
# `python3 run.py configure` does so for any other host. Without them the pages
# have no repository or Colab button.
repository:
  url: ""
  branch: main

# Where the pages are published, if not on that repository's GitHub Pages. A
# downloaded notebook gets `helpers` from there, and its links lead there.
html:
  baseurl: ""

# Pages show the outputs that `python3 run.py refresh` stored.
execute:
  execute_notebooks: "off"

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

sphinx:
  recursive_update: true
  extra_extensions: [sphinx-mathjax-offline]
  local_extensions:
    tools.book.site: .
    tools.book.slides.decks: .
  config:
    language: en
    numfig_format: {figure: "Figure %s."}
    html_title: Gated Memory
    html_static_path: [book/_static]
    html_css_files: [palette.css, fonts.css, layout.css, book.css, asides.css]
    html_js_files: [book.js, reading.js, editions.js]
    templates_path: [tools/book/site/templates]
    html_favicon: book/_static/logo.svg
    html_context:
      default_mode: auto
    html_theme_options:
      back_to_top_button: false  # it would cover an explorer's controls
      navbar_persistent: []
      article_header_start: [toggle-primary-sidebar.html, book-title.html]
      article_header_end: [code-switch.html, language-switch.html, article-header-buttons.html]
      logo:
        image_light: book/_static/logo.svg
        image_dark: book/_static/logo.svg
        text: Gated Memory
        alt_text: ""
    myst_heading_anchors: 2
    nb_ipywidgets_js: {}
