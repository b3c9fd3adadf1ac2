// The wait graph: a row for each stuck thread, and in the margin an arrow to the thread that it waits for.
// Rows can wrap and never overlap, so it stays legible with any number of threads and with names of any length.

/** @typedef {{from: number, to: number, isOnCycle: boolean, track: number}} Arrow  between two rows */

/**
 * The thread, the one that it waits for, and so on, each once.
 * @param {Thread[]} threads
 * @param {number} first
 */
function chainFrom(threads, first) {
  const chain = /** @type {Set<number>} */ (new Set());
  for (let at = first; threads[at]?.plight && !chain.has(at); at = threads[at].holder ?? -1) chain.add(at);
  return [...chain];
}

const topOf = (/** @type {Arrow} */ arrow) => Math.min(arrow.from, arrow.to);
const bottomOf = (/** @type {Arrow} */ arrow) => Math.max(arrow.from, arrow.to);

/**
 * Arrows to one thread merge, and one that goes down can begin in the row where another that goes down ends.
 * @param {Arrow} one
 * @param {Arrow} other
 */
function canShareTrack(one, other) {
  const overlap = Math.min(bottomOf(one), bottomOf(other)) - Math.max(topOf(one), topOf(other));
  if (one.to === other.to) return one.isOnCycle === other.isOnCycle;
  return overlap < 0 || (overlap === 0 && one.to > one.from && other.to > other.from);
}

/**
 * Gives each arrow, from the shortest on, the innermost track that is free along its rows.
 * @param {Arrow[]} arrows
 */
function assignTracks(arrows) {
  arrows.sort((a, b) => Math.abs(a.to - a.from) - Math.abs(b.to - b.from));
  arrows.forEach((arrow, count) => {
    const taken = new Set(arrows.slice(0, count).filter(other => !canShareTrack(arrow, other)).map(other => other.track));
    while (taken.has(arrow.track)) arrow.track++;
  });
}

/**
 * @param {Element} graph
 * @param {Arrow} arrow
 * @param {number} tracks
 */
function addArrow(graph, {from, to, isOnCycle, track}, tracks) {
  const element = add(graph, "div", `edge ${to > from ? "down" : to < from ? "up" : "loop"}${isOnCycle ? " cycle" : ""}`);
  element.style.gridRow = `${Math.min(from, to) + 1} / ${Math.max(from, to) + 1}`;
  element.style.width = `${100 * (track + 2) / (tracks + 1)}%`;
}

/**
 * Draws the graph, with the cycles first, if it has any arrow. Gives the stuck threads in its order.
 * @param {Element} parent
 * @param {Thread[]} threads
 * @param {(thread: number) => void} goToThread
 */
function drawWaits(parent, threads, goToThread) {
  const chains = [...threads.keys()].map(thread => chainFrom(threads, thread)).filter(chain => chain.length);
  const cycles = chains.filter(chain => threads[chain[chain.length - 1]].holder === chain[0]);
  const order = [...new Set([...cycles, ...chains.sort((a, b) => b.length - a.length)].flat())];
  const onCycle = new Set(cycles.flat());
  const arrows = order.map((thread, from) => ({from, to: order.indexOf(threads[thread].holder ?? -1),
                                               isOnCycle: onCycle.has(thread), track: 0})).filter(arrow => arrow.to >= 0);
  if (!arrows.length) return order;
  assignTracks(arrows);
  const tracks = arrows.reduce((most, arrow) => Math.max(most, arrow.track + 1), 0);

  add(parent, "h2", "", "Who waits for whom");
  const graph = add(parent, "div", "waits");
  graph.style.setProperty("--margin", `min(30%, ${10 * (tracks + 1)}px)`);
  order.forEach((thread, row) => {
    const waiter = tint(add(graph, "p", "waiter"), thread);
    waiter.style.gridRow = `${row + 1}`;
    const {name, awaited, plight} = threads[thread];
    addButton(waiter, "name", name, () => goToThread(thread)).title = "Go to its last step";
    add(waiter, "span", "", awaited && arrows.some(arrow => arrow.from === row) ? ` waits for ${awaited}` : ` ${plight}`);
  });
  // A cycle is drawn last, to lie on top.
  for (const arrow of arrows.sort((a, b) => Number(a.isOnCycle) - Number(b.isOnCycle))) addArrow(graph, arrow, tracks);
  return order;
}
