// Draws the result that html.c put into the page. The program's text enters only through textContent.
"use strict";

const byId = id => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
data.errors = data.tests.flatMap(test => (test.errors ?? []).map(error => ({...error, test})));
const verdict = ["error", "incomplete"].find(each => data.tests.some(test => test.verdict === each)) ?? "ok";
const HUES = [205, 305, 35, 150, 255, 95, 180];
const MOST_STEPS = 5000;

let error = null;
let shown = []; // {step, card}
let current = 0;
let shownFile;

function add(parent, tag, className, text = "") {
  const element = parent.appendChild(document.createElement(tag));
  element.className = className;
  element.textContent = text;
  return element;
}

function draw(parent, tag, attributes, text = "") {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", tag));
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.textContent = text;
  return element;
}

function tint(element, thread) {
  element.style.setProperty("--hue", HUES[thread % HUES.length]);
  return element;
}

function showSource(step) {
  const source = byId("source");
  if (step.file !== shownFile) {
    shownFile = step.file;
    source.replaceChildren();
    (data.files[step.file] ?? []).forEach((line, i) => add(source, "div", "line", line).dataset.number = i + 1);
  }
  byId("file").textContent = step.file ?? `${step.place}: no source found; see --sourcepath`;
  tint(source, step.thread).querySelector(".current")?.classList.remove("current");
  const line = source.children[step.line - 1];
  line?.classList.add("current");
  line?.scrollIntoView({block: "center", inline: "start"});
}

function goTo(index) {
  if (!shown.length) return;
  shown[current]?.card.classList.remove("current");
  current = Math.max(0, Math.min(shown.length - 1, index));
  const {step, card} = shown[current];
  card.classList.add("current");
  card.scrollIntoView({block: "nearest", inline: "nearest"});
  byId("position").textContent = `step ${current + 1} of ${shown.length}`;
  showSource(step);
}

function addCard(step, row, column) {
  const card = tint(add(byId("lanes"), "div", step.fails ? "step fails" : "step"), step.thread);
  card.style.gridArea = `${row + 2} / ${column + 1}`;
  add(card, "div", "place", step.place);
  add(card, "div", "code", data.files[step.file]?.[step.line - 1]?.trim());
  for (const note of step.notes)
    if (note.matters || byId("all").checked) add(card, "div", note.matters ? "note matters" : "note", note.text);
  card.onclick = () => goTo(row);
  return card;
}

function showSteps() {
  const before = shown[current]?.step;
  const wanted = error.steps.filter(step => step.matters || byId("all").checked);
  const steps = wanted.slice(-MOST_STEPS);
  const threads = [...new Set(steps.map(step => step.thread))].sort((a, b) => a - b);
  const lanes = byId("lanes");
  lanes.replaceChildren();
  lanes.style.gridTemplateColumns = `repeat(${threads.length}, minmax(170px, 1fr))`;
  for (const thread of threads) tint(add(lanes, "div", "lane", error.threads[thread]?.name), thread);
  shown = steps.map((step, row) => ({step, card: addCard(step, row, threads.indexOf(step.thread))}));
  if (steps.length < wanted.length) add(shown[0].card, "div", "place", `${wanted.length - steps.length} earlier steps left out`);
  goTo(steps.includes(before) ? steps.indexOf(before) : steps.length - 1);
}

function isOnCycle(thread) {
  let at = thread;
  return error.threads.some(() => (at = error.threads[at]?.holder) === thread);
}

// Threads on an ellipse, each with an arrow to the thread that it waits for.
function drawWaits(parent) {
  const stuck = [...error.threads.keys()].filter(thread => error.threads[thread].plight);
  if (!stuck.some(thread => stuck.includes(error.threads[thread].holder))) return;
  const svg = draw(parent, "svg", {viewBox: "-230 -105 460 210", role: "img", "aria-label": "Who waits for whom"});
  const marker = draw(svg, "marker", {id: "arrow", viewBox: "0 0 10 10", refX: 19, refY: 5, markerWidth: 6, markerHeight: 6, orient: "auto"});
  draw(marker, "path", {d: "M0 0L10 5L0 10z"});
  const spot = thread => {
    const angle = 2 * Math.PI * stuck.indexOf(thread) / stuck.length;
    return [-150 * Math.cos(angle), -75 * Math.sin(angle)];
  };
  for (const thread of stuck) {
    const {holder, awaited} = error.threads[thread];
    if (!stuck.includes(holder)) continue;
    const [[x, y], [toX, toY]] = [spot(thread), spot(holder)];
    const bend = 45 / (Math.hypot(toX - x, toY - y) || 1);
    const [dx, dy, midX, midY] = [(toY - y) * bend, (x - toX) * bend, (x + toX) / 2, (y + toY) / 2];
    const d = holder === thread ? `M${x} ${y}c50 -60 50 60 0 0` : `M${x} ${y}Q${midX + dx} ${midY + dy} ${toX} ${toY}`;
    draw(svg, "path", {d, class: isOnCycle(thread) ? "edge cycle" : "edge"});
    draw(svg, "text", {x: midX + dx / 2, y: midY + dy / 2}, awaited);
  }
  for (const thread of stuck) {
    const [x, y] = spot(thread);
    tint(draw(svg, "circle", {cx: x, cy: y, r: 9}), thread);
    draw(svg, "text", {x, y: y + (y < -1 ? -20 : 22), "font-weight": 600}, error.threads[thread].name);
  }
}

function showError(index) {
  error = data.errors[index];
  byId("headline").textContent = error.headline;
  const cause = byId("cause");
  cause.replaceChildren();
  for (const fault of error.to_mend || []) add(cause, "p", "", `To mend: ${fault}.`);
  if (error.caveat) add(cause, "p", "", `Note: ${error.caveat}.`);
  if (error.stack_trace) add(cause, "pre", "", error.stack_trace);
  drawWaits(cause);
  for (const thread of error.threads) if (thread.plight) add(cause, "p", "", `${thread.name} ${thread.plight}`);
  showSteps();
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target === byId("errors")) return;
  const moves = {ArrowDown: 1, ArrowRight: 1, j: 1, ArrowUp: -1, ArrowLeft: -1, k: -1, Home: -Infinity, End: Infinity};
  if (event.key in moves) goTo(current + moves[event.key]);
  else if (event.key.toLowerCase() === "a") byId("all").click();
  else return;
  event.preventDefault();
}

document.title = `${data.title}: ${verdict}`;
byId("summary").textContent = `${data.title} \u00b7 ${data.summary}`;
byId("headline").className = verdict;
if (data.errors.length) {
  data.errors.forEach((each, i) => add(byId("errors"), "option", "", `${i + 1}. ${each.test.name}: ${each.headline}`));
  byId("errors").hidden = data.errors.length < 2;
  byId("errors").onchange = event => showError(event.target.selectedIndex);
  byId("previous").onclick = () => goTo(current - 1);
  byId("next").onclick = () => goTo(current + 1);
  byId("all").onchange = showSteps;
  document.addEventListener("keydown", onKey);
  showError(0);
} else {
  byId("headline").textContent = verdict === "ok" ? "no errors" : `incomplete: ${data.tests.find(test => test.reason)?.reason}`;
  byId("controls").hidden = byId("panes").hidden = true;
}
