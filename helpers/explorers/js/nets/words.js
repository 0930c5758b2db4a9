// @ts-check
// Typed text, split as each network's training text was. tools/data/words.py has the
// same rules.

const LETTER = String.raw`[\p{L}\p{N}]`; // or digit
const VISIBLE = String.raw`\P{White_Space}`;
const CLITIC = `(?:n't|N'T|'(?:[smdSMD]|re|ve|ll|RE|VE|LL))(?!${LETTER})`;
// Those whose stop the tagged corpus keeps. It splits Corp., Jr. and Sept.
const ABBREVIATIONS = "Mr|Mrs|Ms|Dr|St|Mt|Gen|GEN|CPL|Col|Sen|Rep|Gov|Inc|Co|Ltd|Fig|" +
  "al|ed|etc|ext|min|oz|p|pp|v|vs";
const TOKEN = new RegExp(
  [
    String.raw`(?:https?://|www\.)${VISIBLE}*${LETTER}`,
    String.raw`(?:[A-Za-z]\.){2,}`, // U.S., a.m.
    String.raw`(?:${ABBREVIATIONS}|[A-HJ-Z])\.(?!\.)`,
    String.raw`No\.(?= ?[0-9])`,
    `[Cc]an(?=not(?!${LETTER}))`, // the corpus leaves it whole, and takes it for a noun
    "[0-9]{4}-[0-9]{2}-[0-9]{2}",
    String.raw`\$?[0-9]+(?:[.,:/][0-9]+)*${LETTER}*`, // $1,200, 9:30, 14th
    CLITIC,
    String.raw`${LETTER}(?:(?!${CLITIC})[-'&_]?${LETTER})*(?:-(?=\p{White_Space}))?`,
    String.raw`\.{2,}|--|${VISIBLE}`,
  ].join("|"),
  "gu",
);

/**
 * The corpus has these marks too, but it nearly always tags them as nouns.
 * @type {Record<string, string>}
 */
const PLAIN = { "‘": "'", "’": "'", "“": '"', "”": '"', "–": "-", "—": "--", "…": "..." };

/** @type {(text: string) => string[]} */
const splitWords = (text) =>
  text.replaceAll("’", "'").match(/[\p{L}\p{N}]+(?:'[\p{L}\p{N}]+)*|[^\p{White_Space}]/gu) ?? [];

/**
 * As the pros and cons are: in lower case, with no . or ! at the end.
 * @param {string} text
 */
export function splitPhrase(text) {
  const words = splitWords(text.toLowerCase());
  return words.slice(0, words.findLastIndex((word) => word !== "." && word !== "!") + 1);
}

/**
 * As the tagged corpus is: Mr.|Lee|ca|n't|pay|$1,200|or|3.5|%|.
 * @type {(text: string) => string[]}
 */
export const splitSentence = (text) =>
  [...text].map((mark) => PLAIN[mark] ?? mark).join("").match(TOKEN) ?? [];

/**
 * False for punctuation and other signs.
 * @param {string} token
 */
export const isWord = (token) => /[\p{L}\p{N}]/u.test(token);

/**
 * As the novels are: with straight apostrophes, and — for --.
 * @param {string} text
 */
export const asInAusten = (text) => text.replace(/[‘’]/g, "'").replaceAll("--", "—");

/**
 * The novels also tell opening quotation marks from closing ones.
 * @param {string} text
 */
export const curlQuotes = (text) => text.replace(/(^|[\s(—])"(?!\s)/g, "$1“").replaceAll('"', "”");
