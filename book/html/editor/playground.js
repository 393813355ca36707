// The playground: a menu of programs, and a panel for the one that is chosen. Each has a
// record of its own, and so has each link, which is why no choice can overwrite anything.
/* global bookProgram, checksum, commands, dom, loadEditor, newProgramPanel, sharing, work */
{
  const { html, button } = dom;
  const KEY = "playground";
  const place = document.getElementById("playground");
  const examples = place.querySelector(".examples");
  const menu = html("select", { id: "choice" });
  const notice = html("div", { class: "notice", role: "status" });
  const programs = new Map();
  let panel = null;

  const elsewhere = (sources) => `build/bin/cudasim run ${sources.join(" ")}`;

  const ownProgram = ({ dataset: { file }, content }) => ({
    key: `${KEY}/${file}`,
    name: file,
    folder: KEY,
    files: { [`${KEY}/${file}`]: content.textContent },
    commands: commands.runnable([], "program", `nvcc ${file}`),
    elsewhere: elsewhere([file]),
  });

  const sharedProgram = ({ folder, files, sources, settings }, fragment) => ({
    key: `${KEY}/link/${checksum(fragment)}`,
    name: sources[0],
    folder,
    files,
    commands: [{ text: "shared", mode: "run", sources, settings, rest: "" }],
    elsewhere: elsewhere(sources),
    fragment,
  });

  const option = (title, program) => {
    programs.set(program.key, program);
    return new Option(title, program.key);
  };

  const share = async () => {
    let address;
    try {
      address = location.href.split("#")[0] + (await sharing.encode(panel.state()));
    } catch (error) {
      return panel.say("bad", error.message);
    }
    const field = html("input", { class: "link", readonly: "", value: address, "aria-label": "The link" });
    // There is no clipboard on a page that came by plain http from another machine.
    const copying = navigator.clipboard ? navigator.clipboard.writeText(address) : Promise.reject();
    const words = await copying.then(
      () => "The link is copied.",
      () => "Copy this link."
    );
    const isLocal = location.protocol === "file:" || ["127.0.0.1", "localhost"].includes(location.hostname);
    const local =
      " It leads to your own copy of the book. " +
      "Anyone else must add its end, from the #, to the address of their playground.";
    notice.replaceChildren(words, isLocal ? local : "", field);
    field.focus();
    return field.select();
  };

  const open = (key) => {
    const program = programs.get(key);
    const [path, text] =
      Object.entries(program.files).find(([, text]) => text.includes("__global__")) ||
      Object.entries(program.files)[0];
    const isExample = key.startsWith(`${KEY}/example/`);
    if (panel) {
      panel.end();
      panel.element.remove();
    }
    menu.value = key;
    panel = newProgramPanel(program, [button("Share", share)]);
    place.append(panel.element);
    panel.begin(path, isExample ? text.slice(0, text.indexOf("__global__") + 1).split("\n").length : 1);
  };

  const openLast = () => {
    const { choice } = work.get(KEY);
    open(programs.has(choice) ? choice : menu.querySelector("optgroup option").value);
  };

  const openLink = async (fragment) => {
    try {
      const program = sharedProgram(await sharing.decode(fragment), fragment);
      if (fragment !== location.hash) return;
      if (!programs.has(program.key)) menu.append(option(`From a link: ${program.name}`, program));
      open(program.key);
      const isEdited = Object.keys(work.get(program.key).files).length;
      notice.textContent =
        "This program came in a link. It has not been run, and your own programs are as you left them." +
        (isEdited ? " You have edited it before; Reset shows it as it was sent." : "");
    } catch (error) {
      if (!panel) openLast();
      notice.textContent = error.message;
    }
  };

  const follow = () => {
    if (sharing.isLink(location.hash)) openLink(location.hash);
    else if (!panel || programs.get(menu.value).fragment) {
      notice.replaceChildren();
      openLast();
    }
  };

  // A link stays in the history, so that Back leads to any edits that were made to it.
  const choose = () => {
    const { key, fragment = "" } = programs.get(menu.value);
    if (fragment || sharing.isLink(location.hash))
      history.pushState(null, "", location.href.split("#")[0] + fragment);
    if (!fragment) work.update(KEY, { choice: key });
    notice.replaceChildren();
    open(key);
  };

  const begin = () => {
    const own = [...document.querySelectorAll("template.own")].map((text) =>
      option(text.dataset.title, ownProgram(text))
    );
    const samples = [...examples.querySelectorAll("a")].map(
      ({ textContent, dataset: { program, command } }) =>
        option(textContent, { ...bookProgram(program, command), key: `${KEY}/example/${program}` })
    );
    menu.append(
      html("optgroup", { label: "Yours" }, ...own),
      html("optgroup", { label: "From the book" }, ...samples)
    );
    menu.addEventListener("change", choose);
    addEventListener("hashchange", follow);
    notice.before(html("p", { class: "chooser" }, html("label", { for: "choice" }, "Program"), menu));
    follow();
  };

  examples.hidden = true;
  place.append(notice);
  Promise.all([loadEditor(), dom.load("editor/link.js")]).then(begin, (error) => {
    notice.textContent = `The editor could not be opened: ${error.message}.`;
  });
}
