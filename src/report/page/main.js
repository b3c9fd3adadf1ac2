// Where the reader is, how keys and buttons move that, and the address that names it: #error=2&step=17&all

/** @typedef {{error: number, index: number, showsAll: boolean}} Spot  the step of that index may be hidden */

/** @type {Spot} */
let spot = {error: -1, index: 0, showsAll: false};
/** @type {View} */
let view;
// The row of the spot's step, or of the nearest that is on show.
let currentRow = 0;
// Browsers refuse a flood of addresses, so a held key writes one when it is let go.
let isKeyHeld = false;
/** @type {Map<number, number>} The index at which the reader left each error. */
const leftAt = new Map();

/** @param {number} error */
function failureIndex(error) {
  const {steps} = errors[error].finding, last = steps.map(step => step.fails).lastIndexOf(true);
  return last < 0 ? steps.length - 1 : last;
}

function address() {
  return `#error=${spot.error + 1}${view.rows.length ? `&step=${view.rows[currentRow] + 1}` : ""}${spot.showsAll ? "&all" : ""}`;
}

/** @returns {Spot} What is missing or out of range is taken as the first error, and its failure. */
function spotOfAddress() {
  const words = new URLSearchParams(location.hash.slice(1));
  const named = Number(words.get("error")) - 1, error = errors[named] ? named : 0;
  const index = Number(words.get("step")) - 1, step = errors[error].finding.steps[index];
  return {error, index: step ? index : failureIndex(error), showsAll: words.has("all") || (Boolean(step) && !step.matters)};
}

function showPosition() {
  const step = view.steps[currentRow];
  const position = step ? `step ${numeral(view.rows[currentRow] + 1)} of ${numeral(view.finding.steps.length)}` : "no steps to show";
  const hidden = [view.hiddenSteps && counted(view.hiddenSteps, "step"), view.hiddenNotes && counted(view.hiddenNotes, "note")]
                     .filter(Boolean).join(" and ");
  setText(byId("position"), hidden ? `${position}; ${hidden} hidden` : position);
  // A screen reader reads a card that has the focus by itself.
  const isSpoken = step && !byId("steps").contains(document.activeElement);
  setText(byId("spoken"), isSpoken ? [position, ...view.wordsOf(step).slice(0, 2 * NOTES_AT_EACH_END)].join(", ") : "");
}

/** @param {Spot} next */
function show(next) {
  const {finding} = errors[next.error];
  if (next.error !== spot.error) {
    showErrorHeading(next.error);
    drawCause(finding, goToThread);
  }
  if (next.error !== spot.error || next.showsAll !== spot.showsAll) {
    view = new View(finding, next.showsAll);
    drawOverview(view, goToRow, goToNextOf);
  }
  spot = next;
  leftAt.set(spot.error, spot.index);
  currentRow = view.nearestRow(spot.index);
  inputById("all").checked = spot.showsAll;
  showPosition();
  markInOverview(view, currentRow);
  showStep(view, currentRow, goToRow);
  const step = view.steps[currentRow];
  showSource(step ? view.placeOf(step) : {text: "", file: null, line: -1}, step?.thread ?? 0);
}

// On a small screen the steps may be far down the page.
function revealStep() { drawnSteps.cards.get(currentRow)?.scrollIntoView({block: "nearest"}); }

function followAddress() {
  show(spotOfAddress());
  if (location.hash.includes("step=")) revealStep();
}

/** @param {Partial<Spot>} change */
function go(change) {
  const before = address();
  show({...spot, ...change});
  if (!isKeyHeld && address() !== before) history.pushState(null, "", address());
}

/** @param {number | undefined} row  nothing happens if there is no such row */
function goToRow(row) {
  if (row === undefined || !view.steps[row]) return;
  go({index: view.rows[row]});
  revealStep();
}

/** @param {number[]} rows  after the last comes the first again */
function goToNextOf(rows) { goToRow(rows.find(row => row > currentRow) ?? rows[0]); }

