// The nested format of zhandouxiaojiji's editor: its files, their subtrees, and the changes that they make to those.
import type { BrainDefinition } from '../../generated/brain.js';
import { Fields, has, parseJson, type Json } from '../json.js';
import { Place, excerpt, quote, readLinked, resolvePath } from '../source.js';
import type { Conversion, SourceNode } from './conversion.js';
import type { Part } from './parts.js';
import { STOCK_CONDITIONS, STOCK_NODES } from './stock.js';

/** What a file may change in a node of a subtree that it runs, beside single arguments. */
const OVERRIDABLE = ['desc', 'input', 'output', 'disabled'];

export function convertNested(file: Fields, conversion: Conversion): BrainDefinition {
  const categories = readDefinitions(conversion);
  const subtrees = new Map<string, Fields>();
  /** The file being converted, and then those that run it, from the inside out. */
  const openTrees: Fields[] = [];

  function convertTree(tree: Fields): Part {
    if (openTrees.includes(tree)) tree.place.refuse('it contains itself');
    openTrees.unshift(tree);
    const root = overridden(tree.has('root') ? tree.object('root') : tree.refuse('root', 'an object'));
    if (root.flag('disabled')) tree.place.refuse('its root is disabled');
    const part = convertNode(root, tree.place);
    openTrees.shift();
    return part;
  }

  /** The outermost file has the last word. Later releases of the editor write `overrides` and `uuid`. */
  function overridden(node: Fields): Fields {
    const id = node.text('uuid', '') || node.text('$id', '');
    return openTrees.slice(1).reduce((before, tree) => {
      const changes = tree.object(tree.has('overrides') ? 'overrides' : '$override');
      if (!changes.has(id)) return before;
      const change = changes.object(id);
      const json: Json = { ...before.json, args: { ...before.object('args').json, ...change.object('args').json } };
      for (const key of OVERRIDABLE.filter((each) => change.has(each))) json[key] = change.get(key);
      return new Fields(json, node.place);
    }, node);
  }

  function openSubtree(written: string, user: Place): Fields {
    const path = resolvePath('', written);
    const place = file.place.within(excerpt(path, 200));
    const tree = subtrees.get(path) ?? new Fields(parseJson(readLinked(path, conversion.options, user), place), place);
    subtrees.set(path, tree);
    return tree;
  }

  function convertNode(unplaced: Fields, tree: Place): Part {
    const label = `node ${quote(unplaced.text('name', ''))}${unplaced.has('id') ? ` (id ${quote(unplaced.get('id'))})` : ''}`;
    const written = new Fields(unplaced.json, tree.within(label));
    const { place } = written;
    return conversion.descend(place, () => {
      // The editor's build copies a subtree in, and leaves its path there.
      if (written.get('path') && written.list('children').length === 0)
        return convertTree(openSubtree(written.text('path'), place));
      const name = written.text('name');
      const children = written
        .objects('children', 'child')
        .map(overridden)
        .filter((child) => !child.flag('disabled'));
      const params = paramsOf(written);
      const category = categories.get(name) ?? (STOCK_CONDITIONS.includes(name) ? 'condition' : '');
      const node: SourceNode = {
        name,
        comment: written.text('desc', ''),
        params,
        place,
        // A brain's conditions must change nothing.
        category: category === 'condition' && params.has('output') ? 'action' : category,
        childCount: children.length,
        children: () => children.map((child) => convertNode(child, tree)),
      };
      return conversion.convert(node, has(STOCK_NODES, name) ? STOCK_NODES[name] : undefined);
    });
  }

  return conversion.finish(convertTree(file), file.text('desc', '') || file.text('name', ''));
}

/** A node's `args`, and beside them the names of its `input` and `output` variables. */
function paramsOf(node: Fields): Fields {
  const params = { ...node.object('args').json };
  for (const key of ['input', 'output'].filter((each) => node.list(each).some(Boolean))) {
    if (has(params, key)) node.place.refuse(`it has both ${key} variables and an argument called ${quote(key)}`);
    params[key] = node.list(key);
  }
  return new Fields(params, node.place);
}

function readDefinitions({ options }: Conversion): Map<string, string> {
  const place = new Place('the node definitions');
  const list = new Fields({ definitions: parseJson(options.definitions ?? [], place) }, place);
  const nodes = list.objects('definitions', 'node', ['name']);
  return new Map(nodes.map((node) => [node.text('name'), node.text('type', '').toLowerCase()]));
}
