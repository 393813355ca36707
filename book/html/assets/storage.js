// The browser's storage, as text by key. work.js says what the text means.
/* exported openStorage, openOwnStorage */
/* global dom */

/**
 * @typedef {object} Store
 * @property {Map<string, string>} entries what there was at the start
 * @property {string} problem "denied", or empty
 * @property {(key: string, text: string, keepOld: boolean) => Promise<string>} write
 *   promises "denied", "full", or nothing if all went well
 */

/**
 * The storage of this page's own origin. `onChange` hears of other tabs' writes.
 * @type {(onChange: (key: string, text: string) => void) => Store}
 */
function openOwnStorage(onChange) {
  const PREFIX = "literate-cuda/";
  const readAll = () =>
    new Map(
      Object.keys(localStorage)
        .filter((key) => key.startsWith(PREFIX))
        .map((key) => [key.slice(PREFIX.length), localStorage.getItem(key)])
    );

  let seen;
  try {
    seen = readAll();
  } catch (error) {
    return { entries: new Map(), problem: "denied", write: async () => "denied" };
  }

  const notice = (key, text) => {
    if (text === null || seen.get(key) === text) return;
    seen.set(key, text);
    onChange(key, text);
  };

  const setAside = (key, text) => {
    let number = 1;
    while (localStorage.getItem(`${PREFIX}aside/${key}.${number}`) !== null) number++;
    localStorage.setItem(`${PREFIX}aside/${key}.${number}`, text);
    notice(`aside/${key}.${number}`, text);
  };

  // What this page could not read, or has not yet heard of, is never written over.
  const write = async (key, text, keepOld) => {
    try {
      const old = localStorage.getItem(PREFIX + key);
      if (old !== null && (keepOld || old !== seen.get(key))) setAside(key, old);
      localStorage.setItem(PREFIX + key, text);
      seen.set(key, text);
      return "";
    } catch (error) {
      return error.name === "QuotaExceededError" ? "full" : "denied";
    }
  };

  // An event may be out of date by the time that it arrives, so its value is not used.
  addEventListener("storage", ({ key }) => {
    if (key && key.startsWith(PREFIX)) notice(key.slice(PREFIX.length), localStorage.getItem(key));
  });
  // A page that the Back button revives has missed those events.
  addEventListener(
    "pageshow",
    ({ persisted }) => persisted && readAll().forEach((text, key) => notice(key, text))
  );
  return { entries: new Map(seen), problem: "", write };
}

/** @type {(onChange: (key: string, text: string) => void) => Promise<Store>} */
async function openStorage(onChange) {
  // From file://, Firefox gives each file a storage of its own. The pages can still
  // share one, by all asking the same file to keep it.
  if (location.protocol !== "file:" || !navigator.userAgent.includes("Firefox"))
    return openOwnStorage(onChange);
  const SECONDS_TO_ANSWER = 20;
  const frame = dom.html("iframe", {
    src: `${dom.root}editor/storage.html`,
    title: "Saved work",
    hidden: "",
  });
  const waiting = [];
  const write = (...request) =>
    new Promise((resolve) => {
      waiting.push(resolve);
      frame.contentWindow.postMessage(request, "*");
    });

  return new Promise((resolve) => {
    addEventListener("message", ({ source, data }) => {
      if (source !== frame.contentWindow) return;
      if (data.entries) resolve({ ...data, write });
      else if (data.change) onChange(...data.change);
      else waiting.shift()(data.problem);
    });
    const silence = { entries: new Map(), problem: "denied", write: async () => "denied" };
    setTimeout(() => resolve(silence), 1000 * SECONDS_TO_ANSWER);
    document.body.append(frame);
  });
}
