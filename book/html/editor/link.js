// A link that holds a program: JSON, compressed by gzip, in URL-safe base64 after "#program=".
// A fragment is never sent to a server.
/* exported sharing */
/* global CompressionStream, inflate */

/** @typedef {{folder: string, files: Object<string, string>, sources: string[], settings: object}} Shared */
const sharing = (() => {
  const PREFIX = "#program=";
  const VERSION = 1;
  const MOST_CHARACTERS = 100000;
  const MOST_BYTES = 1000000;
  const MOST_FILES = 200;
  const SETTINGS = ["arguments", "flags", "environment", "input"];
  const PATH = /^([\w-]+\/)*[\w-][\w.-]*\.\w+$/;
  const SOURCE = /^(\.\.\/)?([\w-]+\/)*\w[\w.-]*\.(c|cu)$/;
  const DAMAGED = "This link is damaged. Perhaps its end was cut off on the way: ask for it again.";
  const TOO_LARGE = "This link holds more than the playground can take.";

  /** @type {(program: Shared) => Promise<string>} the fragment. Throws an Error if it would be too long */
  const encode = async (program) => {
    const json = new Blob([JSON.stringify({ version: VERSION, ...program })]);
    const packed = await new Response(json.stream().pipeThrough(new CompressionStream("gzip"))).arrayBuffer();
    const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
    if (json.size > MOST_BYTES || base64.length > MOST_CHARACTERS)
      throw new Error("This program is too large for a link. Use Download, and send the file.");
    return PREFIX + base64.replace(/\+/g, "-").replace(/\//g, "_").replace(/=/g, "");
  };

  const isText = (value) => typeof value === "string";
  const matches = (pattern) => (value) => isText(value) && value.length < 200 && pattern.test(value);

  const isSound = ({ folder, files, sources, settings }) =>
    matches(/^[\w-]*$/)(folder) &&
    [Object.keys(files).length, sources.length].every((count) => count > 0 && count <= MOST_FILES) &&
    Object.keys(files).every(matches(PATH)) &&
    Object.values(files).every(isText) &&
    sources.every(matches(SOURCE)) &&
    SETTINGS.every((name) => isText(settings[name]));

  const unpack = async (text) => {
    const base64 = text.replace(/-/g, "+").replace(/_/g, "/");
    const packed = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
    const program = JSON.parse(new TextDecoder().decode(await inflate(packed, "gzip", MOST_BYTES)));
    return program.version > VERSION || isSound(program) ? program : null;
  };

  /** @type {(fragment: string) => Promise<Shared>} throws an Error that says what is wrong with it */
  const decode = async (fragment) => {
    if (fragment.length > PREFIX.length + MOST_CHARACTERS) throw new Error(TOO_LARGE);
    const program = await unpack(fragment.slice(PREFIX.length)).catch((error) => {
      throw new Error(error instanceof RangeError ? TOO_LARGE : DAMAGED);
    });
    if (!program) throw new Error(DAMAGED);
    if (program.version > VERSION) throw new Error("This link was made by a later release of the book.");
    for (const [path, text] of Object.entries(program.files))
      program.files[path] = text.replace(/\r\n?/g, "\n");
    return program;
  };

  return { encode, decode, isLink: (fragment) => fragment.startsWith(PREFIX) };
})();
