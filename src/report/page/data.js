// The data that page.c and html.c put into the page, and the part of a trace that is on show.

/**
 * @typedef {{text: string, file: string | null, line: number}} Place  `file` is a key of `files`
 * @typedef {{text: string, matters?: true}} Note
 *
 * @typedef {object} Thread  only a stuck one has more than a name
 * @property {string} name
 * @property {string} [plight]
 * @property {string | null} [awaited]
 * @property {number} [holder]  the thread that holds what it awaits, or -1
 * @property {Place[]} [stack]
 *
 * @typedef {object} Step
 * @property {number} thread
 * @property {number} place  an index into the error's places
 * @property {Note[]} notes
 * @property {true} [matters]
 * @property {true} [fails]
 * @property {true} [is_gap]  it only says what is left out here
 * @property {true} [is_library]
 *
 * @typedef {object} Finding
 * @property {string} headline
 * @property {Step[]} steps
 * @property {Place[]} places
 * @property {Thread[]} threads
 * @property {string | null} caveat
 * @property {string | null} stall
 * @property {string[]} [to_mend]
 * @property {string} [stack_trace]
 * @property {string[]} [args]
 * @property {string[]} [values]
 * @property {string} [stdin]
 * @property {string} [replay]
 *
 * @typedef {{name: string, verdict: string, reason?: string | null, assumptions?: string[], errors?: Finding[]}} Test
 */

/** @type {{title: string, summary: string, tests: Test[], files: Record<string, string[]>, is_run?: true}} */
const data = JSON.parse(byId("data").textContent ?? "");
const files = new Map(Object.entries(data.files));
const errors = data.tests.flatMap(test => (test.errors ?? []).map(finding => ({test, finding})));

const linesOf = (/** @type {Place} */ place) => files.get(place.file ?? "") ?? [];
const codeAt = (/** @type {Place} */ place) => linesOf(place)[place.line - 1]?.trim() ?? "";

// An error's steps: all, or those that matter. A step has an index among all, and a row among those on show.
class View {
  /**
   * @param {Finding} finding
   * @param {boolean} showsAll
   */
  constructor(finding, showsAll) {
    this.finding = finding;
    this.showsAll = showsAll;
    /** Each row's index. */
    this.rows = [...finding.steps.keys()].filter(index => showsAll || finding.steps[index].matters);
    this.steps = this.rows.map(index => finding.steps[index]);
    /** The threads that have a step, in the order of their lanes. */
    this.lanes = [...new Set(this.steps.filter(step => !step.is_gap).map(step => step.thread))].sort((a, b) => a - b);
    /** @type {number[]} The rows at which another thread takes over. */
    this.switches = [];
    this.steps.forEach((step, row) => {
      if (!step.is_gap && step.thread !== this.steps[this.switches[this.switches.length - 1]]?.thread) this.switches.push(row);
    });
    this.hiddenSteps = finding.steps.length - this.rows.length;
    this.hiddenNotes = this.steps.reduce((sum, step) => sum + step.notes.length - this.notesOf(step).length, 0);
  }

  /** @param {Step} step */
  notesOf(step) { return step.notes.filter(note => this.showsAll || note.matters); }

  /** @param {number} thread */
  nameOf(thread) { return this.finding.threads[thread]?.name ?? "(unnamed)"; }

  /** @param {Step} step */
  placeOf(step) { return this.finding.places[step.place]; }

  /** @param {Step} step */
  wordsOf(step) {
    const place = this.placeOf(step), notes = this.notesOf(step).map(note => note.text);
    return step.is_gap ? notes : [this.nameOf(step.thread), place.text, codeAt(place), ...notes];
  }

  /** @param {(step: Step) => unknown} fits */
  rowsWhere(fits) { return [...this.steps.keys()].filter(row => fits(this.steps[row])); }

  /**
   * Of those rows, the one whose step is nearest to that index.
   * @param {number} index
   */
  nearestRow(index, rows = [...this.rows.keys()]) {
    const distance = (/** @type {number} */ row) => Math.abs(this.rows[row] - index);
    return rows.reduce((best, row) => distance(row) < distance(best) ? row : best, rows[0] ?? 0);
  }
}
