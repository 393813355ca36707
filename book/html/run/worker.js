// What the worker does: it runs one command, and reports its output and how it ended.
// engine.js makes the worker from this function's text, so it can use nothing but wasi.js.
/* exported workerMain */
/* global systemCalls */
function workerMain() {
  // A line is sent at once, since the program may never write again. A flood of messages would
  // freeze the page, so after the first thousand they are gathered into 200 a second.
  const outbox = () => {
    const decoders = { 1: new TextDecoder(), 2: new TextDecoder() };
    const began = performance.now();
    const nothing = () => ({ output: "", streams: { 1: "", 2: "" } });
    let unsent = nothing();
    let sent = 0;
    const send = () => {
      postMessage(unsent);
      unsent = nothing();
      sent++;
    };
    const write = (stream, bytes) => {
      const text = decoders[stream].decode(bytes, { stream: true });
      unsent.output += text;
      unsent.streams[stream] += text;
      if (sent < 1000 + (performance.now() - began) / 5) send();
    };
    return { send, write };
  };

  // Chromium throws a RangeError when its own stack is full, and Firefox an InternalError.
  const endingOf = (thrown) => {
    if (!(thrown instanceof Error)) return thrown;
    if (/call stack|recursion/i.test(thrown.message)) return { reason: "stack" };
    return { reason: "crash", detail: thrown.message };
  };

  onmessage = ({ data: request }) => {
    const { send, write } = outbox();
    let instance;
    const { calls, writtenFiles } = systemCalls(request, () => instance.exports.memory.buffer, write);
    let ending = { status: 0 };
    try {
      instance = new WebAssembly.Instance(request.module, { wasi_snapshot_preview1: calls });
      instance.exports._start();
    } catch (thrown) {
      ending = instance ? endingOf(thrown) : { reason: "unavailable", detail: thrown.message };
    }
    send();
    postMessage({ ...ending, files: writtenFiles() });
  };
}
