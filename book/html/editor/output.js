// What a program prints. It stays text, and only the two ends of a flood are shown.
/* exported newOutput */
/* global dom, download */

/**
 * @param {(name: string, line: number, column: number) => ?() => void} wayTo
 *   gives a function that shows a place in the editor, if that file is there
 */
function newOutput(wayTo) {
  const { html, button } = dom;
  const HEAD = { characters: 60000, lines: 1000 };
  const TAIL = { characters: 20000, lines: 200 };
  const MOST_LINKS = 300;
  const PLACE = /(?<![\w./-])([\w./-]{1,200}\.(?:cu|cuh|c|h)):(\d+)(?::(\d+))?/g;
  const element = html("pre", {
    class: "output",
    tabindex: 0,
    role: "group",
    "aria-label": "Output",
    hidden: "",
  });
  let heading = [];
  let streamed = "";

  const headOf = (text) => text.slice(0, HEAD.characters).split("\n", HEAD.lines).join("\n");
  const tailOf = (text) => text.slice(-TAIL.characters).split("\n").slice(-TAIL.lines).join("\n");

  const linked = (text) => {
    const pieces = [];
    let done = 0;
    for (const { 0: words, 1: name, 2: line, 3: column, index } of text.matchAll(PLACE)) {
      const go = pieces.length < 2 * MOST_LINKS && wayTo(name, Number(line), Number(column));
      if (!go) continue;
      pieces.push(text.slice(done, index), button(words, go, { class: "place", title: "Go to this line" }));
      done = index + words.length;
    }
    return [...pieces, text.slice(done)];
  };

  const gap = (text, count) =>
    html(
      "span",
      { class: "gap" },
      `${count.toLocaleString("en-GB")} characters are left out here. `,
      button("Download all the output", () => download("output.txt", text), { class: "place" })
    );

  /** Clears it. The command, if there is one, is shown as a transcript would show it. */
  const begin = (command) => {
    heading = command ? [html("b", { class: "command" }, `$ ${command}\n`)] : [];
    streamed = "";
    element.replaceChildren(...heading);
    element.hidden = !command;
  };

  const add = (piece) => {
    const more = headOf(streamed + piece.slice(0, HEAD.characters)).slice(streamed.length);
    streamed += more;
    if (more) element.append(more);
  };

  const finish = (text) => {
    const head = headOf(text);
    const tail = tailOf(text.slice(head.length));
    const missing = text.length - head.length - tail.length;
    const middle = missing ? [gap(text, missing)] : [];
    element.replaceChildren(...heading, ...linked(head), ...middle, ...linked(tail));
    element.hidden = !heading.length && !text;
  };

  return { element, begin, add, finish };
}
