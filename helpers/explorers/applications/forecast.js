// A trained forecaster, run from an origin that the reader chooses.
import { chart } from "../js/drawing/chart.js";
import { h } from "../js/engine/dom.js";
import { tr } from "../js/engine/language.js";
import { range } from "../js/nets/maths.js";
import { once, readOut, sweep, unpack } from "../js/nets/network.js";
import { explorer } from "../js/engine/shell.js";
import { paint, readouts, scientific } from "../js/drawing/text.js";

const forecasts = once(() => []); // by origin

// As Forecasting.inputs does. data.known[k] is the value at the time data.clock[k].
export function compute({ origin, horizon }, data) {
  const { known, window, short, long, clock } = data, now = data.first + origin;
  const [level, spread] = data.scales[origin], network = unpack(data);
  const xs = range(window).map((k) => now - window + 1 + k).map((t) => [
    ...[t, t - long + 1].map((s) => (known[s] - level) / spread),
    ...[short / 2, short, long].flatMap((period) =>
      [Math.sin, Math.cos].map((f) => f((2 * Math.PI * clock[t]) / period))),
  ]);
  const answers = forecasts(data)[origin] ??= readOut(network, sweep(network.cells[0], xs).at(-1).h);
  return {
    lstm: answers.slice(0, horizon).map((answer) => Math.max(data.floor ?? -Infinity, level + spread * answer)),
    cycle: range(horizon).map((k) => known[now + 1 + k - long]),
  };
}

// A reader's name for their series may be long, and its underscores are not subscripts.
const axisName = (name) => name.replaceAll("_", " ").replace(/^(.{24}).{2,}$/su, "$1…");

const DAYS = {
  Mon: tr("Mon"), Tue: tr("Tue"), Wed: tr("Wed"), Thu: tr("Thu"), Fri: tr("Fri"), Sat: tr("Sat"), Sun: tr("Sun"),
};
const MONTHS = {
  Jan: tr("Jan"), Feb: tr("Feb"), Mar: tr("Mar"), Apr: tr("Apr"), May: tr("May"), Jun: tr("Jun"),
  Jul: tr("Jul"), Aug: tr("Aug"), Sep: tr("Sep"), Oct: tr("Oct"), Nov: tr("Nov"), Dec: tr("Dec"),
};

// Python writes a date as "Mon 12 Nov 2012, 04:00". Any other time is left as it is.
const dated = (time) => time.replace(/^(\w{3}) (\d\d) (\w{3}) (\d+), (\d\d:\d\d)$/, (_, day, date, month, year, clock) =>
  tr("{0} {1} {2} {3}, {4}", DAYS[day] ?? day, date, MONTHS[month] ?? month, year, clock));
const dayOf = (time) => time.slice(0, 6).replace(/^(\w{3}) (\d+)/, (_, day, date) => tr("{0} {1}", DAYS[day] ?? day, date));

function view({ lstm, cycle }, { origin, horizon }, { data, width, narrow, set, keep }) {
  const now = data.first + origin, ahead = range(horizon).map((k) => k + 1);
  const x = range(data.window + data.horizon).map((k) => k + 1 - data.window);
  const actual = (k) => (data.missing.includes(now + k) ? NaN : data.known[now + k]);
  const error = (guess) => {
    const misses = ahead.map((k) => (guess(k - 1) - actual(k)) ** 2).filter(Number.isFinite);
    return misses.length ? scientific(Math.sqrt(misses.reduce((a, b) => a + b) / misses.length)) : "–";
  };
  const { quantity = tr("value"), steps = tr("steps"), floor } = data;
  const [least, high] = [Math.min(...data.known), Math.max(...data.known)], margin = (high - least) / 10;
  const low = Math.min(least, Math.max(floor ?? least, least - margin));
  const origins = range(data.scales.length), time = (k) => data.times[Math.round(k)];
  // A series with several values a day has its days named, at noon.
  const noons = (from, places, every) => places.filter((k) => time(from + k).endsWith("12:00")).filter((_, n) => n % every === 0);
  const calendar = (from, places, every, label) => {
    const ticks = steps === tr("hours") && noons(from, places, every);
    const tell = (k) => dated(time(from + k)).replaceAll("_", " ");
    return ticks.length ? { label: tr("noon"), ticks, tell, format: (k) => dayOf(time(from + k)) } : { label, tell };
  };
  return [
    h("p.name", {}, tr("Last known value: {0}", dated(time(now)))),
    chart({
      width, height: narrow ? 220 : 270, cursor: 0, right: 62,
      x: { ...calendar(now, x, 1, tr("{0} from the origin", steps)), domain: [x[0], x.at(-1)] },
      y: { label: axisName(quantity), domain: [low, high + margin] },
      lines: [
        { x, y: x.map(actual), colour: "ink", label: tr("actual") },
        { x: ahead, y: cycle, colour: "candidate", dash: true, label: tr("repeat"), dots: horizon === 1 },
        { x: ahead, y: lstm, colour: "cell", label: "LSTM", dots: horizon === 1 },
      ],
      marks: (sx, sy) => h("rect", {
        x: sx(0), width: sx(horizon) - sx(0), y: sy(high), height: sy(low) - sy(high),
        fill: paint("ink"), opacity: 0.1,
      }),
    }),
    chart({
      width, height: 92, cursor: origin, right: 62, drag: (origin) => set({ origin }),
      x: { ...keep("days", [narrow], () => calendar(data.first, origins, narrow ? 4 : 2, tr("origin"))), domain: [0, origins.at(-1)] },
      y: { label: tr("Drag the origin through the series"), domain: [low, high], ticks: [] },
      lines: [{ x: origins, y: origins.map((k) => data.known[data.first + k]), faint: true }],
      marks: (sx, sy) => h("circle.knob", { cx: sx(origin), cy: sy(data.known[now]), r: 5.5 }),
    }),
    h("p.key", { style: "overflow-wrap:anywhere" },
      floor === 0 && `${tr("A forecast below zero is raised to zero.")} `,
      tr("Each error is a root mean square over the shaded part, in the units of the axis: {0}.", quantity)),
    readouts([
      { label: tr("error: LSTM"), value: error((k) => lstm[k]), colour: "cell" },
      { label: tr("error: repeat"), value: error((k) => cycle[k]), colour: "candidate" },
      { label: tr("error: last value"), value: error(() => data.known[now]) },
    ]),
  ];
}

export const render = explorer(compute, view);
