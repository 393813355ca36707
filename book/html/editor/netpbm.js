/* exported readNetpbm */

/**
 * Reads a PBM, PGM or PPM picture, plain or raw, since no browser does.
 * @type {(bytes: Uint8Array, mostPixels: number) => ?ImageData} null if it is damaged or too large
 */
function readNetpbm(bytes, mostPixels) {
  const [ZERO, NINE, HASH, NEWLINE, SPACE] = [..."09#\n "].map((character) => character.charCodeAt(0));
  const kind = bytes[1] - ZERO;
  const [isRaw, isBitmap, isColour] = [kind > 3, kind % 3 === 1, kind % 3 === 0];
  let at = 2;

  const number = (mostDigits = 9) => {
    for (let inComment = false; at < bytes.length; at++) {
      inComment = bytes[at] === HASH || (inComment && bytes[at] !== NEWLINE);
      if (!inComment && bytes[at] > SPACE) break;
    }
    const start = at;
    let value = 0;
    while (at - start < mostDigits && bytes[at] >= ZERO && bytes[at] <= NINE)
      value = 10 * value + bytes[at++] - ZERO;
    return at > start ? value : NaN;
  };

  const [width, height, brightest] = [number(), number(), isBitmap ? 1 : number()];
  if (!(width > 0 && height > 0 && width * height <= mostPixels && brightest > 0 && brightest < 65536))
    return null;
  const start = ++at;

  const rawBit = (pixel) => {
    const column = pixel % width;
    const byte = bytes[start + Math.floor(pixel / width) * Math.ceil(width / 8) + (column >> 3)];
    return byte === undefined ? NaN : (byte >> (7 - (column % 8))) & 1;
  };
  const sample = (pixel) => {
    if (isBitmap) return 1 - (isRaw ? rawBit(pixel) : number(1));
    if (!isRaw) return number();
    return brightest > 255 ? 256 * bytes[at++] + bytes[at++] : bytes[at++];
  };

  const picture = new ImageData(width, height);
  const { data } = picture;
  for (let pixel = 0; pixel < width * height; pixel++) {
    for (let channel = 0, level; channel < 3; channel++) {
      if (isColour || channel === 0) level = (255 * sample(pixel)) / brightest;
      if (Number.isNaN(level)) return null;
      data[4 * pixel + channel] = level;
    }
    data[4 * pixel + 3] = 255;
  }
  return picture;
}
