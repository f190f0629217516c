// What the JSON Schema allows at each place of a brain. The forms, the palette and the graph all come from this.
import type { Item, Key, Path } from '../text/items.js';

export interface Schema {
  $ref?: string;
  definitions?: Record<string, Schema>;
  allOf?: Schema[];
  anyOf?: Schema[];
  oneOf?: Schema[];
  type?: string | string[];
  description?: string;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | boolean;
  required?: string[];
  items?: Schema | Schema[];
  maxItems?: number;
  enum?: string[];
  const?: string;
}

/** How a value is edited. A record has fixed keys, and a map the author's own. A scalar is typed into one field. */
export type Form = 'node' | 'choice' | 'record' | 'map' | 'list' | 'scalar';

/** These come first and last in a form. The schema's own order is that of the alphabet. */
const FIRST = ['when', 'on', 'score', 'transitions', 'do', 'then', 'onEnter', 'onUpdate', 'min', 'max', 'range'];
const LAST = ['name', 'comment'];
const ANY: Schema = { type: ['number', 'boolean', 'string', 'array', 'object', 'null'] };

export class Shape {
  /** The definitions that it refers to, the outermost first. */
  readonly names: string[] = [];
  readonly types: Set<string>;
  readonly description: string;
  readonly choices: string[];
  /** For one of several records, such as a node: the key that says which, and each of them. */
  readonly tag: string | undefined;
  readonly variants = new Map<string, Shape>();
  readonly required: string[];
  readonly form: Form;
  private readonly alternatives: Schema[] = [];
  private known: Map<string, Shape> | undefined;

  constructor(
    schema: Schema,
    private readonly root: Schema = schema,
    private readonly shapes = new Map<Schema, Shape>(),
    /** Of a variant, the shape that it is one of. */
    readonly union?: Shape,
  ) {
    this.expand(schema);
    const all = this.alternatives;
    this.types = new Set(all.flatMap(({ type }) => type ?? []).map((type) => (type === 'integer' ? 'number' : type)));
    this.description = all.find(({ description }) => description)?.description?.replaceAll('\n', ' ') ?? '';
    this.choices = all.flatMap((each) => each.enum ?? each.const ?? []).filter((choice) => choice !== null);
    const records = all.filter(({ properties }) => properties);
    this.form = this.findForm(records.length > 0);
    const keys = records.length > 1 ? Object.keys(records[0].properties ?? {}) : [];
    this.tag = keys.find((key) => records.every(({ properties }) => properties?.[key]?.const));
    for (const record of this.tag === undefined ? [] : records)
      this.variants.set(record.properties?.[this.tag as string].const as string, new Shape(record, root, shapes, this));
    this.required = this.tag === undefined ? (records[0]?.required ?? []) : [this.tag];
  }

  private expand(schema: Schema): void {
    if (this.alternatives.includes(schema)) return;
    this.alternatives.push(schema);
    const name = schema.$ref?.replace('#/definitions/', '');
    if (name !== undefined) this.names.push(name);
    const named = name === undefined ? [] : [this.root.definitions?.[name] ?? ANY];
    for (const inner of [...named, ...(schema.allOf ?? []), ...(schema.anyOf ?? []), ...(schema.oneOf ?? [])])
      this.expand(inner);
  }

  private findForm(hasFields: boolean): Form {
    const [type, other] = [...this.types].filter((each) => each !== 'null');
    if (this.names.includes('BrainNode') || this.union?.form === 'node') return 'node';
    if (other !== undefined) return 'scalar';
    if (type === 'boolean' || this.choices.length > 0) return 'choice';
    if (type === 'object') return hasFields ? 'record' : 'map';
    return type === 'array' && !this.alternatives.some(({ items }) => Array.isArray(items)) ? 'list' : 'scalar';
  }

  private shapeOf(schema: Schema): Shape {
    if (!this.shapes.has(schema)) this.shapes.set(schema, new Shape(schema, this.root, this.shapes));
    return this.shapes.get(schema) as Shape;
  }

  /** What its fields' descriptions go by: a variant's tag, or the name of a definition. */
  get name(): string {
    return this.union ? (this.fields.get(this.union.tag as string) as Shape).choices[0] : (this.names[0] ?? 'Brain');
  }

  get isExpression(): boolean {
    return this.names.some((name) => name.endsWith('Expression'));
  }

  get isState(): boolean {
    return this.names[0] === 'StateDefinition';
  }

  get isTransition(): boolean {
    return this.names[0] === 'TransitionDefinition';
  }

  get isMachine(): boolean {
    return this.form === 'node' && this.fields.get('states')?.element?.isState === true;
  }

  get maxItems(): number {
    return this.alternatives.find(({ maxItems }) => maxItems)?.maxItems ?? Infinity;
  }

  /** In the order of a form. */
  get fields(): Map<string, Shape> {
    if (this.known !== undefined) return this.known;
    const record = this.tag === undefined ? this.alternatives.find(({ properties }) => properties) : undefined;
    const rank = (key: string): number => {
      const place = FIRST.includes(key) ? FIRST.indexOf(key) : FIRST.length + 1 + LAST.indexOf(key);
      return this.required.includes(key) ? place - 100 : place;
    };
    const entries = Object.entries(record?.properties ?? {}).sort(([a], [b]) => rank(a) - rank(b));
    return (this.known = new Map(entries.map(([key, schema]) => [key, this.shapeOf(schema)])));
  }

  /** Of a map's values, or a list's items. */
  get element(): Shape | undefined {
    for (const { items, additionalProperties: values, type, properties } of this.alternatives) {
      const schema = Array.isArray(items) ? items[0] : (items ?? values);
      if (typeof schema === 'object') return this.shapeOf(schema);
      if (!properties && [type].flat().some((each) => each === 'object' || each === 'array')) return this.shapeOf(ANY);
    }
    return undefined;
  }

  /** The variant that a value is of, if its tag names one. */
  of(item: Item | undefined): Shape {
    return (this.tag !== undefined && this.variants.get(item?.textOf(this.tag) ?? '')) || this;
  }

  child(key: Key): Shape | undefined {
    if (typeof key === 'number') return this.element;
    // Until a node has a type, its fields are taken for those of the first kind that has them.
    const owner = [this, ...this.variants.values()].find(({ fields }) => fields.has(key));
    return owner ? owner.fields.get(key) : this.element;
  }

  /** The shape at a path below this one, whose value is `top`. The path need not lead to a value yet. */
  at(top: Item | undefined, path: Path): Shape | undefined {
    let [shape, item]: [Shape | undefined, Item | undefined] = [this.of(top), top];
    for (const key of path) {
      item = item?.member(key);
      shape = shape?.child(key)?.of(item);
    }
    return shape;
  }

  /** Calls `visit` for a value of this shape and for all within it, in the order of the text. */
  walk(item: Item, visit: (item: Item, shape: Shape) => void): void {
    const shape = this.of(item);
    visit(item, shape);
    for (const child of item.children) shape.child(child.key)?.walk(child, visit);
  }
}
