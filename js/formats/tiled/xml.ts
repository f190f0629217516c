// Rewrites Tiled's XML as its JSON, so that one reader serves both.
import { parseXml, XmlElement, XmlError } from '@rgrove/parse-xml';
import { Fields, parseJson, type Json } from '../json.js';
import { MAX_DEPTH, checkIsText, excerpt, textOf, type Place, type Source } from '../source.js';

const MAX_TAGS = 2e6;
const LAYER_TYPES = ['layer', 'objectgroup', 'imagelayer', 'group'];

/** A map, a tileset or a template, in either form. XML's root element becomes its `type`. */
export function parseTiled(source: Source, place: Place): Fields {
  const text = textOf(source, place);
  checkIsText(text, place);
  if (!/^\s*</.test(text)) return new Fields(parseJson(text, place), place);
  const root = parse(text, place);
  return new Fields({ ...toJson(root, place, 0), type: root.name }, place);
}

function parse(text: string, place: Place): XmlElement {
  for (let tags = 0, at = 0; (at = text.indexOf('<', at) + 1) > 0;) {
    if (++tags > MAX_TAGS) place.exceed(`it has over ${MAX_TAGS} tags; save its tile layers as CSV or Base64`);
  }
  const start = text.indexOf('<');
  try {
    return parseXml(text.slice(start)).root as XmlElement;
  } catch (error) {
    // The parser recurses, so all else that it can throw is a stack overflow.
    if (!(error instanceof XmlError)) return tooDeep(place);
    const line = error.line + text.slice(0, start).split('\n').length - 1;
    return place.within(`line ${line}`).refuse(`it is not valid XML: ${excerpt(error.message.split(' (line ')[0])}`);
  }
}

function tooDeep(place: Place): never {
  return place.exceed(`it is nested over ${MAX_DEPTH} levels deep`);
}

function elementsOf(element: XmlElement): XmlElement[] {
  return element.children.filter((child): child is XmlElement => child instanceof XmlElement);
}

function toJson(element: XmlElement, place: Place, depth: number): Json {
  if (depth > MAX_DEPTH) tooDeep(place);
  const json: Json = { ...element.attributes };
  const add = (key: string, item: Json): void => {
    if (Array.isArray(json[key])) json[key].push(item);
    else json[key] = [item];
  };
  for (const child of elementsOf(element)) {
    const { name, attributes } = child;
    const inner = (): Json => toJson(child, place, depth + 1);
    if (name === 'objectgroup' && element.name === 'tile') json.objectgroup = inner();
    else if (LAYER_TYPES.includes(name)) add('layers', { ...inner(), type: name === 'layer' ? 'tilelayer' : name });
    else if (name === 'properties') json.properties = inner().items;
    else if (name === 'property' || name === 'item') add('items', propertyOf(child, inner()));
    else if (name === 'data') Object.assign(json, dataOf(child));
    else if (name === 'polygon' || name === 'polyline') json[name] = pointsOf(attributes.points ?? '');
    else if (name === 'image') Object.assign(json, { imagewidth: attributes.width, imageheight: attributes.height });
    else if (name === 'tileoffset' || name === 'grid' || name === 'text') json[name] = { ...attributes };
    else if (name === 'ellipse' || name === 'capsule' || name === 'point') json[name] = true;
    else if (element.name === 'template') json[name === 'tileset' ? 'tileset' : 'object'] = inner();
    else if (name === 'tileset' || name === 'tile' || name === 'object') add(`${name}s`, inner());
  }
  return json;
}

function propertyOf(element: XmlElement, json: Json): Json {
  if (json.type === 'class') return { ...json, value: json.properties ?? [] };
  return { ...json, value: json.type === 'list' ? json.items : (json.value ?? element.text) };
}

function pointsOf(text: string): Json[] {
  return (text.match(/\S+/g) ?? []).map((pair) => ({
    x: pair.split(',')[0],
    y: pair.slice(pair.indexOf(',') + 1 || Infinity),
  }));
}

function dataOf(element: XmlElement): Json {
  const { encoding, compression } = element.attributes;
  const cellsOf = (owner: XmlElement): unknown =>
    encoding ? owner.text : elementsOf(owner).map((tile) => tile.attributes.gid ?? 0);
  const chunks = elementsOf(element)
    .filter((child) => child.name === 'chunk')
    .map((chunk) => ({ ...chunk.attributes, data: cellsOf(chunk) }));
  return chunks.length > 0 ? { encoding, compression, chunks } : { encoding, compression, data: cellsOf(element) };
}
