// @ts-check
// Two changes to Sphinx's search, which declares the names that are set at the end.

const FILLERS = new Set(
  `my i me our we why how what when does do did can should am keep keeps become becomes became
  get gets got go goes going went turn turns stay stays seem seems always still just`.split(/\s+/),
);

/** A page must hold every word of a query, so those that only make it a sentence are dropped.
 * @param {string} query */
function wordsOf(query) {
  const words = query.match(/[\p{L}\p{N}_]+/gu) ?? [];
  const telling = words.filter((word) => !FILLERS.has(word.toLowerCase()));
  return telling.length ? telling : words;
}

/** A result quotes the page's own text, and not its toolbar or its figures.
 * @param {string} markup @param {string} anchor */
function articleText(markup, anchor) {
  const page = new DOMParser().parseFromString(markup, "text/html");
  const unseen = ".headerlink, script, style, [data-explorer], svg, .fold > summary";
  page.querySelectorAll(unseen).forEach((part) => part.remove());
  return page.querySelector(`article ${anchor}`)?.textContent ?? "";
}

// @ts-ignore: see above.
[Search.htmlToText, splitQuery] = [articleText, wordsOf];
