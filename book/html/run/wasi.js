// As much of WASI, WebAssembly's system interface, as cudasim needs. The files are in memory.
// engine.js makes the worker from these functions' text, so they can use nothing else.
/* exported pathFrom, systemCalls */
/* global BigInt */

// The path from the top, with no "." or "..", of what is called `path` in `folder`.
function pathFrom(folder, path) {
  const parts = [];
  for (const part of `${path.startsWith("/") ? "" : folder}/${path}`.split("/")) {
    if (part === "..") parts.pop();
    else if (part !== "" && part !== ".") parts.push(part);
  }
  return parts.join("/");
}

// The calls end a run by throwing { status } or { reason }.
function systemCalls({ files, folder, words, environment, input, limits }, memory, print) {
  const [BAD_FILE, EXISTS, INVALID, IS_FOLDER, NO_ENTRY, NOT_IMPLEMENTED, NO_SEEKING] =
    [8, 20, 28, 31, 44, 52, 70];
  const [TERMINAL, FOLDER, REGULAR] = [2, 3, 4];
  const [CREATE, EXCLUSIVE, TRUNCATE, APPEND] = [1, 4, 8, 1];
  const SEEKING_RIGHTS = 0x24;
  const TOP = 3; // the descriptor from which the C library opens every path

  const view = () => new DataView(memory());
  const bytesAt = (at, size) => new Uint8Array(memory(), at >>> 0, size >>> 0);
  const put32 = (at, value) => view().setUint32(at >>> 0, value, true);
  const put64 = (at, value) => view().setBigUint64(at >>> 0, BigInt(value), true);
  const encode = (content) => (typeof content === "string" ? new TextEncoder().encode(content) : content);
  const pathAt = (at, size) => pathFrom(folder, new TextDecoder().decode(bytesAt(at, size)));

  const fileOf = (content) => {
    const bytes = encode(content);
    return { type: REGULAR, bytes, size: bytes.length, isWritten: false };
  };
  const disk = new Map(Object.entries(files).map(([path, content]) => [path, fileOf(content)]));
  const terminals = [1, 2].map((stream) => ({ type: TERMINAL, stream }));
  const opened = [fileOf(input), ...terminals, { type: FOLDER }]
    .map((file) => ({ file, position: 0, flags: 0 }));
  const used = { output: 0, fileBytes: 0, fileCount: 0 };

  const devices = new Map(["stdin", "stdout", "stderr", "null"].map((name, i) =>
    [pathFrom(folder, `dev/${name}`), i < TOP ? opened[i].file : { type: TERMINAL }]));

  const spend = (what, amount, reason) => {
    used[what] += amount;
    if (used[what] > limits[what]) throw { reason };
  };

  // The C library drops the slash at the start of a path, so /tmp and /dev are in this folder.
  const isFolder = (path) =>
    [folder, "", pathFrom(folder, "tmp")].includes(path) ||
    [...disk.keys()].some((other) => other.startsWith(`${path}/`));
  const find = (path) => disk.get(path) || devices.get(path) || (isFolder(path) ? { type: FOLDER } : null);

  const writeAt = (file, position, bytes) => {
    const size = Math.max(file.size, position + bytes.length);
    spend("fileBytes", size - file.size, "files");
    if (size > file.bytes.length) {
      const larger = new Uint8Array(2 * size);
      larger.set(file.bytes);
      file.bytes = larger;
    }
    file.bytes.set(bytes, position);
    Object.assign(file, { size, isWritten: true });
  };

  const write = (open, bytes) => {
    if (open.file.stream) {
      print(open.file.stream, bytes.subarray(0, limits.output - used.output));
      spend("output", bytes.length, "output");
    } else if (open.file.type === REGULAR) {
      if (open.flags & APPEND) open.position = open.file.size;
      writeAt(open.file, open.position, bytes);
      open.position += bytes.length;
    }
    return bytes.length;
  };

  const read = (open, bytes) => {
    if (open.file.type === TERMINAL) return 0;
    const end = Math.min(open.file.size, open.position + bytes.length);
    const piece = open.file.bytes.subarray(open.position, end);
    bytes.set(piece);
    open.position += piece.length;
    return piece.length;
  };

  // Makes a call whose first argument is a descriptor. One that returns nothing has succeeded.
  const onOpen = (call) => (descriptor, ...rest) =>
    opened[descriptor] ? call(opened[descriptor], ...rest) || 0 : BAD_FILE;

  const transfer = (move) => onOpen((open, list, count, result) => {
    if (open.file.type === FOLDER) return IS_FOLDER;
    let total = 0;
    for (let at = list >>> 0; count-- > 0; at += 8)
      total += move(open, bytesAt(view().getUint32(at, true), view().getUint32(at + 4, true)));
    put32(result, total);
  });

  const describe = (file, at) => {
    if (!file) return NO_ENTRY;
    bytesAt(at, 64).fill(0)[16] = file.type;
    put64(at + 32, file.size || 0);
    return 0;
  };

  const listOf = (name, strings) => {
    const items = strings.map((text) => encode(`${text}\0`));
    return {
      [`${name}_sizes_get`]: (count, size) => {
        put32(count, items.length);
        put32(size, items.reduce((sum, item) => sum + item.length, 0));
        return 0;
      },
      [`${name}_get`]: (pointers, at) => {
        items.forEach((item, i) => {
          put32(pointers + 4 * i, at);
          bytesAt(at, item.length).set(item);
          at += item.length;
        });
        return 0;
      },
    };
  };

  const calls = {
    ...listOf("args", words),
    ...listOf("environ", Object.entries(environment).map((pair) => pair.join("="))),
    proc_exit: (status) => {
      throw { status: status & 255 };
    },
    clock_time_get: (clock, precision, result) => {
      put64(result, Math.round(1e6 * (performance.now() + (clock === 0 ? performance.timeOrigin : 0))));
      return 0;
    },
    // This is only ever a sleep. A worker that shares no memory has nothing to wait on, so it spins.
    poll_oneoff: (subscription, event, count, result) => {
      const end = performance.now() + Number(view().getBigUint64(subscription + 24, true)) / 1e6;
      while (performance.now() < end) continue;
      bytesAt(event, 32).fill(0);
      put32(result, 1);
      return 0;
    },
    random_get: (at, size) => {
      crypto.getRandomValues(bytesAt(at, size));
      return 0;
    },
    fd_read: transfer(read),
    fd_write: transfer(write),
    fd_close: (descriptor) => (opened[descriptor] && delete opened[descriptor] ? 0 : BAD_FILE),
    fd_renumber: (from, to) => {
      if (!opened[from] || !opened[to]) return BAD_FILE;
      [opened[from], opened[to]] = [null, opened[from]];
      return 0;
    },
    fd_seek: onOpen((open, offset, whence, result) => {
      if (open.file.type !== REGULAR) return NO_SEEKING;
      const position = [0, open.position, open.file.size][whence] + Number(offset);
      if (!(position >= 0)) return INVALID;
      put64(result, (open.position = position));
    }),
    fd_tell: onOpen((open, result) => put64(result, open.position)),
    fd_fdstat_get: onOpen(({ file, flags }, at) => {
      bytesAt(at, 24).fill(255).set([file.type, 0, flags, 0]);
      if (file.type === TERMINAL) bytesAt(at + 8, 1)[0] &= ~SEEKING_RIGHTS;
    }),
    fd_fdstat_set_flags: onOpen((open, flags) => {
      open.flags = flags;
    }),
    fd_filestat_get: onOpen(({ file }, at) => describe(file, at)),
    fd_prestat_get: (descriptor, at) => {
      if (descriptor !== TOP) return BAD_FILE;
      bytesAt(at, 8).set([0, 0, 0, 0, 1, 0, 0, 0]);
      return 0;
    },
    fd_prestat_dir_name: onOpen((open, at) => bytesAt(at, 1).set(encode("/"))),
    path_filestat_get: (top, lookup, at, size, result) => describe(find(pathAt(at, size)), result),
    path_open: (top, lookup, at, size, how, rights, inherited, flags, result) => {
      const path = pathAt(at, size);
      let file = find(path);
      if (file && how & EXCLUSIVE) return EXISTS;
      if (file && file.type === FOLDER && how & (CREATE | TRUNCATE)) return IS_FOLDER;
      if (!file && !(how & CREATE && isFolder(pathFrom(path, "..")))) return NO_ENTRY;
      if (!file) {
        spend("fileCount", 1, "files");
        disk.set(path, (file = fileOf("")));
        file.isWritten = true;
      } else if (how & TRUNCATE && file.type === REGULAR) {
        if (file.isWritten) used.fileBytes -= file.size;
        Object.assign(file, fileOf(""), { isWritten: true });
      }
      const free = opened.findIndex((open) => !open);
      const descriptor = free < 0 ? opened.length : free;
      opened[descriptor] = { file, position: 0, flags };
      put32(result, descriptor);
      return 0;
    },
    path_unlink_file: (top, at, size) => (disk.delete(pathAt(at, size)) ? 0 : NO_ENTRY),
    path_rename: (top, at, size, newTop, newAt, newSize) => {
      const file = disk.get(pathAt(at, size));
      if (!disk.delete(pathAt(at, size))) return NO_ENTRY;
      disk.set(pathAt(newAt, newSize), Object.assign(file, { isWritten: true }));
      return 0;
    },
  };

  const writtenFiles = () => Object.fromEntries([...disk]
    .filter(([, file]) => file.isWritten)
    .map(([path, file]) => [path, file.bytes.slice(0, file.size)]));

  // The C library imports more calls than cudasim ever makes.
  const get = (known, name) => known[name] || (() => NOT_IMPLEMENTED);
  return { calls: new Proxy(calls, { get }), writtenFiles };
}
