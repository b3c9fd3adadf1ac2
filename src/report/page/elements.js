// Makes elements. The program's text enters the page only here, and only as text.

// Red is kept for what fails.
const THREAD_HUES = [250, 330, 75, 160, 290, 120, 205, 55, 270, 140, 310, 185];

const byId = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));
const inputById = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (byId(id));

/**
 * Spells out the control characters that a browser would hide.
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  element.textContent = text.replace(/[\0-\x08\x0b-\x1f\x7f-\x9f]/g,
                                     control => `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Element} parent
 * @param {Tag} tag
 */
function add(parent, tag, className = "", text = "") {
  const element = parent.appendChild(document.createElement(tag));
  if (className) element.className = className;
  setText(element, text);
  return element;
}

/**
 * @param {Element} parent
 * @param {string} className
 * @param {string} text
 * @param {() => void} action
 */
function addButton(parent, className, text, action) {
  const button = add(parent, "button", className, text);
  button.onclick = action;
  return button;
}

/**
 * A line that opens to more, which is drawn only then.
 * @param {Element} parent
 * @param {string} summary
 * @param {(fold: HTMLElement) => void} fill
 */
function addFold(parent, summary, fill) {
  const fold = add(parent, "details", "fold");
  add(fold, "summary", "", summary);
  fold.addEventListener("toggle", () => fill(fold), {once: true});
}

/**
 * Lets a long Java name wrap between its parts.
 * @param {Element} element
 */
function allowBreaks(element) {
  const parts = (element.textContent ?? "").split(/(?=[.(](?!java:)[A-Za-z])/);
  element.replaceChildren();
  for (const part of parts) element.append(part, document.createElement("wbr"));
}

/**
 * @param {HTMLElement} element
 * @param {number} thread
 */
function tint(element, thread) {
  element.style.setProperty("--hue", `${THREAD_HUES[thread % THREAD_HUES.length]}`);
  return element;
}

/**
 * Scrolls the pane, and never the page round it, so that the element is in the middle.
 * @param {Element} pane
 * @param {Element} element
 */
function centre(pane, element) {
  const outer = pane.getBoundingClientRect(), inner = element.getBoundingClientRect();
  pane.scrollTop += inner.top - outer.top - Math.max(0, outer.height - inner.height) / 2;
}

const numeral = (/** @type {number} */ count) => count.toLocaleString("en");
const counted = (/** @type {number} */ count, /** @type {string} */ noun) => `${numeral(count)} ${noun}${count === 1 ? "" : "s"}`;
