/* exported checksum */

/** @type {(data: string|Uint8Array) => number} the CRC-32, as ZIP archives have it */
const checksum = (() => {
  const TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
    let value = byte;
    for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
    return value;
  });
  return (data) => {
    const bytes = typeof data === "string" ? new TextEncoder().encode(data) : data;
    return ~bytes.reduce((sum, byte) => TABLE[(sum ^ byte) & 255] ^ (sum >>> 8), ~0) >>> 0;
  };
})();
