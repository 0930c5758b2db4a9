// @ts-check
// A search result quotes the page's own text. Sphinx would also quote the
// toolbar, the contents lists and what stands in for an explorer.

/** @param {string} markup @param {string} anchor */
function articleText(markup, anchor) {
  const page = new DOMParser().parseFromString(markup, "text/html");
  const unseen = ".headerlink, script, style, [data-explorer], details.hide";
  page.querySelectorAll(unseen).forEach((part) => part.remove());
  return page.querySelector(`article ${anchor}`)?.textContent ?? "";
}

// @ts-ignore: Sphinx's searchtools.js declares it.
Search.htmlToText = articleText;
