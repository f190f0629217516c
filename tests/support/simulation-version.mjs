// Forges a snapshot by another version of miniwits.

const HEADER = 20;
const LAYOUTS_SECTION = 127;
const SIMULATION_SECTION = 128;

/** The snapshot's checksum, written from the description of the format. */
function checksum(body) {
  const word = (value) => BigInt.asUintN(64, value);
  const fold = (hash, value) => {
    let mixed = word(hash + 0x9e3779b97f4a7c15n) ^ value;
    mixed = word((mixed ^ (mixed >> 30n)) * 0xbf58476d1ce4e5b9n);
    mixed = word((mixed ^ (mixed >> 27n)) * 0x94d049bb133111ebn);
    return mixed ^ (mixed >> 31n);
  };
  const lanes = [0n, 0n, 0n, 0n];
  const end = body.length - (body.length % 32);
  for (let at = 0; at < end; at += 8) {
    const sum = word(lanes[(at / 8) % 4] + body.readBigUInt64LE(at) * 0xbf58476d1ce4e5b9n);
    lanes[(at / 8) % 4] = word(word((sum << 31n) | (sum >> 33n)) * 0x94d049bb133111ebn);
  }
  return [BigInt(body.length), ...lanes, ...Array.from(body.subarray(end), BigInt)].reduce(fold, 0n);
}

function findSection(bytes, tag) {
  let at = HEADER;
  while (bytes[at] !== tag) at += 5 + bytes.readUInt32LE(at + 1);
  return at;
}

function seal(bytes) {
  bytes.writeUInt32LE(bytes.length, 8);
  bytes.writeBigUInt64LE(checksum(bytes.subarray(HEADER)), 12);
  return bytes;
}

/** The snapshot as it looks to a version whose simulation differs, and which therefore drops the work in progress. */
export function fromAnotherSimulation(bytes) {
  bytes[findSection(bytes, SIMULATION_SECTION) + 5] = 0;
  return seal(bytes);
}

/** A copy in which the text of the layouts has been changed. */
export function withLayouts(snapshot, change) {
  const bytes = Buffer.from(snapshot);
  const start = findSection(bytes, LAYOUTS_SECTION) + 5;
  const end = start + bytes.readUInt32LE(start - 4);
  const text = Buffer.from(change(bytes.toString('latin1', start, end)));
  bytes.writeUInt32LE(text.length, start - 4);
  return seal(Buffer.concat([bytes.subarray(0, start), text, bytes.subarray(end)]));
}