/** @param {number} thread */
function goToThread(thread) {
  const index = view.finding.steps.map(step => step.is_gap ? -1 : step.thread).lastIndexOf(thread);
  if (index < 0) return;
  if (!view.rows.includes(index)) go({index, showsAll: true});
  goToRow(view.rows.indexOf(index));
}

/** @param {number} error */
function goToError(error) {
  go({error, index: leftAt.get(error) ?? failureIndex(error)});
  drawnSteps.cards.get(currentRow)?.focus({preventScroll: true});
}

// The browser's own search sees only the steps that are drawn.
function findInSteps(isBackwards = false) {
  const wanted = inputById("find").value.toLowerCase();
  if (!wanted) return;
  const rows = view.rowsWhere(step => view.wordsOf(step).some(word => word.toLowerCase().includes(wanted)));
  if (isBackwards) goToRow(rows.filter(row => row < currentRow).pop() ?? rows[rows.length - 1]);
  else goToNextOf(rows);
  showPosition();
  const found = rows.length ? `match ${numeral(rows.indexOf(currentRow) + 1)} of ${numeral(rows.length)}` : "no match";
  for (const id of ["position", "spoken"]) byId(id).prepend(`${found}; `);
}

/** @type {{button?: string, keys: string[], action: () => void}[]} */
const COMMANDS = [
  {button: "previous", keys: ["ArrowUp", "k"], action: () => goToRow(currentRow - 1)},
  {button: "next", keys: ["ArrowDown", "j"], action: () => goToRow(currentRow + 1)},
  {button: "previous-switch", keys: ["ArrowLeft", "p"], action: () => goToRow(view.switches.filter(row => row < currentRow).pop())},
  {button: "next-switch", keys: ["ArrowRight", "n"], action: () => goToRow(view.switches.find(row => row > currentRow))},
  {button: "failure", keys: ["f"], action: () => goToNextOf(view.rowsWhere(step => step.fails))},
  {button: "all", keys: ["a"], action: () => go({showsAll: !spot.showsAll})},
  {keys: ["Home"], action: () => goToRow(0)},
  {keys: ["End"], action: () => goToRow(view.rows.length - 1)},
  {keys: ["["], action: () => goToError((spot.error + errors.length - 1) % errors.length)},
  {keys: ["]"], action: () => goToError((spot.error + 1) % errors.length)},
  {keys: ["/"], action: () => inputById("find").select()},
];

/** @param {KeyboardEvent} event */
function onKeyDown(event) {
  // Some keyboards need AltGr for a bracket.
  if ((event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph")) return;
  const target = /** @type {Element} */ (event.target), isLetter = event.key.length === 1;
  if (target === byId("find")) {
    if (event.key === "Enter") findInSteps(event.shiftKey);
    if (event.key === "Escape") byId("find").blur();
    return;
  }
  // A pane that was reached with Tab is scrolled with the arrows.
  if (!isLetter && target.matches("#cause:focus-visible, #source:focus-visible")) return;
  const command = COMMANDS.find(each => each.keys.includes(isLetter ? event.key.toLowerCase() : event.key));
  if (!command) return;
  event.preventDefault();
  isKeyHeld = event.repeat;
  command.action();
}

function onKeyUp() {
  if (isKeyHeld) history.replaceState(null, "", address());
  isKeyHeld = false;
}

drawPicker(goToError);
if (errors.length) {
  byId("panes").hidden = false;
  for (const {button, action} of COMMANDS) if (button) byId(button).onclick = action;
  addEventListener("keydown", onKeyDown);
  addEventListener("keyup", onKeyUp);
  addEventListener("blur", onKeyUp);
  addEventListener("hashchange", followAddress);
  // A phone changes the height while its reader scrolls. Only another width moves the cards.
  let width = innerWidth;
  addEventListener("resize", () => {
    if (innerWidth !== width) show(spot);
    width = innerWidth;
  });
  followAddress();
} else {
  showVerdict();
}
