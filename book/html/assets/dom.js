// What the other scripts make elements with. A child that is a string stays text.
/* exported dom */
const dom = (() => {
  const root = document.documentElement.dataset.root;
  const loads = new Map();

  const fill = (element, attributes, children) => {
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  };

  /** @type {(tag: string, attributes: object, ...children: (Node|string)[]) => HTMLElement} */
  const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

  /** @type {(label: string, action: () => void, attributes?: object) => HTMLButtonElement} */
  const button = (label, action, attributes = {}) => {
    const element = html("button", { type: "button", ...attributes }, label);
    element.addEventListener("click", () => element.getAttribute("aria-disabled") === "true" || action());
    return element;
  };

  const request = (path) =>
    new Promise((resolve, reject) => {
      const element = path.endsWith(".css")
        ? html("link", { rel: "stylesheet", href: root + path })
        : Object.assign(html("script", { src: root + path }), { async: false });
      element.onload = resolve;
      element.onerror = () => {
        loads.delete(path);
        reject(new Error(`${path} would not load`));
      };
      document.head.append(element);
    });

  /**
   * Loads a script or a style sheet, once. Scripts run in the order in which they are asked for.
   * @type {(path: string) => Promise} the path is from the top of the site
   */
  const load = (path) => {
    if (!loads.has(path)) loads.set(path, request(path));
    return loads.get(path);
  };

  const plural = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

  return { root, fill, html, button, load, plural };
})();
