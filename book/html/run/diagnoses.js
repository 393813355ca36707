// Reads the compiler's and the simulator's messages. engine.js describes the result.
/* exported readDiagnoses */
/* global pathFrom */
function readDiagnoses(errors, folder) {
  const MESSAGE = /^(?:cudasim|([^\s:][^:]*):(\d+)(?::(\d+))?): (error|warning|note): (.*)$/;
  const MOST = 200; // a program may print lines like these for ever
  const diagnoses = [];
  let count = 0;
  for (const printed of errors.split("\n")) {
    const [, path, line, column, severity, text] = MESSAGE.exec(printed) || [];
    if (!severity) continue;
    if (++count > MOST) break;
    const file = path ? pathFrom(folder, path) : null;
    const message = { file, line: Number(line) || null, column: Number(column) || null, text };
    if (severity !== "note") diagnoses.push({ ...message, severity, notes: [] });
    else if (diagnoses.length) diagnoses[diagnoses.length - 1].notes.push(message);
  }
  return diagnoses;
}
