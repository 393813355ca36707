// The editor: CodeMirror, a menu of the program's files, and diagnoses under their lines.
/* exported newEditor */
/* global CodeMirror, dom */

/**
 * @param {object} options
 * @param {(path: string) => string} options.nameOf what to call a file
 * @param {(path: string, text: string) => void} options.onEdit
 */
function newEditor({ nameOf, onEdit }) {
  const { html } = dom;
  const MOST_MARKS = 40;
  const SET_BY_PAGE = "page";
  const documents = new Map();
  const menu = html("select", { "aria-label": "File" });
  const onlyName = html("code", {});
  const element = html("div", { class: "editor" });
  let marks = [];
  // Tab indents only for someone who is at work in the text, so no one who passes through is trapped.
  let tabIndents = false;

  const indentBy = (action) => () => (tabIndents ? action() : CodeMirror.Pass);
  const view = CodeMirror(element, {
    inputStyle: "contenteditable", // which screen readers can read
    lineNumbers: true,
    indentUnit: 4,
    matchBrackets: true,
    spellcheck: false,
    extraKeys: {
      Tab: indentBy(() => view.execCommand(view.somethingSelected() ? "indentMore" : "insertSoftTab")),
      "Shift-Tab": indentBy(() => view.execCommand("indentLess")),
      "Ctrl-/": "toggleComment",
      "Cmd-/": "toggleComment",
    },
  });
  delete CodeMirror.keyMap.basic.Tab;
  delete CodeMirror.keyMap.basic["Shift-Tab"];
  dom.fill(view.getInputField(), { role: "textbox", "aria-multiline": true, tabindex: 0 }, []);
  element.addEventListener("pointerdown", () => (tabIndents = true));
  // When Tab brings the focus, Firefox moves the caret to the top. This has CodeMirror put it back.
  view.on("focus", () => {
    if (tabIndents) return;
    getSelection().removeAllRanges();
    view.focus();
  });
  view.on("blur", () => (tabIndents = false));
  view.on("keydown", (_, { key }) => {
    if (key !== "Tab" && key !== "Shift") tabIndents = key !== "Escape";
  });

  const show = (path) => {
    menu.value = path;
    if (view.getDoc() !== documents.get(path)) view.swapDoc(documents.get(path));
    view.setOption("screenReaderLabel", `The text of ${nameOf(path)}`);
  };
  menu.addEventListener("change", () => show(menu.value));

  const add = (path, text) => {
    const file = CodeMirror.Doc(text, /\.(c|cu|h|cuh)$/.test(path) ? "text/x-cuda" : null);
    file.on("change", (_, { origin }) => origin === SET_BY_PAGE || onEdit(path, file.getValue()));
    documents.set(path, file);
    menu.append(new Option(nameOf(path), path));
    menu.hidden = documents.size === 1;
    onlyName.hidden = documents.size > 1;
  };

  // Only what differs is replaced, so the view stays where it is, and Ctrl-Z undoes it.
  const replace = (file, text) => {
    const old = file.getValue();
    let [start, tail] = [0, 0];
    const most = Math.min(old.length, text.length);
    while (start < most && old[start] === text[start]) start++;
    while (start + tail < most && old[old.length - 1 - tail] === text[text.length - 1 - tail]) tail++;
    if (start === old.length && start === text.length) return;
    const [from, to] = [file.posFromIndex(start), file.posFromIndex(old.length - tail)];
    file.replaceRange(text.slice(start, text.length - tail), from, to, SET_BY_PAGE);
  };

  /** @type {(texts: Object<string, string>, isEdited: (path: string) => boolean) => void} */
  const setTexts = (texts, isEdited) => {
    for (const [path, text] of Object.entries(texts)) {
      if (documents.has(path)) replace(documents.get(path), text);
      else add(path, text);
    }
    for (const option of menu.options)
      option.text = nameOf(option.value) + (isEdited(option.value) ? " (edited)" : "");
    onlyName.textContent = menu.options[0].text;
  };

  /** Brings a line near the top, and puts the cursor on it. Lines and columns count from 1. */
  const reveal = (path, line, column) => {
    show(path);
    view.setCursor({ line: line - 1, ch: (column || 1) - 1 }, null, { scroll: false });
    view.scrollTo(0, view.heightAtLine(Math.max(0, line - 4), "local"));
  };

  const mark = ({ file: path, line }, severity, words) => {
    const file = documents.get(path);
    if (marks.length >= MOST_MARKS || line > file.lineCount()) return;
    const handle = file.addLineClass(line - 1, "background", `line-${severity}`);
    const message = html("div", { class: `diagnosis ${severity}` }, ...words);
    const widget = file.addLineWidget(handle, message, { noHScroll: true });
    marks.push(() => {
      widget.clear();
      file.removeLineClass(handle, "background");
    });
  };

  const isHere = ({ file, line }) => documents.has(file) && line;

  // A mistake inside a header of the simulator's is shown where the program called it.
  const markDiagnosis = (diagnosis) => {
    const place = [diagnosis, ...diagnosis.notes].find(isHere);
    if (!place) return null;
    const isBeside = (note) => !isHere(note) || (note.file === place.file && note.line === place.line);
    const advice = diagnosis.notes.filter(isBeside).map(({ text }) => html("div", {}, text));
    mark(place, diagnosis.severity, [html("b", {}, `${diagnosis.severity}: `), diagnosis.text, ...advice]);
    for (const note of diagnosis.notes) if (!isBeside(note)) mark(note, "note", [note.text]);
    return place;
  };

  /** Takes the place of any that were shown before. engine.js describes them. */
  const showDiagnoses = (diagnoses) => {
    view.operation(() => marks.forEach((clear) => clear()));
    marks = [];
    const places = view.operation(() => diagnoses.map(markDiagnosis));
    const first = places.find((place, i) => place && diagnoses[i].severity === "error");
    if (first && view.hasFocus()) {
      show(first.file);
      view.scrollIntoView({ line: Math.min(first.line, view.lastLine()), ch: 0 }, 60);
    } else if (first) reveal(first.file, first.line, first.column);
  };

  const chooser = html("span", { class: "files" }, onlyName, menu);
  return { element, chooser, view, documents, setTexts, reveal, showDiagnoses, path: () => menu.value };
}
