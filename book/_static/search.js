// @ts-check
// Three changes to Sphinx's search, which declares the names that are set at the end.

const FILLERS = new Set(
  `my i me our we why how what when does do did can should am keep keeps become becomes became
  get gets got go goes going went turn turns stay stays seem seems always still just
  我 我们 我的 的 了 吗 呢 是 为什么 为 什么 怎么 怎样 如何 怎么办 办 变成 一直 总是`.split(/\s+/),
);

/** Chinese is written without spaces. @param {string} run */
const cut = (run) =>
  /\p{sc=Han}/u.test(run)
    ? [...new Intl.Segmenter("zh", { granularity: "word" }).segment(run)].map((s) => s.segment)
    : [run];

/** The index holds pairs of Chinese characters, and no longer words. @param {string} word */
const inPairs = (word) =>
  /^\p{sc=Han}{3,}$/u.test(word) ? [...word.slice(1)].map((_, k) => word.slice(k, k + 2)) : [word];

/** A page must hold every word of a query, so those that only make it a sentence are dropped.
 * @param {string} query */
function wordsOf(query) {
  const words = (query.match(/\p{sc=Han}+|(?:(?!\p{sc=Han})[\p{L}\p{N}_])+/gu) ?? []).flatMap(cut);
  const telling = words.filter((word) => !FILLERS.has(word.toLowerCase()));
  return (telling.length ? telling : words).flatMap(inPairs);
}

/** A result quotes the page's own text, and not its toolbar or its figures.
 * @param {string} markup @param {string} anchor */
function articleText(markup, anchor) {
  const page = new DOMParser().parseFromString(markup, "text/html");
  const unseen = ".headerlink, script, style, [data-explorer], svg, .fold > summary";
  page.querySelectorAll(unseen).forEach((part) => part.remove());
  return page.querySelector(`article ${anchor}`)?.textContent ?? "";
}

/** Sphinx scores a page by its best word alone. Each word found in a heading adds a little.
 * @param {[string, string, string, string, number]} result */
function scoreOf([name, , , , score]) {
  // @ts-ignore: see above.
  const [{ docnames, titleterms }, stemmer] = [Search._index, new Stemmer()];
  const words = wordsOf(new URLSearchParams(location.search).get("q") ?? "");
  const pages = words.flatMap((word) => titleterms[stemmer.stemWord(word.toLowerCase())] ?? []);
  return score + pages.filter((page) => docnames[page] === name).length / 10;
}

// @ts-ignore: see above.
[Search.htmlToText, splitQuery, Scorer.score] = [articleText, wordsOf, scoreOf];
