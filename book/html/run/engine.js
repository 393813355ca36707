// Compiles and runs C and CUDA in the page. A page loads this one script, and it loads the rest
// from its own folder on first use. One job runs at a time, and a new one stops the last.
//
// engine.run({ files, folder, arguments, environment, input, onOutput }) promises a result.
//   files        { "saxpy/saxpy.cu": text or bytes, "book.h": ... }
//   folder       where the command is run, such as "saxpy"; the top, if it is left out
//   arguments    cudasim's own, such as ["check", "saxpy.cu", "-O2", "--", "1000"]
//   environment  { NAME: value }
//   input        standard input, as text or bytes
//   onOutput     is given the next piece of text, at most 20 times a second
// The result has:
//   status       cudasim's exit status, or null if the run was stopped
//   stopped      null, or { reason, message }. The reason is "reader", "time", "output", "files",
//                "stack", "crash" or "unavailable", and the message is for the reader
//   output       standard output and standard error together, as text
//   streams      { 1: standard output, 2: standard error }, as text
//   files        { path: bytes } for each file that was written, with paths from the top
//   diagnoses    [{ file, line, column, severity, text, notes: [{ file, line, column, text }] }].
//                The file is a path from the top, the severity is "error" or "warning", and what
//                is not known is null
//   profile      after `profile`, what --json writes, with paths from the top; otherwise null
//
// engine.judge({ name, language, files }, answer) promises a verdict on the answer's text.
//   name         "saxpy/clamp"
//   language     "c" or "cu"
//   files        the exercise's check.c or check.cu, its goals.txt if it has one, tools/check.h and
//                the headers that they or an answer may include, all by their paths in build/code
// The verdict has:
//   status       0 for a pass, 1 for a wrong answer, 2 for one that does not compile, 69 for one
//                that cannot run here, and null if the reader stopped it or the engine is missing
//   output       what to tell the reader, in the words of `make exercise`
//   diagnoses    as above
//   answerFile   what the output and the diagnoses call the answer, such as "clamp.cu"
//
// engine.stop() ends the job, engine.load() gets ready for one, and engine.limits has the caps.
// No promise is ever rejected.
/* exported engine */
/* global DecompressionStream */
/* global cudasimBinary, judgeAnswer, pathFrom, readDiagnoses, systemCalls, workerMain */
const engine = (() => {
  const MB = 2 ** 20;
  // The cap on memory is built into the WebAssembly, by sim/cmake/wasm.cmake.
  const limits = { seconds: 30, memory: 1024 * MB, output: 4 * MB, fileBytes: 64 * MB, fileCount: 256 };
  const MESSAGES = {
    reader: "Stopped.",
    time: `It was stopped after ${limits.seconds} seconds. Does a loop never end?`,
    output: `It was stopped after printing ${limits.output / MB} MB. Does a loop never end?`,
    files: `It was stopped, since a program in the page may write only ${limits.fileCount} files, ` +
      `of ${limits.fileBytes / MB} MB in all.`,
    stack: "It was stopped, since the program or its text is nested too deeply for this browser.",
    crash: "The simulator itself has failed, which is not your program's fault.",
    unavailable: "The simulator could not be started in this browser.",
  };
  const PARTS = ["cudasim.js", "wasi.js", "worker.js", "diagnoses.js", "judge.js"];
  const COUNTS_FILE = ".counts.json";
  const home = document.currentScript.src;
  let loading = null;
  let stopJob = () => {};

  const loadScript = (name) => new Promise((resolve, reject) => {
    const script = document.createElement("script");
    script.src = new URL(name, home);
    script.onload = resolve;
    script.onerror = () => reject(new Error(`${name} is missing`));
    document.head.append(script);
  });

  const unpack = (base64) => {
    const text = atob(base64);
    const bytes = new Uint8Array(text.length);
    for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
    const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Response(stream).arrayBuffer();
  };

  // From file://, a browser fetches nothing and starts no worker from a file. So the WebAssembly
  // comes in a script, and the worker is made from the text of its functions.
  const prepare = async () => {
    await Promise.all(PARTS.map(loadScript));
    const source = `${pathFrom}\n${systemCalls}\n(${workerMain})();`;
    return {
      module: await WebAssembly.compile(await unpack(cudasimBinary)),
      address: URL.createObjectURL(new Blob([source], { type: "text/javascript" })),
    };
  };

  const load = () => (loading = loading || prepare().catch((error) => ({ error })));

  const stoppedBy = (reason, detail) => ({
    status: null,
    stopped: { reason, message: MESSAGES[reason] + (detail ? ` (${detail})` : "") },
  });

  // Keeps all the output, and passes it on no faster than a page can show it.
  const collector = (onOutput = () => {}) => {
    const kept = { output: "", streams: { 1: "", 2: "" } };
    let unsent = "";
    let timer = null;
    const flush = () => {
      const text = unsent;
      clearTimeout(timer);
      [unsent, timer] = ["", null];
      if (text) onOutput(text);
    };
    const add = ({ output, streams }) => {
      kept.output += output;
      for (const stream of [1, 2]) kept.streams[stream] += streams[stream];
      unsent += output;
      timer = timer || setTimeout(flush, 50);
    };
    return { kept, add, flush };
  };

  // A worker and an instance serve for one run, so nothing is left over from the last.
  const runInWorker = async ({ module, address }, request, stopping, onText) => {
    const worker = new Worker(address);
    let timer;
    const ending = await new Promise((resolve) => {
      timer = setTimeout(() => resolve(stoppedBy("time")), 1000 * limits.seconds);
      stopping.then(resolve);
      worker.onerror = (event) => resolve(stoppedBy("unavailable", event.message));
      worker.onmessage = ({ data }) => {
        if ("output" in data) onText(data);
        else resolve(data.reason ? { ...stoppedBy(data.reason, data.detail), files: data.files } : data);
      };
      worker.postMessage({ module, limits, ...request });
    }).catch((error) => stoppedBy("unavailable", error.message));
    clearTimeout(timer);
    worker.onmessage = null;
    worker.terminate();
    return ending;
  };

  const takeProfile = (files, folder) => {
    const path = pathFrom(folder, COUNTS_FILE);
    const bytes = files[path];
    delete files[path];
    try {
      const profile = JSON.parse(new TextDecoder().decode(bytes));
      for (const kernel of profile.kernels)
        for (const line of kernel.lines) line.file = pathFrom(folder, line.file);
      return profile;
    } catch (error) {
      return null; // the run ended before it had written its counts
    }
  };

  const runUntil = async (stopping, { files, folder = "", environment = {}, input = "", ...rest }) => {
    const { kept, add, flush } = collector(rest.onOutput);
    const blank = { status: null, stopped: null, ...kept, files: {}, diagnoses: [], profile: null };
    const loaded = await Promise.race([stopping, load()]);
    if (loaded.stopped) return { ...blank, ...loaded };
    if (loaded.error) return { ...blank, ...stoppedBy("unavailable", loaded.error.message) };

    const [mode, ...others] = rest.arguments;
    const isCounted = mode === "profile" && !others.some((word) => /^--json(=|$)/.test(word));
    const words = ["cudasim", mode, ...(isCounted ? ["--json", COUNTS_FILE] : []), ...others];
    const ending = await runInWorker(loaded, { files, folder, words, environment, input }, stopping, add);
    flush();
    const result = { ...blank, ...ending, ...kept };
    result.diagnoses = readDiagnoses(kept.streams[2], folder);
    if (isCounted) result.profile = takeProfile(result.files, folder);
    return result;
  };

  // Gives a promise that is kept if the new job is stopped.
  const beginJob = () => {
    stopJob();
    return new Promise((resolve) => (stopJob = () => resolve(stoppedBy("reader"))));
  };

  const judge = async (exercise, answer) => {
    const stopping = beginJob();
    const loaded = await Promise.race([stopping, load()]);
    const { stopped } = loaded.error ? stoppedBy("unavailable", loaded.error.message) : loaded;
    if (stopped) return { status: null, output: `${stopped.message}\n`, diagnoses: [], answerFile: null };
    return judgeAnswer((request) => runUntil(stopping, request), exercise, answer);
  };

  return { limits, load, judge, run: (request) => runUntil(beginJob(), request), stop: () => stopJob() };
})();
