// ZIP archives, as far as the exercises need them. Every system can unpack one, and
// unzip, unlike tar, asks before it replaces a file.
/* exported zip */
/* global checksum, inflate */
const zip = (() => {
  const [FILE, ENTRY, END] = [0x04034b50, 0x02014b50, 0x06054b50];
  const [STORED, DEFLATED] = [0, 8];
  const [VERSION, UTF_8] = [20, 0x800];

  // Each field is its size in bytes and its value.
  const pack = (...fields) =>
    Uint8Array.from(
      fields.flatMap(([size, value]) => Array.from({ length: size }, (_, i) => value >>> (8 * i)))
    );

  const dosTime = (date) =>
    ((date.getFullYear() - 1980) << 25) |
    ((date.getMonth() + 1) << 21) |
    (date.getDate() << 16) |
    (date.getHours() << 11) |
    (date.getMinutes() << 5) |
    (date.getSeconds() >> 1);

  /** @type {(files: [path: string, text: string][]) => Blob} nothing is compressed */
  const write = (files) => {
    const [body, directory] = [[], []];
    const sizeOf = (parts) => parts.reduce((sum, part) => sum + part.length, 0);
    for (const file of files) {
      const [name, data] = file.map((text) => new TextEncoder().encode(text));
      const facts = [
        [2, VERSION],
        [2, UTF_8],
        [2, STORED],
        [4, dosTime(new Date())],
        [4, checksum(data)],
        [4, data.length],
        [4, data.length],
        [2, name.length],
        [2, 0],
      ];
      directory.push(
        pack([4, ENTRY], [2, VERSION], ...facts, [2, 0], [4, 0], [4, 0], [4, sizeOf(body)]),
        name
      );
      body.push(pack([4, FILE], ...facts), name, data);
    }
    const count = [2, files.length];
    const end = pack([4, END], [4, 0], count, count, [4, sizeOf(directory)], [4, sizeOf(body)], [2, 0]);
    return new Blob([...body, ...directory, end]);
  };

  /**
   * Lists an archive's files. Each is unpacked only when it is asked for, and then to at most
   * `most` bytes. Both steps throw if the archive is damaged.
   * @type {(bytes: Uint8Array) => {path: string, size: number, read: Function}[]}
   */
  const list = (bytes) => {
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    const short = (at) => view.getUint16(at, true);
    const long = (at) => view.getUint32(at, true);

    const unpack = async (entry, most) => {
      const [method, file] = [short(entry + 10), long(entry + 42)];
      const start = file + 30 + short(file + 26) + short(file + 28);
      const packed = bytes.subarray(start, start + long(entry + 20));
      const data = method === DEFLATED ? await inflate(packed, "deflate-raw", most) : packed;
      if (data.length !== long(entry + 24) || checksum(data) !== long(entry + 16)) throw new Error("damaged");
      return data;
    };

    let end = bytes.length - 22;
    while (long(end) !== END) end--;
    let at = long(end + 16);
    return Array.from({ length: short(end + 10) }, () => {
      const entry = at;
      if (long(entry) !== ENTRY) throw new Error("damaged");
      const path = new TextDecoder().decode(bytes.subarray(entry + 46, entry + 46 + short(entry + 28)));
      at += 46 + short(entry + 28) + short(entry + 30) + short(entry + 32);
      return { path, size: long(entry + 24), read: (most) => unpack(entry, most) };
    });
  };

  return { write, list };
})();
