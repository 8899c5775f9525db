// Changes a part of the page in place, so that focus, typed text and scrolling survive.

const READERS_OWN = new Set(["open", "aria-busy"]);

export function morph(container, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(container, template.content);
}

function morphChildren(shown, wanted) {
  const fresh = [...wanted.childNodes];
  const ids = new Set(fresh.map(idOf));
  for (const node of [...shown.childNodes]) {
    if (idOf(node) && !ids.has(idOf(node))) node.remove();
  }
  let cursor = shown.firstChild;
  for (const node of fresh) {
    const match = matchFrom(cursor, node);
    if (!match) {
      shown.insertBefore(node, cursor);
      continue;
    }
    cursor = removeUpTo(cursor, match);
    morphNode(match, node);
  }
  removeUpTo(cursor, null);
}

// Forms have no safe `id` property: a field of that name would stand in for it.
const idOf = (node) => node.getAttribute?.("id") ?? "";

/** Moving a node would lose its focus, so only those ahead of the cursor can match. */
function matchFrom(cursor, wanted) {
  for (let node = cursor; node; node = node.nextSibling) {
    if (node.nodeName === wanted.nodeName && idOf(node) === idOf(wanted)) return node;
    // A node with no id never replaces one that has an id, and text never replaces an element.
    if (!idOf(wanted) && (idOf(node) || wanted.nodeType !== Node.ELEMENT_NODE)) return null;
  }
  return null;
}

function removeUpTo(cursor, kept) {
  while (cursor !== kept) {
    const next = cursor.nextSibling;
    cursor.remove();
    cursor = next;
  }
  return kept?.nextSibling;
}

function morphNode(shown, wanted) {
  if (shown.nodeType !== Node.ELEMENT_NODE) {
    if (shown.nodeValue !== wanted.nodeValue) shown.nodeValue = wanted.nodeValue;
    return;
  }
  if (shown.hasAttribute("data-keep") && wanted.hasAttribute("data-keep")) return;
  if (shown.isEqualNode(wanted)) return;
  // What was typed or ticked belongs to one field, and must not pass to another.
  if (shown.getAttribute("name") !== wanted.getAttribute("name")) return shown.replaceWith(wanted);
  if (shown.hasAttribute("data-pulse") && shown.textContent !== wanted.textContent) pulse(shown);
  copyAttributes(shown, wanted);
  morphChildren(shown, wanted);
}

function copyAttributes(shown, wanted) {
  for (const name of shown.getAttributeNames()) {
    if (!wanted.hasAttribute(name) && !READERS_OWN.has(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
}

function pulse(element) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  element.animate({ scale: [1.25, 1] }, { duration: 450, easing: "ease-out" });
}
