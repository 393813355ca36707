// What the page says of a program's run, besides showing its output. engine.js describes a result.
/* exported remarksOn, verdictOn */
/* global dom, unsupported */

/** @type {(mode: string, result: object, program: Program) => (Node|string)[]} its kind, and its words */
function verdictOn(mode, { status, stopped, diagnoses, profile }, program) {
  const [WRONG_COMMAND, NOT_COMPILED, UNSUPPORTED] = [64, 65, 69];
  const TOO_SLOW = " Otherwise try a smaller size: the simulator is far slower than a GPU.";
  const count = (kind) => diagnoses.filter(({ severity }) => severity === kind).length;
  const counts = ["error", "warning"].filter(count).map((kind) => dom.plural(count(kind), kind));
  const reported = `The simulator reports ${counts.join(" and ")}. The exit status is ${status}.`;

  if (stopped && stopped.reason === "reader") return ["", stopped.message];
  if (stopped) return ["bad", stopped.message, stopped.reason === "time" ? TOO_SLOW : ""];
  // A program may end with any of these statuses itself, but then there is no diagnosis.
  if (count("error")) {
    if (status === NOT_COMPILED) return ["bad", "It does not compile. Begin with the first error."];
    if (status === UNSUPPORTED) return ["bad", ...unsupported(program.elsewhere)];
    return ["bad", status === WRONG_COMMAND ? "The simulator can't make sense of the flags." : reported];
  }
  if (count("warning")) return ["", reported];
  if (status !== 0) return ["bad", `It ended with exit status ${status}.`];
  if (mode === "check") return ["good", "Finished, and the checks found nothing wrong."];
  if (mode === "run") return ["good", "Finished."];
  if (profile && profile.kernels.length) return ["good", "Finished. The main counts are in the margin."];
  return ["good", "Finished, but no kernel was launched."];
}

/**
 * @param {string} mode
 * @param {object} result
 * @param {Program} program
 * @param {Command} command
 * @param {Object<string, string>} texts its files, as they were run
 * @returns {HTMLElement[]}
 */
function remarksOn(mode, { streams, diagnoses }, { isBroken, files }, { rest }, texts) {
  const CLOCKS = /\b(cudaEventElapsedTime|clock_gettime|gettimeofday|timespec_get|clock|clock64)\s*\(/;
  const compileCommand = (text) => (text.match(/^\/\/ (nvcc|cc) .*/) || [""])[0];
  const hasNewCommand = (path) => !files[path].startsWith(compileCommand(texts[path]));
  const remarks = [];
  const add = (...words) => remarks.push(dom.html("p", {}, ...words));
  if (rest)
    add("The page has no shell, so ", dom.html("code", {}, rest), " is left out, and you see everything.");
  if (/\d/.test(streams[1]) && Object.values(texts).some((text) => CLOCKS.test(text)))
    add("Any times and speeds here are the simulator's. They say nothing about a real GPU or CPU.");
  if (Object.keys(files).some(hasNewCommand))
    add("The page doesn't read the command on the first line. To change a flag, use Flags.");
  if (isBroken && mode === "run" && !diagnoses.length)
    add("The book's version is broken on purpose. Check looks for mistakes that Run lets pass.");
  return remarks;
}
