// Whatever comes from a table goes into the page as text or as an attribute, never as markup.

export const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...children);
  return element;
}

export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** Sends an event up to whoever listens, so that what draws need not know what acts. */
export const tell = (element, type, detail) => element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true }));

export const grouped = (decimal) => BigInt(decimal).toLocaleString("en");

export const sentence = (words) => words.replace(/^[a-z]/, (first) => first.toUpperCase()).replace(/[^.?]$/, "$&.");
