// Describe a drawing as plain objects, and change only what differs on the
// page. Strings always become text nodes, so a reader's text stays text.

const SVG = "http://www.w3.org/2000/svg";

// h("rect.frame", { x: 3, onclick }, ...children). Lists of children are
// flattened; null, undefined and false are left out.
export function h(selector, attrs, ...children) {
  const { tag, classes } = SELECTORS.get(selector) ?? parse(selector);
  attrs ??= NONE;
  return {
    tag, attrs, id: attrs.id, classes: attrs.class ?? classes,
    children: children.every(isReady) ? children : gather(children, []),
  };
}

// A redraw calls h hundreds of times, and what it throws away soon has to be collected.
const SELECTORS = new Map(), NONE = {};
const isReady = (child) => typeof child === "string" || child?.tag;

function parse(selector) {
  const [tag, ...names] = selector.split(".");
  return SELECTORS.set(selector, { tag, classes: names.join(" ") || undefined }).get(selector);
}

// Array.flat is far slower.
function gather(children, into) {
  for (let k = 0; k < children.length; k++) {
    const child = children[k];
    if (Array.isArray(child)) gather(child, into);
    else if (child != null && child !== false) into.push(child.tag ? child : String(child));
  }
  return into;
}

// What was last drawn is kept in plain objects: properties of DOM nodes are slow to reach.
const blank = () => ({ drawn: [], nodes: [], inside: [], attrs: NONE });

// Make the children of `parent` match a list of descriptions. A new id makes a new element.
export function patch(parent, wanted, shown = (parent.shown ??= blank())) {
  const { drawn, nodes, inside } = shown;
  for (let k = 0; k < wanted.length; k++) {
    const next = wanted[k];
    let before = drawn[k];
    if (next === before) continue;
    if (typeof next === "string" && typeof before === "string") {
      nodes[k].data = next;
      continue;
    }
    if (before === undefined || before.tag !== next.tag || before.id !== next.id) {
      const node = create(parent, next);
      if (before === undefined) parent.append(node);
      else nodes[k].replaceWith(node);
      nodes[k] = node;
      if (!next.tag) continue;
      inside[k] = blank();
      before = undefined;
    }
    patch(nodes[k], next.children, inside[k]);
    if (next.classes !== before?.classes) assign(nodes[k], "class", next.classes);
    update(nodes[k], inside[k], next.attrs);
  }
  while (nodes.length > wanted.length) nodes.pop().remove();
  shown.drawn = wanted;
}

function create(parent, description) {
  const { tag } = description;
  if (!tag) return document.createTextNode(description);
  if (tag !== "svg" && parent.namespaceURI !== SVG) return document.createElement(tag);
  return document.createElementNS(SVG, tag);
}

// Handlers are made anew at every redraw. The element keeps its first, which calls the latest.
function update(node, shown, attrs) {
  const before = shown.attrs;
  if (attrs === before) return;
  shown.attrs = attrs;
  for (const key in before) if (!(key in attrs) && key !== "class") assign(node, key, null);
  for (const key in attrs) {
    const value = attrs[key];
    if (value === before[key] || key === "class") continue;
    if (typeof value !== "function") assign(node, key, value);
    else if (!before[key]) node[key] = latest(shown, key);
  }
}

const latest = (shown, key) => (event) => shown.attrs[key](event);

function assign(node, key, value) {
  if (key.startsWith("on") || key === "value" || key === "checked") {
    if (node[key] !== value) node[key] = value;
  } else if (value == null || value === false) node.removeAttribute(key);
  else node.setAttribute(key, value);
}
