// Finds answers among the files that the reader has chosen. It changes nothing itself.
/* exported findAnswers */
/* global passNote, zip */

/**
 * @typedef {{name: string, path: string, text: string, hasPassed: boolean, hints: number}} Answer
 * @property {string} source the file that it was found in
 */

/**
 * @param {File[]} chosen answers, archives of them, or all that a folder holds
 * @param {string[]} known each exercise's file, such as "saxpy/clamp.cu"
 * @returns {Promise<{answers: Answer[], complaints: string[]}>}
 */
async function findAnswers(chosen, known) {
  const MOST_BYTES = 1000000; // as for make exercise
  const MOST_IN_ARCHIVE = 50 * MOST_BYTES;
  const complaints = [];
  const bytesOf = async (file) => new Uint8Array(await file.arrayBuffer());

  const entriesOf = async (file) => {
    const path = file.webkitRelativePath || file.name;
    if (!/\.zip$/i.test(path) || file.webkitRelativePath)
      return [{ path, size: file.size, read: () => bytesOf(file), isChosen: !file.webkitRelativePath }];
    try {
      if (file.size <= MOST_IN_ARCHIVE) return zip.list(await bytesOf(file));
      complaints.push(`${path} is larger than 50 MB.`);
    } catch (error) {
      complaints.push(`${path} is damaged, or is not a ZIP archive.`);
    }
    return [];
  };

  const read = async (entry) => {
    if (entry.size > MOST_BYTES) throw new Error("is larger than 1 MB");
    const bytes = await entry.read(MOST_BYTES).catch(() => Promise.reject(new Error("could not be read")));
    const text = new TextDecoder().decode(bytes);
    if (/[\0\ufffd]/.test(text)) throw new Error("is not UTF-8 text. Save it as UTF-8");
    return { bytes, text: text.replace(/\r\n?/g, "\n") };
  };

  // The folder's name settles which chapter is meant. Without it, the file's own name must.
  const exerciseFor = (path) => {
    const exact = known.filter((file) => `/${path}`.endsWith(`/${file}`));
    const found = exact.length ? exact : known.filter((file) => file.endsWith(`/${path.split("/").pop()}`));
    if (found.length === 1) return found[0];
    throw new Error(
      found.length ? `could be ${found.join(" or ")}. Import its folder` : "is not named after any exercise"
    );
  };

  const listed = (await Promise.all(chosen.map(entriesOf))).flat();
  const entries = listed.map((entry) => ({ ...entry, path: entry.path.replace(/\\/g, "/") }));

  const noteBeside = async (path, ending) => {
    const note = entries.find((entry) => entry.path === path.replace(/([^/]*)\.\w+$/, `.$1.${ending}`));
    return note
      ? read(note).then(
          ({ text }) => text,
          () => ""
        )
      : "";
  };

  const answerIn = async (entry) => {
    const path = exerciseFor(entry.path);
    const { bytes, text } = await read(entry);
    const hasPassed = (await noteBeside(entry.path, "passed")) === (await passNote(bytes));
    const hints = Number((await noteBeside(entry.path, "hints")).replace(/\D/g, "").slice(0, 3));
    return { name: path.replace(/\.\w+$/, ""), path, source: entry.path, text, hasPassed, hints };
  };

  const answers = [];
  const isWanted = ({ path, isChosen }) =>
    !/(^|\/)\.[^/]*$/.test(path) && (isChosen || /\.(c|cu|py)$/.test(path));
  for (const entry of entries.filter(isWanted)) {
    await answerIn(entry).then(
      (answer) => answers.push(answer),
      (error) => complaints.push(`${entry.path} ${error.message}.`)
    );
  }
  return { answers, complaints };
}
