// The reader's work: a record for each exercise or program, under a key such as
// "exercise/saxpy/clamp". Keys hold names, never numbers, so they last from release to release.
/* exported work */
/* global openStorage */

/**
 * @typedef {object} Edits
 * @property {Object<string, {text: string, original?: number}>} files those that differ from the
 *   book's, by path, each with the checksum of the text that it began as
 * @property {Object<string, Object<string, string>>} settings by command: arguments and the like
 *
 * @typedef {Edits & {version: 1, previous?: Edits, passed?: string, hints?: number, choice?: string}} Work
 *   `previous` is what Reset or an import replaced, `passed` the last answer that was accepted, and
 *   `choice` the playground's. Any other field is kept as it is.
 */
const work = (() => {
  const VERSION = 1;
  const PROBLEMS = {
    denied: "Your work is not being saved, since this browser does not let the page store anything.",
    full: "Your work is not being saved, since this browser's storage for the book is full.",
  };
  const texts = new Map();
  const unsaved = new Map();
  const unreadable = new Set();
  const listeners = new Set();
  let store = null;

  const isObject = (value) => typeof value === "object" && value !== null && !Array.isArray(value);
  const isObjectOf = (value, test) => isObject(value) && Object.values(value).every(test);
  const isText = (value) => typeof value === "string";
  const areEdits = (value) =>
    isObject(value) &&
    isObjectOf(value.files, (file) => isObject(file) && isText(file.text)) &&
    isObjectOf(value.settings, (fields) => isObjectOf(fields, isText));

  const parse = (text) => {
    try {
      const record = JSON.parse(text);
      const { previous = record, passed = "", hints = 0 } = record;
      const isSound = areEdits(record) && areEdits(previous) && isText(passed) && Number.isInteger(hints);
      return record.version === VERSION && isSound ? record : null;
    } catch (error) {
      return null;
    }
  };

  const announce = (key) => listeners.forEach((listener) => listener(key));

  const take = (key, text) => {
    texts.set(key, text);
    if (parse(text)) unreadable.delete(key);
    else unreadable.add(key);
  };

  const ready = openStorage((key, text) => {
    take(key, text);
    announce(key);
  }).then((opened) => {
    store = opened;
    store.entries.forEach((text, key) => take(key, text));
  });

  /** @type {(key: string) => Work} an empty record, if there is none that can be read */
  const get = (key) => parse(texts.get(key)) || { version: VERSION, files: {}, settings: {} };

  /** @type {(key: string, changes: Partial<Work>) => Promise<boolean>} promises whether it was saved */
  const update = async (key, changes) => {
    const text = JSON.stringify({ ...get(key), ...changes });
    const keepOld = unreadable.delete(key);
    texts.set(key, text);
    const writing = store.write(key, text, keepOld);
    announce(key);
    const problem = await writing;
    if (problem && keepOld) unreadable.add(key);
    if (problem) unsaved.set(key, problem);
    if (problem || unsaved.delete(key)) announce(key);
    return !problem;
  };

  /** @type {(key: string) => string} why this record is not being saved, if it is not */
  const problem = (key) => PROBLEMS[unsaved.get(key) || store.problem] || "";

  /** @type {(name: string) => string|undefined} the reader's answer to an exercise, once begun */
  const answer = (name) => Object.values(get(`exercise/${name}`).files).map(({ text }) => text)[0];

  /** @type {(name: string) => ""|"begun"|"done"|"edited"} as `make exercise` has it */
  const progress = (name) => {
    const { passed } = get(`exercise/${name}`);
    if (passed === undefined) return answer(name) === undefined ? "" : "begun";
    return passed === answer(name) ? "done" : "edited";
  };

  /** @type {(listener: (key: string) => void) => () => void} gives a function that stops the listening */
  const listen = (listener) => {
    listeners.add(listener);
    return () => listeners.delete(listener);
  };

  addEventListener("beforeunload", (event) => {
    if ([...unsaved.keys()].some((key) => Object.keys(get(key).files).length)) event.preventDefault();
  });

  const isUnreadable = (key) => unreadable.has(key);
  return { ready, texts, get, update, problem, isUnreadable, answer, progress, listen };
})();
