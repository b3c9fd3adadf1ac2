// The list of a run's tests and errors, and the heading.

// The worst first.
const VERDICTS = ["error", "incomplete", "ok", "skipped"];

/** @param {(error: number) => void} goToError */
function drawPicker(goToError) {
  const picker = /** @type {HTMLDetailsElement} */ (byId("picker"));
  picker.hidden = data.is_run ? !data.tests.length : errors.length < 2;
  picker.open = !errors.length;
  for (const test of VERDICTS.flatMap(verdict => data.tests.filter(test => test.verdict === verdict))) {
    const item = add(byId("tests"), "li");
    if (data.is_run) {
      add(item, "b", `verdict ${test.verdict}`, test.verdict === "error" ? "failed" : test.verdict);
      add(item, "span", "", ` ${test.name}${test.reason ? `: ${test.reason}` : ""}`);
    }
    for (const finding of test.errors ?? []) {
      const error = errors.findIndex(each => each.finding === finding);
      const link = add(item, "a", "", `${error + 1}. ${finding.headline}`);
      link.href = `#error=${error + 1}`;
      link.onclick = event => {
        if (event.ctrlKey || event.metaKey || event.shiftKey) return;
        event.preventDefault();
        picker.open = false;
        goToError(error);
      };
    }
  }
  picker.onkeydown = event => {
    if (event.key !== "Escape") return;
    picker.open = false;
    byId("picked").focus();
  };
}

/**
 * @param {string} headline
 * @param {string} verdict
 * @param {string} name  of the program or test
 */
function showHeading(headline, verdict, name) {
  const assumptions = verdict === "ok" ? [...new Set(data.tests.flatMap(test => test.assumptions ?? []))] : [];
  const assuming = assumptions.length ? `, assuming ${assumptions.join(" and ")}` : "";
  document.title = `${name}: ${headline}`;
  byId("headline").className = verdict;
  setText(byId("headline"), headline + assuming);
  allowBreaks(byId("headline"));
  setText(byId("test"), name);
  const reason = !data.is_run && errors.length ? data.tests[0].reason : null;
  setText(byId("summary"), reason ? `${data.summary}; ${reason}` : data.summary);
}

/** @param {number} error */
function showErrorHeading(error) {
  const {test, finding} = errors[error];
  showHeading(finding.headline, "error", test.name);
  setText(byId("picked"), `Error ${error + 1} of ${errors.length}${data.is_run ? `, in a run of ${counted(data.tests.length, "test")}` : ""}`);
  for (const link of byId("tests").querySelectorAll("a")) link.setAttribute("aria-current", `${link.hash === `#error=${error + 1}`}`);
}

// For a page that has no error to step through.
function showVerdict() {
  const verdict = VERDICTS.find(each => data.tests.some(test => test.verdict === each)) ?? "skipped";
  const reason = data.is_run ? null : data.tests[0].reason;
  const words = {error: "failed", ok: "no errors", skipped: "no test ran"}[verdict] ?? verdict;
  showHeading(reason ? `${words}: ${reason}` : words, verdict, data.title);
  setText(byId("picked"), counted(data.tests.length, "test"));
}
