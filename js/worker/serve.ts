// The worker's side: keeps a copy of each client's maps, and searches them.
import { load, type LoadOptions, type Runtime, type World } from '../index.js';
import { packPath, unpackBytes, type Order, type Reply } from './messages.js';
import { listen, send, type WorkerPort } from './port.js';

/** Call this in the worker's script. If the wasm cannot be loaded, it tells the main thread and then rejects. */
export async function servePaths(port: WorkerPort, options?: LoadOptions): Promise<void> {
  const worlds = new Map<number, World>();
  let runtime: Runtime | undefined;
  let state: Reply['state'];

  function obey({ client, greeting, maps, edits = [], request }: Order): void {
    if (greeting === 'hello' && state !== undefined) send<Reply>(port, { client, state });
    if (greeting === 'goodbye' || maps !== undefined) {
      worlds.get(client)?.dispose();
      worlds.delete(client);
    }
    if (maps !== undefined && runtime !== undefined) worlds.set(client, runtime.restoreWorld(unpackBytes(maps)));
    if (request === undefined) return;
    const world = worlds.get(client) as World;
    for (let at = 0; at < edits.length; at += 5) edit(world, edits, at);
    const { id, map, ends } = request;
    const path = world.findPath(map, ends[0], ends[1], ends[2], ends[3], request.options);
    send<Reply>(port, { client, id, path: packPath(path) });
  }

  listen<Order>(port, (order) => {
    try {
      obey(order);
    } catch {
      // The main thread has checked the request, so the fault is this thread's, and its maps may be out of step.
      send<Reply>(port, { client: order.client, state: 'failed' });
    }
  });
  try {
    runtime = await load(options);
  } finally {
    send<Reply>(port, { state: (state = runtime === undefined ? 'failed' : 'ready') });
  }
}

function edit(world: World, edits: number[], at: number): void {
  const map = edits[at];
  const column = edits[at + 1];
  const row = edits[at + 2];
  const part = edits[at + 3];
  const value = edits[at + 4];
  if (part < 2) world[part === 0 ? 'setWall' : 'setOpaque'](map, column, row, value !== 0);
  else world[part === 2 ? 'setCost' : 'setTerrain'](map, column, row, value);
}
