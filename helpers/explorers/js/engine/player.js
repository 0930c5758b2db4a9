// @ts-check
// Play, pause and step for the slider named t.

const STEP_MS = 700;

/** Play starts from the first step, so that nothing is skipped, unless it is
 * going on from a pause.
 * @param {import("./settings.js").Slider} clock @param {() => number} now
 * @param {(t: number) => void} go @param {() => void} redraw */
export function newPlayer(clock, now, go, redraw) {
  /** @type {ReturnType<typeof setInterval> | undefined} */
  let timer;
  let pausedAt = NaN;
  const player = {
    playing: false,
    stop() {
      clearInterval(timer);
      [player.playing, pausedAt] = [false, NaN];
      redraw();
    },
    toggle() {
      if (player.playing) {
        player.stop();
        pausedAt = now();
        return;
      }
      go(now() === pausedAt && pausedAt < clock.high ? pausedAt + 1 : clock.low);
      timer = setInterval(() => (now() < clock.high ? go(now() + 1) : player.stop()), STEP_MS);
      player.playing = true;
      redraw();
    },
    /** @param {number} by */
    step(by) {
      player.stop();
      go(now() + by);
    },
  };
  return player;
}
