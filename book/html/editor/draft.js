// The reader's version of some files: the book's text, with the saved edits laid over it.
/* exported openDraft */
/* global checksum, work */

/**
 * @param {string} key of its record in work.js
 * @param {Object<string, string>} originals the book's text, by path
 */
function openDraft(key, originals) {
  const record = () => work.get(key);
  const editsOf = ({ files, settings }) => ({ files, settings });
  const isEmpty = ({ files, settings }) => !Object.keys(files).length && !Object.keys(settings).length;
  const sumOf = (path) => checksum(originals[path] || "");

  // Edits to a file that the book no longer has are among them.
  const texts = () => ({
    ...originals,
    ...Object.fromEntries(Object.entries(record().files).map(([path, { text }]) => [path, text])),
  });

  const setText = (path, text) => {
    const { files } = record();
    if (text === originals[path]) delete files[path];
    else files[path] = { original: sumOf(path), ...files[path], text };
    work.update(key, { files });
  };

  const settingsOf = (command) => ({ ...command.settings, ...record().settings[command.text] });

  const setSetting = (command, name, value) => {
    const { settings } = record();
    const changed = (settings[command.text] = { ...settings[command.text], [name]: value });
    if (value === command.settings[name]) delete changed[name];
    if (!Object.keys(changed).length) delete settings[command.text];
    work.update(key, { settings });
  };

  // The edits that give way are kept, so that one more exchange brings them back.
  const exchange = (edits) => work.update(key, { ...editsOf(edits), previous: editsOf(record()) });

  const outdated = () =>
    Object.entries(record().files)
      .filter(([path, { original }]) => original !== undefined && original !== sumOf(path))
      .map(([path]) => path);

  const acceptChanges = () => {
    const { files } = record();
    for (const [path, file] of Object.entries(files)) file.original = sumOf(path);
    work.update(key, { files });
  };

  return {
    key,
    texts,
    setText,
    settingsOf,
    setSetting,
    outdated,
    acceptChanges,
    hasSettings: (command) => command.text in record().settings,
    isEdited: (path) => (path ? path in record().files : !isEmpty(record())),
    reset: () => exchange({ files: {}, settings: {} }),
    canRestore: () => Boolean(record().previous) && !isEmpty(record().previous),
    restore: () => exchange(record().previous),
  };
}
