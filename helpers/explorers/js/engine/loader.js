// Starts an explorer in the built book, where there is no kernel: a plain
// object stands in for the widget's model.
function start({ render }) {
  const el = document.currentScript.previousElementSibling;
  const spec = JSON.parse(el.dataset.state);
  const state = { ...spec.start, spec };
  const listeners = {};
  const model = {
    page: new URL(el.dataset.page ?? location.pathname, location.href).href,
    get: (name) => state[name],
    set(name, value) {
      state[name] = value;
      listeners[`change:${name}`]?.();
    },
    on: (event, listener) => (listeners[event] = listener),
    save_changes() {},
  };
  el.replaceChildren();
  render({ model, el });
}
