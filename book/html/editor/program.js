// The panel in which a whole program is edited, run, checked and profiled.
/* exported bookProgram, newProgramPanel, programPanel */
/* global bookCode, commands, dom, engine, newMargin, newPanel, newSettings, newWritten, openDraft */
/* global refusalPanel, remarksOn, verdictOn */

/**
 * @typedef {object} Program
 * @property {string} key of its record in work.js
 * @property {string} name
 * @property {string} folder where its commands are run
 * @property {Object<string, string>} files by path
 * @property {Command[]} commands
 * @property {boolean} [isBroken] whether it is wrong on purpose
 * @property {string} elsewhere the command that runs it outside the page
 */

/** @type {(name: string, transcript?: string) => Program} */
function bookProgram(name, transcript = "") {
  const { compile, paths, commands: tested, broken } = bookCode.program[name];
  const [folder, short] = name.split("/");
  return {
    key: `program/${name}`,
    name,
    folder,
    files: Object.fromEntries(paths.map((path) => [path, bookCode.files[path]])),
    commands: commands.runnable([transcript, tested], short, compile),
    isBroken: Boolean(broken),
    elsewhere: `make run PROGRAM=${name}`,
  };
}

/**
 * @param {Program} program
 * @param {HTMLButtonElement[]} extras more buttons for it
 */
function newProgramPanel(program, extras) {
  const { html, button } = dom;
  const { folder } = program;
  const nameOf = (path) => (!folder ? path : `../${path}`.replace(`../${folder}/`, ""));
  const draft = openDraft(program.key, program.files);
  const settings = newSettings(program.commands, draft);
  const remarks = html("div", { class: "remarks" });
  const written = newWritten(nameOf);
  // As in a real folder, a run finds the files that earlier ones wrote.
  const earlier = new Map();

  // Many a small renderer prints its picture.
  const filesOf = ({ files, streams: { 1: printed } }) => {
    if (!/^P[123]\s+[\d#]/.test(printed)) return files;
    return { ...files, [`${folder}/output.pnm`]: new TextEncoder().encode(printed) };
  };

  const start = async (mode, doing) => {
    const command = settings.commandFor(mode);
    let request;
    try {
      request = commands.request(mode, command.sources, draft.settingsOf(command));
    } catch (error) {
      return panel.say("bad", error.message);
    }
    const headers = Object.fromEntries(bookCode.headers.map((path) => [path, bookCode.files[path]]));
    const files = { ...headers, ...Object.fromEntries(earlier), ...draft.texts() };
    panel.output.begin(request.typed);
    panel.output.element.classList.toggle("columns", mode === "profile");
    remarks.replaceChildren();
    written.show({});
    margin.show(null);
    const result = await panel.perform(doing, (isCurrent) =>
      engine.run({ ...request, files, folder, onOutput: (text) => isCurrent() && panel.output.add(text) })
    );
    if (!result) return;
    if (result.stopped) earlier.clear();
    else for (const file of Object.entries(result.files)) earlier.set(...file);
    panel.output.finish(result.output);
    margin.show(result.profile);
    panel.editor.showDiagnoses(result.diagnoses);
    written.show(filesOf(result));
    remarks.append(...remarksOn(mode, result, program, command, draft.texts()));
    panel.say(...verdictOn(mode, result, program));
  };

  const actions = {
    run: button("Run", () => start("run", "Running…"), { title: "Compile it and run it" }),
    check: button("Check", () => start("check", "Checking…"), {
      title: "Run it, and look for hidden mistakes",
    }),
    profile: button("Profile", () => start("profile", "Profiling…"), { title: "Count what each line costs" }),
  };
  actions.profile.hidden = !program.commands[0].sources.some((path) => path.endsWith(".cu"));

  const onReset = () => {
    earlier.clear();
    margin.show(null);
  };
  const panel = newPanel({
    label: `The program ${program.name}`,
    draft,
    nameOf,
    actions: Object.values(actions),
    extras,
    onChange: settings.update,
    onReset,
  });
  const margin = newMargin(panel.editor);
  panel.editor.element.before(margin.element);
  panel.bar.append(settings.arguments);
  panel.bar.after(settings.element);
  panel.results.append(written.element, remarks);
  settings.arguments.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
    if (key === "Enter" && !ctrlKey && !metaKey) actions.run.click();
  });

  // The program as it stands, for someone else to have.
  const state = () => {
    const command = settings.command();
    return { folder, files: draft.texts(), sources: command.sources, settings: draft.settingsOf(command) };
  };
  return { ...panel, first: actions[program.commands[0].mode], state, remarks, isEdited: draft.isEdited };
}

/**
 * The panel for a mark that runnable.lua made. It runs the program at once.
 * @type {(place: DOMStringMap, close: () => void) => Panel}
 */
function programPanel({ program: name, commands: transcript, file, line, why }, close) {
  const reason = why || bookCode.program[name].why;
  if (reason) return refusalPanel(reason, `make run PROGRAM=${name}`, close);
  const program = bookProgram(name, transcript);
  const panel = newProgramPanel(program, [dom.button("Close", close)]);
  const begin = () => {
    panel.first.click();
    // A later checkpoint may open the same program, and its transcript knows nothing of the edits.
    const reminder = "This program has your earlier edits. Reset brings back the one in the book.";
    if (panel.isEdited()) panel.remarks.append(dom.html("p", {}, reminder));
    panel.begin(file || Object.keys(program.files)[0], Number(line) || 1);
    panel.first.focus({ preventScroll: true });
    panel.element.scrollIntoView({ block: "nearest" });
  };
  return { ...panel, begin };
}
