// The buttons for export and import, on the page of exercises.
/* global dom, download, exportedFiles, findAnswers, work, zip */
work.ready.then(() => {
  const { html, button, plural } = dom;
  const MOST_COMPLAINTS = 20;
  const exercises = [...document.querySelectorAll("[data-exercise]")].map(({ dataset }) => dataset);
  const status = html("p", { role: "status" });
  const details = html("ul", {});
  const total = html("span", {});

  const report = (words, items = []) => {
    status.textContent = words;
    details.replaceChildren(...items);
  };

  const exportAll = async () => {
    const { files, answers, unread } = await exportedFiles();
    if (!answers && !unread)
      return report("There is nothing to export, since you have not begun any exercise here.");
    download("exercises.zip", zip.write(files));
    const aside = ` Its folder set-aside holds ${plural(unread, "saved record")} that could not be used.`;
    return report(`exercises.zip has ${plural(answers, "answer")}.${unread ? aside : ""}`);
  };

  // Gives the reason, if the answer could not be saved.
  const take = async ({ name, path, text, hasPassed, hints }) => {
    const key = `exercise/${name}`;
    const old = work.get(key);
    const changes = { hints: Math.max(hints, old.hints || 0), passed: hasPassed ? text : old.passed };
    if (work.answer(name) !== text) changes.files = { [path]: { text } };
    if (changes.files && work.answer(name) !== undefined)
      changes.previous = { files: old.files, settings: {} };
    return (await work.update(key, changes)) ? "" : work.problem(key);
  };

  const question = (answer) => {
    const settle = (words) => {
      item.replaceChildren(words);
      item.focus();
    };
    const replace = async () =>
      settle(
        (await take(answer)) ||
          `${answer.path} is replaced. In its editor, “Undo reset” brings back the old answer.`
      );
    const item = html(
      "li",
      { tabindex: -1 },
      `${answer.source} differs from your answer in this browser.`,
      button("Replace", replace),
      button("Keep mine", () => settle(`${answer.path} is as it was.`))
    );
    return item;
  };

  const importAll = async (chosen) => {
    report("Reading…");
    const known = exercises.map(({ exercise, language }) => `${exercise}.${language}`);
    const { answers, complaints } = await findAnswers(chosen, known);
    const questions = [];
    let count = 0;
    for (const answer of answers) {
      const mine = work.answer(answer.name);
      const differs = mine !== undefined && mine !== answer.text;
      const problem = !differs && (await take(answer));
      if (differs) questions.push(question(answer));
      else if (problem) complaints.unshift(`${answer.source}: ${problem}`);
      else count++;
    }
    const waiting = questions.length ? ` Choose what to do with ${plural(questions.length, "other")}.` : "";
    const refused = complaints.length ? ` Left out: ${plural(complaints.length, "file")}.` : "";
    const reasons = complaints.slice(0, MOST_COMPLAINTS).map((words) => html("li", {}, words));
    report(`Imported ${plural(count, "answer")}.${waiting}${refused}`, [...questions, ...reasons]);
  };

  const picker = (label, attributes) => {
    const input = html("input", { type: "file", hidden: "", ...attributes });
    // It is emptied, so that the same files can be chosen again.
    input.addEventListener("change", () => importAll([...input.files]).then(() => (input.value = "")));
    return [button(label, () => input.click()), input];
  };

  const showTotal = () => {
    const done = exercises.filter(({ exercise }) => work.progress(exercise) === "done");
    total.textContent = `${done.length} of ${exercises.length} done.`;
  };

  const buttons = [
    button("Export", exportAll, { class: "primary" }),
    ...picker("Import files", { multiple: "" }),
    ...picker("Import a folder", { webkitdirectory: "" }),
  ];
  document
    .querySelector(".transfer")
    .append(html("p", { class: "opener" }, ...buttons, total), status, details);
  status.textContent = work.problem("");
  work.listen(showTotal);
  showTotal();
});
