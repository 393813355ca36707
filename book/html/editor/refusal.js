// What is said of a program that cannot run in the page.
/* exported refusalPanel, unsupported */
/* global dom */

/** @type {(command: string) => (Node|string)[]} a sentence that says how to run something elsewhere */
function howToRun(command) {
  const { html } = dom;
  const links = [...document.querySelectorAll("#site-contents [data-slug]")];
  const appendix = links.find((link) => link.querySelector(".number").textContent === "A");
  const where = appendix ? [", as ", html("a", { href: appendix.href }, "appendix A"), " explains,"] : [];
  return ["To run it, install the book", ...where, " and type ", html("code", {}, command), "."];
}

/** @type {(why: string, command: string, close: () => void) => Panel} for what a page can never run */
function refusalPanel(why, command, close) {
  const { html, button } = dom;
  const words = html("p", {}, html("b", {}, "This can't run in the page. "), why, " ", ...howToRun(command));
  const element = html(
    "div",
    { class: "panel refusal", tabindex: -1, role: "note" },
    words,
    button("Close", close)
  );
  return { element, begin: () => element.focus(), end: () => {} };
}

/** @type {(command: string) => (Node|string)[]} for what the simulator itself has refused */
function unsupported(command) {
  return ["This needs more than the page has, as the output says. ", ...howToRun(command)];
}
