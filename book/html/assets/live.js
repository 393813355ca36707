// What the interactive figures are made from. Each is a script, figures/SLUG/NAME.js,
// which calls live.panel to put itself under the drawing of the same name.
/* exported live */
/* global dom */

const live = (() => {
  const { fill, html, plural } = dom;
  const svg = (tag, attributes, ...children) =>
    fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
  const box = (className, ...children) => html("div", { class: className }, ...children);

  // Sentences may have `code` and *results* in them.
  const words = (text) =>
    text.split(/(`.*?`|\*.*?\*)/).map((piece, i) => {
      if (i % 2 === 0) return piece;
      return html(piece[0] === "`" ? "code" : "b", {}, piece.slice(1, -1));
    });

  const slider = (name, label, min, max, value) =>
    html(
      "label",
      { class: "slider" },
      html("span", {}, ...words(label)),
      html("input", { type: "range", name, min, max, value }),
      html("span", { class: "value", "aria-hidden": true })
    );

  const tick = (name, label) =>
    html("label", { class: "tick" }, html("input", { type: "checkbox", name, checked: "" }), label);

  // The options are numbers, each with its label.
  const menu = (name, label, options, chosen) => {
    const items = Object.entries(options).map(([value, text]) => new Option(text, value));
    const select = html("select", { name }, ...items);
    select.value = chosen;
    return html("label", { class: "menu" }, html("span", {}, label), select);
  };

  const button = ([name, label]) => html("button", { type: "button", name }, label);
  const buttons = (labels) => box("buttons", ...Object.entries(labels).map(button));

  const settingOf = (input) => (input.type === "checkbox" ? input.checked : Number(input.value));

  // `show(settings, pressed)` is called at the start and after each change, with the
  // controls' values by name and the name of the button, if it was one. It returns
  // the `picture`, and a `result` that says the same in words, for screen readers too.
  const panel = ({ title, instruction, controls, show }) => {
    const name = document.currentScript.src.match(/([^/]*)\.js$/)[1];
    const result = html("p", { class: "result", role: "status" });
    const stage = html("div", { class: "stage", "aria-hidden": true });
    const form = html(
      "form",
      { class: "box live", id: `try-${name}`, "aria-label": title, autocomplete: "off" },
      html("p", { class: "box-title" }, html("span", { class: "label" }, "Try it"), " ", title),
      html("p", {}, ...words(instruction)),
      box("controls", ...controls),
      stage,
      result
    );

    const update = (pressed) => {
      const inputs = [...form.querySelectorAll("input, select")];
      const shown = show(Object.fromEntries(inputs.map((input) => [input.name, settingOf(input)])), pressed);
      stage.replaceChildren(shown.picture);
      result.replaceChildren(...words(shown.result));
      for (const value of form.querySelectorAll(".value")) value.textContent = value.previousSibling.value;
    };

    form.addEventListener("input", () => update());
    form.addEventListener("click", ({ target }) => target.matches("button") && update(target.name));
    form.addEventListener("submit", (event) => event.preventDefault());
    update();
    document.getElementById(`figure-${name}`).after(form);
  };

  const upTo = (count) => [...Array(count).keys()];

  return { html, svg, box, slider, tick, menu, buttons, panel, upTo, plural };
})();
