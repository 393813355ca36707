// Puts a button wherever a program can be run or an exercise done. The editor, the
// simulator and the programs' text are loaded when one of them is first pressed.
/* exported loadEditor */
/* global dom, exercisePanel, placePanel, programPanel, work */

/** @type {() => Promise} loads all that a panel needs, and sets `bookCode` to this page's programs */
function loadEditor() {
  const SCRIPTS = `words checksum download commands draft mode editor margin output netpbm written
    settings refusal verdict panel program exercise`;
  const chapter = document.querySelector("#site-contents [aria-current]");
  const page = chapter ? chapter.getAttribute("href").replace(/\.html$/, "") : "index";
  const paths = [
    ...[
      "run/codemirror.css",
      "editor/editor.css",
      "run/engine.js",
      "run/codemirror.js",
      `programs/${page}.js`,
    ],
    ...SCRIPTS.split(/\s+/).map((name) => `editor/${name}.js`),
  ];
  return Promise.all([work.ready, ...paths.map(dom.load)]);
}

{
  const { html } = dom;

  // While the panel is open, it takes the place of the button and of any `listing`.
  const offer = (opener, listing, makePanel) => {
    const status = html("span", { role: "status" });
    const row = html("p", { class: "opener" }, opener, status);
    const open = () => {
      status.textContent = "";
      placePanel(makePanel, row, listing);
    };
    const fail = ({ message }) => (status.textContent = `The editor could not be opened: ${message}.`);
    opener.addEventListener("click", () => {
      if (status.textContent === "Loading…") return;
      status.textContent = "Loading…";
      loadEditor().then(open, fail);
    });
    return row;
  };

  const newOpener = (label, about) =>
    html("button", { type: "button", class: "primary", title: about }, label);

  for (const place of document.querySelectorAll(".runnable")) {
    const opener = newOpener("Run", `Run ${place.dataset.program} in the page, and edit it`);
    const listing = [...place.children];
    place.append(offer(opener, listing, (close) => programPanel(place.dataset, close)));
  }

  for (const box of document.querySelectorAll(".exercise")) {
    const name = box.dataset.exercise;
    const starter = box.querySelector(":scope > .chunk[id*=-starter-]");
    const opener = newOpener("Start", `Do ${name} in the page`);
    const row = offer(opener, starter ? [starter] : [], (close) => exercisePanel(box, close));
    box.querySelector(":scope > details").before(row);
    const label = () => (opener.textContent = work.progress(name) ? "Continue" : "Start");
    work.ready.then(label);
    work.listen(label);
  }
}
