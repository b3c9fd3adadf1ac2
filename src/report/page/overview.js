// The whole trace at a glance: a strip for each thread, filled where the thread runs.

// A strip is drawn in this many cells at most, however long the trace is.
const MOST_CELLS = 1000;

// A strip has one line for its name. The cards have the whole.
const shortName = (/** @type {string} */ name) => name.replace(/^(.{7}).{3,}(.{15})$/su, "$1\u2026$2");

/**
 * @param {Element} strip
 * @param {string} className
 * @param {number[]} rows
 * @param {number} count  of all rows
 */
function addMarks(strip, className, rows, count) {
  const namespace = "http://www.w3.org/2000/svg", width = Math.min(count, MOST_CELLS);
  const cells = new Set(rows.map(row => Math.floor(row * width / count)));
  const svg = strip.appendChild(document.createElementNS(namespace, "svg"));
  svg.setAttribute("class", className);
  svg.setAttribute("viewBox", `0 0 ${width} 1`);
  svg.setAttribute("preserveAspectRatio", "none");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", [...cells].map(cell => `M${cell} 0h1v1h-1z`).join(""));
}

/**
 * @param {View} view
 * @param {(row: number) => void} goToRow
 * @param {(rows: number[]) => void} goToNextOf
 */
function drawOverview(view, goToRow, goToNextOf) {
  const pane = byId("overview"), count = view.rows.length;
  const rowsOf = new Map(view.lanes.map(thread => [thread, /** @type {number[]} */ ([])]));
  view.steps.forEach((step, row) => step.is_gap || rowsOf.get(step.thread)?.push(row));
  pane.replaceChildren();
  for (const [thread, rows] of rowsOf) {
    const lane = tint(add(pane, "div", "lane"), thread);
    const goToTurn = () => goToNextOf(view.switches.filter(row => view.steps[row].thread === thread));
    const button = addButton(lane, "name", shortName(view.nameOf(thread)), goToTurn);
    button.title = `${view.nameOf(thread)}: ${counted(rows.length, "step")}. Go to its next turn.`;
    const strip = add(lane, "div", "strip");
    strip.setAttribute("aria-hidden", "true");
    addMarks(strip, "runs", rows, count);
    addMarks(strip, "fails", rows.filter(row => view.steps[row].fails), count);
    strip.onclick = event => {
      const {left, width} = strip.getBoundingClientRect();
      const row = Math.max(0, Math.min(count - 1, Math.floor(count * (event.clientX - left) / width)));
      goToRow(view.nearestRow(view.rows[row], rows));
    };
  }
}

/**
 * @param {View} view
 * @param {number} row
 */
function markInOverview(view, row) {
  const pane = byId("overview"), lane = pane.children[view.lanes.indexOf(view.steps[row]?.thread)];
  pane.style.setProperty("--cursor", `${100 * (row + 0.5) / view.rows.length}%`);
  if (lane) centre(pane, lane);
}
