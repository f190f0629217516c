// Makes a failed check of an index trap on the spot. The thousand calls that would first format a message take 6 KB
// after brotli, so only a profiling build keeps them.
import createWabt from 'wabt';

const wabt = await createWabt();

/** The standard library's reports of an index or a range out of bounds. */
const REPORT = /^call \$.*(?:panic_bounds_check|slice_(?:index|\w+_index_len|index_order)_fail)[^\s)]*/;
/** What works out a report's arguments. */
const ARGUMENT = /^(?:local\.get|i32\.(?:const|load|add|sub))/;

/** Takes a module with named functions. */
export function withBareChecks(bytes) {
  const module = wabt.readWasm(bytes, { readDebugNames: true });
  module.applyNames();
  const lines = module.toText({}).split(/\s*\n\s*/);
  const isReport = (at) => (ARGUMENT.test(lines[at]) ? isReport(at + 1) : REPORT.test(lines[at]));

  // The compiler puts reports after the ends of blocks. A trap in place of each branch there is the same few bytes.
  const blocks = [];
  lines.forEach((line, at) => {
    const [instruction, depth] = line.split(/[ )]/);
    if (['block', 'loop', 'if'].includes(instruction)) blocks.push({ isLoop: instruction === 'loop', exits: [] });
    if (instruction === 'br_if') blocks.at(-1 - depth)?.exits.push(at);
    if (instruction === 'end') {
      const { isLoop, exits } = blocks.pop();
      if (!isLoop && isReport(at + 1)) for (const exit of exits) lines[exit] = 'if unreachable end';
    }
  });
  const text = lines.map((line) => line.replace(REPORT, 'unreachable')).join('\n');
  return wabt.parseWat('bare.wat', text).toBinary({ write_debug_names: true }).buffer;
}
