// The reader's work, as the files that `make exercise` keeps. tools/exercise.sh describes them.
/* exported exportedFiles, passNote */
/* global work */

/** @type {(data: BlobPart) => Promise<?string>} what sha256sum prints; null where a browser will not say */
async function passNote(data) {
  if (!crypto.subtle) return null;
  const sum = new Uint8Array(await crypto.subtle.digest("SHA-256", await new Blob([data]).arrayBuffer()));
  return `${Array.from(sum, (byte) => byte.toString(16).padStart(2, "0")).join("")}  -\n`;
}

/** @type {() => Promise<{files: [string, string][], answers: number, unread: number}>} */
async function exportedFiles() {
  const exported = { files: [], answers: 0, unread: 0 };
  const safe = (path) => path.replace(/[^\w./-]|\.\./g, "_");
  const add = (path, text) => exported.files.push([`exercises/${safe(path)}`, text]);
  // An answer to an exercise that this release lacks goes too.
  for (const [key, text] of [...work.texts].sort()) {
    const [, slug, name] = /^exercise\/([^/]+)\/([^/]+)$/.exec(key) || [];
    if (key.startsWith("aside/") || work.isUnreadable(key)) {
      add(`set-aside/${key.replace(/^aside\//, "")}.json`, text);
      exported.unread++;
    } else if (name) {
      const { files, passed, hints } = work.get(key);
      for (const [path, file] of Object.entries(files)) {
        add(path, file.text);
        exported.answers++;
      }
      const note = passed !== undefined && (await passNote(passed));
      if (note) add(`${slug}/.${name}.passed`, note);
      if (hints) add(`${slug}/.${name}.hints`, `${hints}\n`);
    }
  }
  return exported;
}
