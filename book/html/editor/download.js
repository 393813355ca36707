// Data on its way out of the page, or into it.
/* exported download, inflate */
/* global DecompressionStream, dom */

/** @type {(name: string, data: BlobPart) => void} has the browser save a file */
function download(name, data) {
  // With this type, no browser shows the file as a page of the book's.
  const href = URL.createObjectURL(new Blob([data], { type: "application/octet-stream" }));
  dom.html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60000);
}

/**
 * Unpacks compressed data, but gives up with a RangeError as soon as there is too much of it.
 * @type {(bytes: Uint8Array, format: string, most: number) => Promise<Uint8Array>}
 */
async function inflate(bytes, format, most) {
  // A browser unpacks all that it is given before it can be stopped, so it is given a little at a time.
  const STEP = 4096;
  let at = 0;
  const pull = (stream) =>
    at < bytes.length ? stream.enqueue(bytes.subarray(at, (at += STEP))) : stream.close();
  const reader = new ReadableStream({ pull }).pipeThrough(new DecompressionStream(format)).getReader();
  const pieces = [];
  for (let size = 0, next; !(next = await reader.read()).done; ) {
    pieces.push(next.value);
    if ((size += next.value.length) > most) {
      reader.cancel().catch(() => {});
      throw new RangeError("too large");
    }
  }
  return new Uint8Array(await new Blob(pieces).arrayBuffer());
}
