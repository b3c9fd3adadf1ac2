// What is known of an error besides its steps: remarks, who waits for whom, and stacks.

const MOST_OPEN_STACKS = 4;
const MOST_LIBRARY_FRAMES = 3;
const PLATFORM_FRAME = /^([\w.@]*\/)*(javax?|jdk|sun|com\.sun|cupper|org\.(junit|opentest4j|testng))\.|^\.\.\. /;

/**
 * @param {Element} parent
 * @param {Place} frame
 * @param {number} thread
 */
function addFrame(parent, frame, thread) {
  const showLine = () => {
    showSource(frame, thread);
    byId("listing").scrollIntoView({block: "nearest"});
  };
  allowBreaks(frame.file ? addButton(parent, "frame", frame.text, showLine) : add(parent, "div", "frame", frame.text));
}

/**
 * Whether to show each frame. Those with a source are shown, with the one that each calls. Of the others, the JDK's and
 * the test framework's are folded, and so are all but a library's innermost, unless no frame has a source.
 * @param {Place[]} frames  innermost first
 */
function tellingFrames(frames) {
  const isAbovePlatform = frames.map(frame => !PLATFORM_FRAME.test(frame.text));
  const most = frames.some(frame => frame.file) ? MOST_LIBRARY_FRAMES : Infinity;
  let shown = 0;
  return frames.map((frame, at) => {
    if (frame.file) shown = 0;
    return Boolean(frame.file || frames[at + 1]?.file) || ((isAbovePlatform[at] || isAbovePlatform[at + 1]) && shown++ < most);
  });
}

/**
 * @param {Element} parent
 * @param {Place[]} frames  innermost first
 * @param {number} thread
 */
function addStack(parent, frames, thread) {
  const stack = add(parent, "div", "stack"), tells = tellingFrames(frames);
  for (let at = 0, end = 0; at < frames.length; at = end) {
    while (end < frames.length && !tells[end]) end++;
    const run = frames.slice(at, end = Math.max(end, at + 1));
    if (run.length === 1) addFrame(stack, run[0], thread);
    else addFold(stack, `${run.length} more frames`, fold => run.forEach(frame => addFrame(fold, frame, thread)));
  }
}

/**
 * @param {string} line  such as "\tat shop.Bank.main(Bank.java:7)"
 * @returns {Place}
 */
function parseFrame(line) {
  const [, folder = "", name, number] = line.match(/^\t+at (?:.*\/)?(.*\.)?[^.]+\.[^.]+\((.*):(\d+)\)$/) ?? [];
  const file = folder.replaceAll(".", "/") + name;
  return {text: line.replace(/^\t+(at )?/, ""), file: files.has(file) ? file : null, line: Number(number)};
}

/**
 * @param {Element} parent
 * @param {string} text  as printStackTrace gives it
 * @param {number} thread
 */
function addStackTrace(parent, text, thread) {
  const start = text.indexOf("\n\tat "); // what comes before is in the headline
  if (start < 0) return;
  add(parent, "h2", "", "Stack trace");
  // Every second piece is a run of frames. The others name a cause or a suppressed exception.
  text.slice(start).split(/((?:\n\t+(?:at |\.\.\. \d)[^\n]*)+)/).forEach((piece, at) => {
    if (at % 2) addStack(parent, piece.slice(1).split("\n").map(parseFrame), thread);
    else if (piece.trim()) add(parent, "p", "", piece.trim());
  });
}

/**
 * @param {Element} parent
 * @param {Thread[]} threads
 * @param {number[]} stuck
 */
function addStuckThreads(parent, threads, stuck) {
  if (stuck.length) add(parent, "h2", "", "Stacks");
  for (const thread of stuck) {
    const {name, plight, stack = []} = threads[thread];
    const details = tint(add(parent, "details", "stuck"), thread), summary = add(details, "summary");
    details.toggleAttribute("open", stuck.length <= MOST_OPEN_STACKS);
    add(summary, "span", "name", name);
    add(summary, "span", "", ` ${plight}`);
    addStack(details, stack, thread);
  }
}

// So that a shell takes it as one word.
const quoted = (/** @type {string} */ word) => /^[\w+=/.,:@-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

/**
 * @param {Element} parent
 * @param {string} label
 * @param {string | null | undefined} text
 */
function addRemark(parent, label, text, className = "") {
  if (!text) return;
  const remark = add(parent, "p", "remark");
  add(remark, "b", "", `${label}: `);
  add(remark, "span", className, text);
}

/**
 * @param {Finding} finding
 * @param {(thread: number) => void} goToThread
 */
function drawCause(finding, goToThread) {
  const pane = byId("cause");
  pane.replaceChildren();
  pane.scrollTop = 0;
  for (const fault of finding.to_mend ?? []) addRemark(pane, "To mend", fault);
  addRemark(pane, "Note", finding.caveat);
  addRemark(pane, "Stall", finding.stall && `threads that could run stand still for ${finding.stall} in all`);
  const input = [...(finding.args ?? []).map(quoted), ...(finding.stdin ? ["<", quoted(finding.stdin)] : [])];
  addRemark(pane, "Input", input.join(" "), "code");
  addRemark(pane, "Values", finding.values?.join(", "), "code");
  addStackTrace(pane, finding.stack_trace ?? "", finding.steps.find(step => step.fails)?.thread ?? 0);
  addStuckThreads(pane, finding.threads, drawWaits(pane, finding.threads, goToThread));
  addRemark(pane, "Again", finding.replay && `cupper replay ${quoted(finding.replay)}`, "code");
}
