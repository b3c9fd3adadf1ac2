// The steps, as cards from top to bottom. Each thread's cards begin at its own distance from the left, and are wide enough
// to reach under those of the others, so that no number of threads leaves the screen blank.

// How far round the current step a long trace is drawn at a time.
const STEPS_AROUND = 150;
// A card with many notes folds all but this many at each end.
const NOTES_AT_EACH_END = 6;

/** @type {{view: View | null, cards: Map<number, HTMLElement>}} The cards are by row. */
let drawnSteps = {view: null, cards: new Map()};

/**
 * @param {Element} card
 * @param {Note[]} notes
 */
function addNotes(card, notes) {
  const addEach = (/** @type {Element} */ parent, /** @type {Note[]} */ some) =>
      some.forEach(note => add(parent, "div", note.matters ? "note matters" : "note", note.text));
  const middle = notes.slice(NOTES_AT_EACH_END, -NOTES_AT_EACH_END);
  if (middle.length < 2) return addEach(card, notes);
  addEach(card, notes.slice(0, NOTES_AT_EACH_END));
  addFold(card, counted(middle.length, "more note"), fold => addEach(fold, middle));
  addEach(card, notes.slice(-NOTES_AT_EACH_END));
}

/**
 * @param {Element} parent
 * @param {View} view
 * @param {number} row
 */
function addCard(parent, view, row) {
  const step = view.steps[row], place = view.placeOf(step);
  const card = add(parent, "div", step.is_gap ? "step gap" : step.is_library ? "step library" : "step");
  card.classList.toggle("fails", Boolean(step.fails));
  card.setAttribute("role", "group");
  card.setAttribute("aria-label", `Step ${view.rows[row] + 1}${step.is_gap ? "" : `, ${view.nameOf(step.thread)}`}`);
  card.tabIndex = -1;
  if (!step.is_gap) {
    const head = add(card, "div", "head");
    add(head, "span", "number", numeral(view.rows[row] + 1)).setAttribute("aria-hidden", "true");
    if (step.fails) add(head, "span", "badge", "fails");
    add(head, "span", "place", place.text);
    head.append(" ");
    add(head, "span", "code", codeAt(place));
  }
  addNotes(card, view.notesOf(step));
  return card;
}

/**
 * The box for the steps that a thread takes in a row.
 * @param {Element} parent
 * @param {View} view
 * @param {number} thread
 */
function addTurn(parent, view, thread) {
  const turn = tint(add(parent, "div", "turn"), thread);
  turn.style.setProperty("--lane", `${view.lanes.indexOf(thread) / Math.max(1, view.lanes.length - 1)}`);
  add(turn, "h2", "name", view.nameOf(thread));
  return turn;
}

/**
 * @param {View} view
 * @param {number} middle
 * @param {(row: number) => void} goToRow
 */
function drawSteps(view, middle, goToRow) {
  const pane = byId("steps"), count = view.rows.length;
  const from = Math.max(0, middle - STEPS_AROUND), end = Math.min(count, middle + STEPS_AROUND + 1);
  drawnSteps = {view, cards: new Map()};
  pane.replaceChildren();
  pane.classList.toggle("alone", view.lanes.length < 2);
  if (from > 0) addButton(pane, "more", counted(from, "earlier step"), () => goToRow(from - 1));
  let turn = null;
  for (let row = from; row < end; row++) {
    const step = view.steps[row];
    if (step.is_gap) turn = null;
    else if (!turn || step.thread !== view.steps[row - 1].thread) turn = addTurn(pane, view, step.thread);
    const card = addCard(turn ?? pane, view, row);
    card.onclick = () => card.classList.contains("current") || goToRow(row);
    drawnSteps.cards.set(row, card);
  }
  if (end < count) addButton(pane, "more", counted(count - end, "later step"), () => goToRow(end));
}

/**
 * Marks the row's card as the current one, and brings it into view.
 * @param {View} view
 * @param {number} row
 * @param {(row: number) => void} goToRow
 */
function showStep(view, row, goToRow) {
  const pane = byId("steps"), hadFocus = pane.contains(document.activeElement);
  const isNew = drawnSteps.view !== view || !drawnSteps.cards.has(row);
  if (isNew) drawSteps(view, row, goToRow);
  const before = pane.querySelector(".current"), card = drawnSteps.cards.get(row);
  before?.classList.remove("current");
  before?.removeAttribute("aria-current");
  before?.setAttribute("tabindex", "-1");
  if (!card) return;
  card.classList.add("current");
  card.setAttribute("aria-current", "step");
  card.tabIndex = 0;
  if (hadFocus && !card.contains(document.activeElement)) card.focus({preventScroll: true});
  const outer = pane.getBoundingClientRect(), inner = card.getBoundingClientRect();
  const nameHeight = card.parentElement?.querySelector(".name")?.clientHeight ?? 0; // it sticks to the pane's top
  if (isNew || inner.top < outer.top + nameHeight || inner.bottom > outer.bottom) centre(pane, card);
}
