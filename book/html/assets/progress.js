// Shows how far the reader has got with the exercises, and gives their hints one at a time.
/* global dom, work */
work.ready.then(() => {
  const { html } = dom;
  const WORDS = { "": "", begun: "begun", done: "✓ done", edited: "edited since it passed" };

  const badgeIn = (parent) => parent.querySelector(".progress") || parent.appendChild(html("span", {}));

  const show = (parent, state, words) => {
    if (words || parent.querySelector(".progress"))
      Object.assign(badgeIn(parent), { className: `progress ${state}`, textContent: words });
  };

  const showExercise = (element) => {
    const state = work.progress(element.dataset.exercise);
    show(element.querySelector(".box-title") || element, state, WORDS[state]);
  };

  const showChapter = (link) => {
    const names = [...work.texts.keys()].filter((key) => key.startsWith(`exercise/${link.dataset.slug}/`));
    const count = names.filter((key) => work.progress(key.slice("exercise/".length)) === "done").length;
    show(link, "done", count ? `${count} done` : "");
  };

  const showHints = (box) => {
    const { hints = 0 } = work.get(`exercise/${box.dataset.exercise}`);
    box.querySelectorAll(".hint").forEach((hint, index) => (hint.hidden = index > hints && !hint.open));
  };

  const showAll = () => {
    document.querySelectorAll("[data-exercise]").forEach(showExercise);
    document.querySelectorAll(".exercise").forEach(showHints);
    document.querySelectorAll(".contents [data-slug]").forEach(showChapter);
  };

  for (const box of document.querySelectorAll(".exercise")) {
    const key = `exercise/${box.dataset.exercise}`;
    box.querySelectorAll(".hint").forEach((hint, index) =>
      hint.addEventListener("toggle", () => {
        if (hint.open && index >= (work.get(key).hints || 0)) work.update(key, { hints: index + 1 });
      })
    );
  }
  work.listen((key) => key.startsWith("exercise/") && showAll());
  showAll();
});
