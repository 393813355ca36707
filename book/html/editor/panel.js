// What a program's panel and an exercise's have in common: the editor, kept in step
// with the saved work; the buttons; and a place for the results.
/* exported newPanel, placePanel */
/* global dom, download, engine, newEditor, newOutput, work */

/**
 * @typedef {object} Panel
 * @property {HTMLElement} element
 * @property {() => void} begin is called once the element is in the page
 * @property {() => void} end is called before it is taken out
 */

/** Shows the panel that `make(close)` gives, in place of a row with a button and of a listing. */
function placePanel(make, row, listing) {
  const hide = (isHidden) => [row, ...listing].forEach((element) => (element.hidden = isHidden));
  const panel = make(() => {
    panel.end();
    panel.element.remove();
    hide(false);
    row.querySelector("button").focus();
  });
  hide(true);
  row.after(panel.element);
  panel.begin();
}

/**
 * @param {object} options
 * @param {string} options.label for screen readers
 * @param {ReturnType<openDraft>} options.draft
 * @param {(path: string) => string} options.nameOf
 * @param {HTMLButtonElement[]} options.actions buttons that start a job; Ctrl-Enter repeats the last
 * @param {HTMLButtonElement[]} options.extras any others
 * @param {() => void} [options.onChange] is called when the saved work has changed
 * @param {() => void} [options.onReset] and this after Reset or its undoing
 */
function newPanel({ label, draft, nameOf, actions, extras, onChange = () => {}, onReset = () => {} }) {
  const { html, button } = dom;
  const MB = 2 ** 20;
  const editor = newEditor({ nameOf, onEdit: draft.setText });
  const status = html("p", { class: "status", role: "status" });
  const warnings = html("div", { class: "warnings", role: "alert" });
  const results = html("div", { class: "results" }, status);
  let [lastAction] = actions;
  let job = null;

  const say = (kind, ...words) => {
    status.className = `status ${kind}`;
    status.replaceChildren(...words);
  };

  const output = newOutput((name, line, column) => {
    const path = [...editor.documents.keys()].find(
      (path) => nameOf(path) === name.replace(/^\.\//, "") || path === name
    );
    return (
      path &&
      (() => {
        editor.reveal(path, line, column);
        editor.view.focus();
        editor.element.scrollIntoView({ block: "nearest" });
      })
    );
  });
  results.append(output.element);

  const changeText = (change, words) => () => {
    change();
    onReset();
    editor.showDiagnoses([]);
    say("", words);
    if (restore.hidden) reset.focus();
  };
  const stop = button("Stop", engine.stop, { "aria-disabled": true });
  const reset = button(
    "Reset",
    changeText(draft.reset, "It is back as it began. “Undo reset” brings back your edits.")
  );
  const restore = button("Undo reset", changeText(draft.restore, "Your earlier edits are back."));
  const save = button("Download", () => download(editor.path().split("/").pop(), editor.view.getValue()));

  const showWarnings = () => {
    const outdated = draft.outdated().map(nameOf).join(", ");
    const sentences = [
      work.problem(draft.key) && `${work.problem(draft.key)} Use Download to keep a copy.`,
      work.isUnreadable(draft.key) &&
        "Your saved work on this can't be read: it is damaged, or from a later release of the book. " +
          "It will be kept, and Export, on the page of exercises, includes it.",
      outdated &&
        `The book's ${outdated} has changed since you edited it. ` +
          "This is still your version, and Reset shows the new one. ",
    ].filter(Boolean);
    // An alert is read aloud each time that it is drawn.
    if (warnings.dataset.said === sentences.join()) return;
    warnings.dataset.said = sentences.join();
    warnings.replaceChildren(...sentences.map((words) => html("p", {}, words)));
    if (outdated) warnings.lastChild.append(button("Keep mine", draft.acceptChanges));
  };

  const update = () => {
    editor.setTexts(draft.texts(), draft.isEdited);
    reset.setAttribute("aria-disabled", !draft.isEdited());
    restore.hidden = !draft.canRestore();
    showWarnings();
    onChange();
  };
  const stopListening = work.listen((key) => key === draft.key && update());

  /** Promises the result of `start`, or null if a later job has taken its place. */
  const perform = async (doing, start) => {
    const mine = (job = {});
    editor.showDiagnoses([]);
    say("busy", doing);
    status.scrollIntoView({ block: "nearest" });
    stop.setAttribute("aria-disabled", false);
    const result = await start(() => job === mine);
    if (job !== mine) return null;
    job = null;
    stop.setAttribute("aria-disabled", true);
    return result;
  };

  const { seconds, memory, output: printed } = engine.limits;
  const small = html(
    "p",
    { class: "small-print" },
    `A run is simulated in this page, and may take ${seconds} s, ${memory / MB} MB of memory and `,
    `${printed / MB} MB of output. Ctrl-Enter starts one. Tab indents; Esc and then Tab leaves the editor.`
  );
  const bar = html("div", { class: "bar" }, ...actions, stop);
  const title = html("div", { class: "title" }, editor.chooser, restore, reset, save, ...extras);
  const element = html("div", { class: "panel", role: "group", "aria-label": label });
  element.append(html("div", { class: "source" }, title, warnings, editor.element, bar), results, small);

  actions[0].classList.add("primary");
  for (const action of actions) action.addEventListener("click", () => (lastAction = action));
  // It is caught on its way down, before the editor can make a new line of it.
  element.addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Enter" || !(event.ctrlKey || event.metaKey)) return;
      event.preventDefault();
      lastAction.click();
    },
    true
  );
  editor.view.on("focus", engine.load);
  const resizing = new ResizeObserver(() => editor.view.refresh());

  const begin = (path, line) => {
    update();
    editor.view.refresh();
    editor.reveal(path, line);
    resizing.observe(editor.element);
  };

  const end = () => {
    if (job) engine.stop();
    stopListening();
    resizing.disconnect();
  };

  return { element, editor, output, bar, results, say, perform, begin, end };
}
