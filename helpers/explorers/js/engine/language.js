// @ts-check
// An explorer's words in the reader's language. bundle.py declares WORDS.

/** @type {Record<string, string>} */
// @ts-ignore: see above.
const words = typeof WORDS === "undefined" ? {} : WORDS;

/** A message, with {0}, {1} and so on filled in. The catalogues are made by searching for calls
 * of this function, so the message must be written in the call, in double quotes.
 * @param {string} message @param {(string | number)[]} values */
export function tr(message, ...values) {
  const text = words[message] ?? message;
  return values.length ? text.replace(/\{(\d)\}/g, (_, k) => `${values[k]}`) : text;
}

/** How many Latin letters would take the same room. @param {string} text */
export const breadth = (text) => text.length + (text.match(/[\u3000-\uff60]/g)?.length ?? 0);
