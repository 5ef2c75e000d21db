// A WebAssembly module as one stream for each kind of number in its code, which packs a tenth smaller.
// The build splits it, and the embed joins it again, so both ways share one walk through the format.

const [REST, OPCODE, SIZE, READ, WRITTEN, OFFSET, CONSTANT, CALLED, FLOAT, DEPTH] = Array(10).keys();
const STREAMS = DEPTH + 1;
const CODE_SECTION = 10;

/**
 * Visits a module's bytes in order. `next(stream)` gives the next one, and is told which stream it belongs to.
 * It knows the instructions of WebAssembly 2.0.
 */
function walk(length, next) {
  let at = 0;
  const byte = (stream) => (at++, next(stream));
  const bytes = (stream, count) => {
    while (count--) byte(stream);
  };
  const number = (stream) => {
    let value = 0;
    for (let scale = 1, part = 128; part > 127; scale *= 128) value += ((part = byte(stream)) & 127) * scale;
    return value;
  };
  const numbers = (stream, count) => {
    while (count--) number(stream);
  };
  const address = () => (number(OPCODE), number(OFFSET));

  function vectorInstruction(code) {
    const isLaneInMemory = code >= 84 && code <= 91;
    if (code <= 11 || code === 92 || code === 93 || isLaneInMemory) address();
    if (code === 12 || code === 13) bytes(FLOAT, 16);
    if ((code >= 21 && code <= 34) || isLaneInMemory) byte(OPCODE);
  }

  function instruction(code) {
    if (code === 0x20) number(READ);
    else if (code === 0x21 || code === 0x22) number(WRITTEN);
    else if (code === 0x41 || code === 0x42) number(CONSTANT);
    else if (code >= 0x28 && code <= 0x3e) address();
    else if (code === 0x10) number(CALLED);
    else if (code === 0x0c || code === 0x0d) number(DEPTH);
    else if (code === 0x0e) numbers(DEPTH, number(DEPTH) + 1);
    else if (code === 0x43 || code === 0x44) bytes(FLOAT, code === 0x43 ? 4 : 8);
    else if (code === 0x11 || code === 0x1c) numbers(OPCODE, 2);
    else if (code === 0xfd) vectorInstruction(number(OPCODE));
    else if (code === 0xfc) numbers(OPCODE, [2, 1, 2, 1, 2, 1, 2, 1, 1, 1][number(OPCODE) - 8] ?? 0);
    else if ([2, 3, 4, 0x23, 0x24, 0x25, 0x26, 0x3f, 0x40, 0xd0, 0xd2].includes(code)) number(OPCODE);
  }

  bytes(REST, 8);
  while (at < length) {
    const [section, size] = [byte(REST), number(REST)];
    if (section !== CODE_SECTION) bytes(REST, size);
    for (let functions = section === CODE_SECTION ? number(REST) : 0; functions > 0; functions--) {
      const end = number(SIZE) + at;
      numbers(SIZE, 2 * number(SIZE));
      while (at < end) instruction(byte(OPCODE));
    }
  }
}

/** Writes a local as how many others were used since it was, which repeats far more than its index. */
function recency() {
  const fresh = Uint8Array.from({ length: 256 }, (_, byte) => byte);
  const used = fresh.slice();
  const take = (place) => {
    const byte = used[place];
    while (place > 0) used[place] = used[--place];
    return (used[0] = byte);
  };
  const isLocal = (stream) => {
    if (stream === SIZE) used.set(fresh);
    return stream === READ || stream === WRITTEN;
  };
  return {
    write(stream, byte) {
      if (!isLocal(stream)) return byte;
      const place = used.indexOf(byte);
      take(place);
      return place;
    },
    read: (stream, byte) => (isLocal(stream) ? take(byte) : byte),
  };
}

/** The streams one after another, and where each starts. */
export function split(module) {
  const streams = Array.from({ length: STREAMS }, () => []);
  const { write } = recency();
  let at = 0;
  walk(module.length, (stream) => (streams[stream].push(write(stream, module[at])), module[at++]));
  return {
    bytes: Uint8Array.from(streams.flat()),
    starts: streams.map((_, index) => streams.slice(0, index).flat().length),
  };
}

export function join({ bytes, starts }) {
  const [module, places] = [new Uint8Array(bytes.length), [...starts]];
  const { read } = recency();
  let at = 0;
  walk(bytes.length, (stream) => (module[at++] = read(stream, bytes[places[stream]++])));
  return module;
}
