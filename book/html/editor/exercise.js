// The panel in which an exercise is done.
/* exported exercisePanel */
/* global bookCode, dom, engine, newPanel, openDraft, refusalPanel, unsupported, work */

/** @type {(box: HTMLElement, close: () => void) => Panel} */
function exercisePanel(box, close) {
  const { button } = dom;
  const [PASSED, UNSUPPORTED] = [0, 69];
  const name = box.dataset.exercise;
  const elsewhere = `make exercise NAME=${name}`;
  const { why, language, paths } = bookCode.exercise[name];
  if (why) return refusalPanel(why, elsewhere, close);

  const path = `${name}.${language}`;
  const draft = openDraft(`exercise/${name}`, { [path]: bookCode.files[`${name}/starter.${language}`] });
  const files = Object.fromEntries(
    [...bookCode.headers, ...paths].map((file) => [file, bookCode.files[file]])
  );

  const conclude = (status, answer) => {
    if (status === null) return panel.say("", "It was not judged.");
    if (status === UNSUPPORTED) return panel.say("bad", ...unsupported(elsewhere));
    if (status === PASSED) work.update(draft.key, { passed: answer });
    else if (work.get(draft.key).passed === answer) work.update(draft.key, { passed: undefined });
    return status === PASSED ? panel.say("good", "Passed.") : panel.say("bad", "Not yet.");
  };

  const check = async () => {
    const answer = draft.texts()[path];
    panel.output.begin("");
    const verdict = await panel.perform("Checking…", () => engine.judge({ name, language, files }, answer));
    if (!verdict) return;
    const located = (message) => ({ ...message, file: message.file === verdict.answerFile ? path : null });
    panel.output.finish(verdict.output);
    panel.editor.showDiagnoses(
      verdict.diagnoses.map((one) => ({ ...located(one), notes: one.notes.map(located) }))
    );
    conclude(verdict.status, answer);
  };

  const giveHint = () => {
    const hints = [...box.querySelectorAll(".hint")];
    const next = hints[work.get(draft.key).hints || 0];
    for (const hint of next ? [next] : hints) hint.open = true;
    (next || hints[0]).querySelector("summary").focus();
  };

  const panel = newPanel({
    label: `Your answer to ${name}`,
    draft,
    nameOf: (file) => file.split("/").pop(),
    actions: [button("Check answer", check)],
    extras: [button("Close", close)],
  });
  panel.bar.append(button("Hint", giveHint));

  const begin = () => {
    panel.begin(path, 1);
    panel.editor.view.focus();
  };
  return { ...panel, begin };
}
