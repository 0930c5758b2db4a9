// One unit of a character model, as it reads the reader's text.
import { activity } from "../js/drawing/activity.js";
import { tr } from "../js/engine/language.js";
import { LETTER } from "../js/nets/cells.js";
import { sweep, unpack } from "../js/nets/network.js";
import { explorer } from "../js/engine/shell.js";
import { readouts } from "../js/drawing/text.js";
import { NONE_KNOWN, UNKNOWN, allUnknown, unknownCount, vocabulary } from "../js/drawing/tokens.js";
import { asInAusten } from "../js/nets/words.js";

export function compute({ text, show, unit }, data) {
  const { cells, embed } = unpack(data), tokens = [..."\n", ...asInAusten(text)].map(vocabulary(data).number);
  const steps = sweep(cells[0], tokens.map((token) => embed[token])).slice(1);
  return { tokens: tokens.slice(1), values: steps.map((step) => step[LETTER[show]][unit]) };
}

function view({ tokens, values }, { text, show, unit }, context) {
  const unknown = tokens.map((token) => token === UNKNOWN);
  const letters = [...asInAusten(text)], remark = allUnknown(letters, tokens) && NONE_KNOWN;
  return [
    activity(context, { name: show, unit, values, tokens: letters, unknown, remark }),
    readouts([{ label: tr("characters"), value: `${tokens.length}` }, unknownCount(tokens)]),
  ];
}

export const render = explorer(compute, view);
