// @ts-check
// Beam search for a word's sounds, beside greedy search, as a tree that grows down the page.
import { complaints, lettersOf, steady } from "../js/drawing/alignment.js";
import { key, swatch } from "../js/drawing/key.js";
import { fixed, lettering, paint } from "../js/drawing/text.js";
import { say } from "../js/drawing/typed.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { explorer } from "../js/engine/shell.js";
import { range } from "../js/nets/maths.js";
import { beamRounds, decoderOf, numbered } from "../js/nets/seq2seq.js";

/** @typedef {import("../js/nets/seq2seq.js").Packed} Packed */
/** @typedef {{ word: string, width: number, penalty: number, t: number }} Values */

const MOST = 8, ROUNDS = 10;

/** Each round's candidates, as their parent, last token and log P.
 * @param {Values} values @param {Packed} data */
export function compute({ word, width, penalty, t }, data) {
  const network = decoderOf(data), source = numbered(network, lettersOf(word).slice(0, MOST));
  const known = source.some((n) => n > 1) ? source : [];
  const rounds = beamRounds(network, known, { width, penalty, limit: t });
  return {
    source,
    best: rounds.at(-1)?.[0].tokens ?? [],
    rounds: rounds.map((round) => round.map((b) => [b.parent, b.tokens.at(-1) ?? 0, b.logP])),
  };
}

/** @param {number} logP */
const percent = (logP) =>
  logP < Math.log(0.001) ? "<0.1" : fixed(100 * Math.exp(logP), logP < Math.log(0.0995) ? 1 : 0);

/** @param {ReturnType<typeof compute>} beam @param {Values} values
 * @param {{ data: Packed, width: number, narrow: boolean,
 *   keep: import("../js/engine/keep.js").Keep }} room */
function view(beam, values, { data, width, narrow, keep }) {
  const { word, penalty, t } = values, { writes, stop } = decoderOf(data);
  const greedy = keep("greedy", [word, penalty, t], () => compute({ ...values, width: 1 }, data));
  const depth = keep(
    "depth",
    [word, values.width, penalty],
    () =>
      Math.max(
        5,
        ...[1, values.width].map((width) =>
          compute({ ...values, width, t: ROUNDS }, data).rounds.length
        ),
      ),
  );
  const height = narrow ? 300 : 390, top = 26, pitch = (height - top) / depth;
  const left = 20,
    lone = narrow ? 66 : 0.22 * width,
    gap = narrow ? 8 : 30,
    tall = Math.min(30, pitch - 8);
  const across = (width - left - lone - gap) / (values.width + 1);
  const y = (/** @type {number} */ round) => top + tall / 2 + round * pitch;

  /** @param {number[][][]} rounds @param {number} kept @param {string} colour
   * @param {number} from @param {number} each The left edge, and the width of a column. */
  function tree(rounds, kept, colour, from, each) {
    const x = (/** @type {number} */ place) => from + (place + 0.5) * each,
      wide = Math.min(110, each - 4);
    const winner = [0];
    for (const round of rounds.slice(1).reverse()) winner.unshift(round[winner[0]][0]);
    return rounds.map((round, r) =>
      round.map(([parent, token, logP], place) => {
        const won = winner[r] === place, dropped = place === kept, thick = won ? 2.5 : 1;
        const line = { stroke: paint(won ? colour : "ink"), "stroke-dasharray": dropped && "3 3" };
        const [above, below] = [y(r - 1) + tall / 2, y(r) - tall / 2], half = (above + below) / 2;
        return h(
          "g",
          { opacity: dropped && 0.7, style: `stroke-width:${thick}` },
          r > 0 && h("path", {
            d: `M${x(parent)},${above}C${x(parent)},${half} ${x(place)},${half} ${
              x(place)
            },${below}`,
            fill: "none",
            ...line,
          }),
          h("rect", {
            x: x(place) - wide / 2,
            y: below,
            width: wide,
            height: tall,
            rx: 6,
            fill: line.stroke,
            "fill-opacity": dropped ? 0 : won ? 0.22 : 0.08,
            ...line,
          }),
          h("text", {
            x: x(place),
            y: y(r) + 4.5,
            "text-anchor": "middle",
            "font-size": Math.min(16, wide / 4.9),
          }, `${writes[token]} ${percent(logP)}%`),
        );
      })
    );
  }

  /** @param {string} label @param {string} colour @param {ReturnType<typeof compute>} search */
  function answer(label, colour, { best, rounds }) {
    const score = (rounds.at(-1)?.[0][2] ?? 0) / best.length ** penalty;
    const sounds = best.map((n) => writes[n]).join(" ") + (best.at(-1) === stop ? "" : " …");
    return steady(
      1.1,
      narrow ? "" : "font-size:18px",
      h("b", { style: `color:${lettering(colour)}` }, label),
      best.length > 0 && ` ${tr("{0}, score {1}", sounds, fixed(score))}`,
    );
  }

  return [
    answer(tr("Greedy:"), "hidden", greedy),
    answer(tr("Beam:"), "candidate", beam),
    h(
      "svg",
      {
        width,
        height,
        role: "img",
        "aria-label": tr("Greedy search and the beam, round by round"),
      },
      say(left + lone / 2, 12, tr("greedy"), { class: "title", colour: "hidden" }),
      say((left + lone + gap + width) / 2, 12, tr("a beam of {0}", values.width), {
        class: "title",
        colour: "candidate",
      }),
      h("path.grid", { d: `M${left + lone + gap / 2},4V${height - 4}` }),
      range(depth).map((r) => say(0, y(r), r + 1, { anchor: "start", class: "ticks" })),
      tree(greedy.rounds.map((round) => round.slice(0, 1)), 1, "hidden", left, lone),
      tree(beam.rounds, values.width, "candidate", left + lone + gap, across),
    ),
    key(
      tr("A row for each round"),
      swatch("candidate", 0.6, tr("the leader, and its path")),
      swatch("ink", 0.3, tr("kept")),
      tr("dashed: just dropped"),
    ),
    complaints(lettersOf(word), beam.source, MOST),
  ];
}

export const render = explorer(compute, view);
