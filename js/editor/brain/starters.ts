// First values for whatever is added: the fields that the schema requires, and no others.
import type { Edit } from '../text/edit.js';
import { lastOf, type Item, type Path } from '../text/items.js';
import type { Brain } from './brain.js';
import { keysForMap, namesAt, namesForField, sectionFor } from './names.js';
import type { Shape } from './shape.js';

/** Stands where a node is required and none has been chosen. The next node that is dropped on it replaces it. */
export const PLACEHOLDER = { type: 'Wait' };
export const isPlaceholder = (item: Item | undefined): boolean =>
  item?.children.length === 1 && item.textOf('type') === PLACEHOLDER.type;

/** Values that show something at once in the test yard, by the name of a definition or of a field. */
const LIVELY = new Map<string, unknown>([
  ['SkillDefinition', { range: 40, windUp: 0.3, cooldown: 1 }],
  ['Consideration', { input: 'target.distance', min: 0, max: 300 }],
  ['InitialValue', 100],
  ['BooleanExpression', true],
  ['FactTest', true],
  ['FactValue', true],
  ['PlaceExpression', 'home'],
  ['PointLiteral', [0, 0]],
  ...Object.entries({ radius: 100, range: 100, min: 60, max: 120, times: 3 }),
]);

/** `states` as `state1`. */
const firstKeyOf = (map: string): string => `${map.replace(/ies$/, 'y').replace(/s$/, '')}1`;

export function starterOf(brain: Brain, shape: Shape, key = '', type = ''): unknown {
  const lively = LIVELY.get(shape.names[0]) ?? (shape.types.has('number') ? LIVELY.get(key) : undefined);
  if (lively !== undefined) return lively;
  if (shape.form === 'node' && !shape.union) return PLACEHOLDER;
  if (shape.tag !== undefined) return starterOf(brain, [...shape.variants.values()][0]);
  if (shape.form === 'node' || shape.form === 'record') {
    const required = shape.required.map((field) => [
      field,
      starterOf(brain, shape.fields.get(field) as Shape, field, shape.name),
    ]);
    return Object.fromEntries(required);
  }
  const { element, types, choices } = shape;
  if (shape.form === 'map') return element?.form === 'record' ? { [firstKeyOf(key)]: starterOf(brain, element) } : {};
  if (shape.form === 'list') return element?.form === 'node' ? [] : [starterOf(brain, element as Shape)];
  if (choices.length > 0) return choices[0];
  if (types.has('number')) return 1;
  if (types.has('boolean')) return true;
  if (types.has('array')) return [0, 0];
  return namesForField(brain, type, key)[0] ?? firstKeyOf(sectionFor(brain, type, key) ?? key);
}

/** Adds a member to the list or map at `path`, and returns its path. */
export function addMember(brain: Brain<Edit>, path: Path): Path {
  const edit = brain.source;
  const shape = brain.shapeAt(path) as Shape;
  const element = shape.element as Shape;
  const count = brain.at(path)?.children.length ?? 0;
  const wanted = keysForMap(brain, path)[0] ?? firstKeyOf(String(lastOf(path)));
  const key = shape.form === 'map' ? edit.freeKey(path, wanted) : undefined;
  const value = element.isTransition
    ? { to: namesAt(brain, [...path, count, 'to'])[0] ?? '' }
    : starterOf(brain, element);
  edit.insert(path, count, { key, text: edit.print(value) });
  return [...path, key ?? count];
}

/** Declares the skill, subtree or the like that a node names, if the brain has none of that name. */
export function declareNames(brain: Brain<Edit>, path: Path): void {
  const node = brain.at(path) as Item;
  for (const field of node.children) {
    const section = sectionFor(brain, node.textOf('type'), String(field.key));
    if (section === undefined || field.kind !== 'string' || brain.at([section, String(field)])) continue;
    brain.source.set([section, String(field)], starterOf(brain, brain.shapeAt([section, '']) as Shape));
  }
}

/** Makes a node, or another tagged record, of another kind. It keeps the fields that the new kind also has. */
export function changeKind(brain: Brain<Edit>, path: Path, kind: Shape): void {
  const edit = brain.source;
  const starter = starterOf(brain, kind) as Record<string, unknown>;
  const tag = kind.union?.tag as string;
  const old = brain.shapeAt(path) as Shape;
  for (const key of brain.keysAt(...path)) {
    const [was, is] = [old.fields.get(key), kind.fields.get(key)];
    if (is === undefined || (was !== undefined && was.form !== is.form)) edit.remove([...path, key]);
  }
  for (const [key, value] of Object.entries(starter))
    if (key === tag || !brain.at([...path, key])) edit.set([...path, key], value);
  declareNames(brain, path);
}
