// The source file, with one line marked.

// How far round that line a long file is drawn at a time.
const LINES_AROUND = 400;

let drawnLines = {file: /** @type {string | null} */ (null), from: 0, to: 0};

/** @param {Place} place */
function drawLines(place, middle = place.line) {
  const pane = byId("source"), lines = linesOf(place);
  const from = Math.max(1, middle - LINES_AROUND), to = Math.min(lines.length, middle + LINES_AROUND);
  const moveTo = (/** @type {number} */ line) => {
    drawLines(place, line);
    centre(pane, byId(`line-${line}`));
    pane.focus({preventScroll: true});
  };
  drawnLines = {file: place.file, from, to};
  pane.replaceChildren();
  if (from > 1 && lines.length) addButton(pane, "more", counted(from - 1, "earlier line"), () => moveTo(Math.min(from, lines.length)));
  for (let number = from; number <= to; number++) {
    const line = add(pane, "div", number === place.line ? "line current" : "line", lines[number - 1]);
    line.style.setProperty("--indent", `${lines[number - 1].replaceAll("\t", "    ").search(/\S|$/)}`);
    line.id = `line-${number}`;
    line.dataset.number = `${number}`;
  }
  if (to < lines.length) addButton(pane, "more", counted(lines.length - to, "later line"), () => moveTo(to));
}

/**
 * @param {Place} place
 * @param {number} thread
 */
function showSource(place, thread) {
  const pane = tint(byId("source"), thread);
  setText(byId("file"), place.file ?? (place.text ? `${place.text}: no source found; see --sourcepath` : "This step has no source line"));
  if (place.file !== drawnLines.file || place.line < drawnLines.from || place.line > drawnLines.to) drawLines(place);
  pane.querySelector(".current")?.classList.remove("current");
  const line = document.getElementById(`line-${place.line}`);
  line?.classList.add("current");
  if (line) centre(pane, line);
}
