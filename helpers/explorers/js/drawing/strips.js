// Values over time as strips of colour, under an input that can be dragged.
import { h } from "../engine/dom.js";
import { dragging } from "../engine/gestures.js";
import { tr } from "../engine/language.js";
import { key, ramp } from "./key.js";
import { fixed, label, paint } from "./text.js";

const ROW = 20, TAPE = 48, ZERO = TAPE / 2 + 2, REACH = TAPE / 2 - 6;

const fullOf = (values) => Math.max(1, ...values.map(Math.abs));

// rows: [{ label, colour, values }]. Full colour is 1, or the row's largest
// size if that is more. tape: inputs from -1 to 1, drawn as bars above the rows;
// edit(newTape, t) lets the reader drag them. cursor: the step to frame,
// counted from 1; pick(t) lets the reader choose it. left: room for labels.
export function strips({ width, rows, tape, edit, cursor, pick, keep, left = 30 }) {
  const steps = rows[0].values.length;
  const size = (width - left - 2) / steps;
  const top = tape ? TAPE + 6 : 2, bottom = top + rows.length * ROW;
  const middle = (k) => +(left + (k + 0.5) * size).toFixed(1);
  const box = (k, y, height, inset = size > 8 ? 1 : 0) =>
    ({ x: left + k * size + inset, width: size - 2 * inset, y, height });

  // A press in a slot sets that input. Anywhere else it chooses the step.
  function grab(x0, y0) {
    const stepAt = (x) => Math.max(0, Math.min(steps - 1, Math.floor((x - left) / size)));
    if (y0 > TAPE + 4) return (x) => pick(stepAt(x) + 1);
    return (_, y, finger) => {
      const notches = finger ? 2 : 4, k = stepAt(x0);
      edit(tape.with(k, Math.round(notches * Math.max(-1, Math.min(1, (ZERO - y) / REACH))) / notches), k + 1);
    };
  }

  function bar(value, k) {
    const tip = ZERO - value * REACH;
    return [
      h("rect.slot", { ...box(k, 2, TAPE), rx: 3 }),
      h("path.stem", { d: `M${middle(k)},${ZERO}V${tip}` }),
      h("circle.knob", { cx: middle(k), cy: tip, r: 4.5 }),
    ];
  }

  function row({ label: name, colour, values }, r) {
    const y = top + r * ROW, full = fullOf(values);
    const shade = (value) => Math.round(6 + (66 * Math.abs(value)) / full) / 100;
    // Where a number does not fit, its sign still does.
    const text = (value) =>
      size >= 34 ? fixed(value, full < 9.995 ? 2 : 1) : value <= -0.005 ? "−" : "";
    const [slots, places] = keep(`slots ${r}`, [width], () => [
      values.map((_, k) => `M${left + k * size + 1},${y + 1}h${size - 2}v${ROW - 2}h${2 - size}z`),
      values.map((_, k) => ({ class: "number", x: middle(k), y: y + ROW / 2 + 4 })),
    ]);
    return h("g", { fill: paint(colour) },
      label(left - 8, y + ROW / 2, name, { colour, anchor: "end", class: "title" }),
      values.map((value, k) => h("path", { d: slots[k], "fill-opacity": shade(value) })),
      values.map((value, k) => h("text", places[k], text(value))));
  }

  const every = [1, 2, 5, 10, 20, 50, 100].find((count) => count * size >= 19) ?? 500;
  const name = tr("{0} at each step", rows.map((r) => r.label).join(", "));
  const larger = rows.filter((r) => fullOf(r.values) > 1.05).map((r) => ` (${r.label}: ${fixed(fullOf(r.values), 1)})`);
  const picture = h("svg.strips", { width, height: bottom + 19, role: "img", "aria-label": name },
    label(left - 8, ZERO, "x", { anchor: "end", class: "title" }),
    keep("tape", [width, `${tape}`], () => h("g", {}, tape.map(bar))),
    rows.map((each, r) => keep(`row ${r}`, [width, ...each.values], () => row(each, r))),
    keep("steps", [width], () => h("g.ticks", {}, rows[0].values.map((_, k) =>
      (k + 1) % every === 0 && label(middle(k), bottom + 10, k + 1)))),
    label(0, bottom + 10, tr("step"), { anchor: "start", class: "ticks" }),
    cursor != null && h("rect.frame", { ...box(cursor - 1, 1, bottom, 0), rx: 4 }),
    h("rect.pad", { x: left, width: steps * size, height: bottom + 19, ...dragging(grab) }));
  return [
    picture,
    key(ramp("ink", 0.72, tr("size 0"), `1${larger.join("")}`), tr("Drag a dot, or tap its slot, to set x")),
  ];
}
