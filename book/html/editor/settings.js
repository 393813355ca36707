// The fields for a run's arguments and other settings, and the menu of the transcript's commands.
/* exported newSettings */
/* global dom */

/**
 * @param {Command[]} choices
 * @param {ReturnType<openDraft>} draft
 */
function newSettings(choices, draft) {
  const { html } = dom;
  const menu = html("select", {}, ...choices.map(({ text }) => new Option(text)));
  const command = () => choices[menu.selectedIndex];
  const inputs = {};

  const field = (name, label, tag = "input") => {
    const input = html(tag, { name, spellcheck: false, autocomplete: "off", autocapitalize: "off" });
    input.addEventListener("input", () => draft.setSetting(command(), name, input.value));
    inputs[name] = input;
    return html("label", {}, html("span", {}, label), input);
  };

  const more = html(
    "details",
    { class: "more" },
    html("summary", {}, "Flags, environment and input"),
    field("flags", "Flags"),
    field("environment", "Environment"),
    field("input", "Standard input", "textarea")
  );
  const element = html("div", { class: "settings" }, more);
  if (choices.length > 1) element.prepend(html("label", {}, html("span", {}, "Command"), menu));

  const update = () => {
    const settings = draft.settingsOf(command());
    for (const [name, input] of Object.entries(inputs))
      if (input.value !== settings[name]) input.value = settings[name];
  };

  let isChosen = false;
  menu.addEventListener("change", () => {
    isChosen = true;
    update();
  });

  // The text discusses the transcript's own check or profile, so that is the one to make,
  // unless the reader has asked for something else.
  const commandFor = (mode) => {
    const index = choices.findIndex((choice) => choice.mode === mode);
    const isOpen = mode !== "run" && command().mode !== mode && !isChosen && !draft.hasSettings(command());
    if (isOpen && index >= 0) menu.selectedIndex = index;
    update();
    return command();
  };

  return { element, arguments: field("arguments", "Arguments"), command, commandFor, update };
}
