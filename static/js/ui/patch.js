// Brings the page in line with a view, in place. A view is fresh elements from `h`. Elements that
// are in the page already stay there, and so keep their focus, selection, scroll, open list and fold.

import { listeners, nodes, setListeners } from "./dom.js";

/** @type {WeakMap<Node, Element>} */
const embedded = new WeakMap();

/**
 * Stands in a view for an element that draws itself, such as a board. `patch` only places it.
 * @param {Element} element
 */
export function embed(element) {
  const marker = document.createComment("");
  embedded.set(marker, element);
  embedded.set(element, element);
  return marker;
}

/**
 * Makes an element's children match the view. Siblings are paired by `data-key`, or else by tag and
 * first class, in order. A new element with `data-focus` gets the focus, unless the player is typing.
 * @param {Element} parent
 * @param {import("./dom.js").Children[]} view
 */
export function patch(parent, ...view) {
  const focused = document.activeElement;
  const key = parent.contains(focused) && focused?.getAttribute("data-key");
  /** @type {Element[]} */
  const added = [];
  const wanted = nodes(view).map((node) => (node instanceof Node ? node : new Text(node)));
  patchChildren(parent, wanted, added);

  const typing = document.activeElement?.matches("input");
  const asks = !typing && added.findLast((element) => element.hasAttribute("data-focus"));
  // A focused control that had to move, or be made anew, is found again by its key.
  const lost = key && document.activeElement !== focused;
  const next = asks || (lost && parent.querySelector(`[data-key="${CSS.escape(key)}"]`));
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
}

/**
 * @param {Node} parent
 * @param {Node[]} wanted
 * @param {Element[]} added collects the elements that are new to the page
 */
function patchChildren(parent, wanted, added) {
  /** @type {Map<unknown, ChildNode[]>} */
  const present = new Map();
  for (const child of parent.childNodes) {
    const kind = kindOf(child);
    if (!present.get(kind)?.push(child)) present.set(kind, [child]);
  }
  const children = wanted.map((fresh) => {
    const node = present.get(kindOf(fresh))?.shift() ?? fresh;
    if (embedded.has(fresh)) return /** @type {Element} */ (embedded.get(fresh));
    if (node instanceof Element && fresh instanceof Element) {
      if (node === fresh) added.push(node);
      else patchElement(node, fresh);
      patchChildren(node, [...fresh.childNodes], added);
    } else if (node.nodeValue !== fresh.nodeValue) node.nodeValue = fresh.nodeValue;
    return node;
  });
  const kept = new Set(children);
  for (const child of [...parent.childNodes]) if (!kept.has(child)) child.remove();
  let next = parent.firstChild;
  for (const child of children) {
    if (child === next) next = child.nextSibling;
    else parent.insertBefore(child, next);
  }
}

/**
 * Nodes of one kind can be changed into each other.
 * @param {Node} node
 */
function kindOf(node) {
  if (embedded.has(node)) return embedded.get(node);
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("data-key") ?? node.classList[0]}`;
}

/**
 * @param {Element} element
 * @param {Element} fresh
 */
function patchElement(element, fresh) {
  if (element instanceof HTMLDetailsElement) fresh.toggleAttribute("open", element.open);
  for (const { name } of [...element.attributes]) {
    if (!fresh.hasAttribute(name)) element.removeAttribute(name);
  }
  /** @type {string[]} */
  const changed = [];
  for (const { name, value } of fresh.attributes) {
    if (element.getAttribute(name) === value) continue;
    changed.push(name);
    // The content security policy forbids setting the style attribute.
    if (name === "style") /** @type {HTMLElement} */ (element).style.cssText = value;
    else element.setAttribute(name, value);
  }
  setListeners(element, listeners.get(fresh) ?? {});

  // A control that the player has changed ignores its attributes. While it has the focus their
  // choice stands, since it may be on its way to the server, unless the view has a new value.
  const idle = !(element.closest("select") ?? element).matches(":focus");
  if (element instanceof HTMLOptionElement) {
    if (element.defaultSelected && (idle || changed.includes("selected"))) element.selected = true;
  } else if (element instanceof HTMLInputElement) {
    const { defaultValue, defaultChecked } = element;
    if (changed.includes("value") && element.value !== defaultValue) element.value = defaultValue;
    if (idle) element.checked = defaultChecked;
  }
}
