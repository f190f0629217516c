// A small stand-in for the module 'cc'. It follows the engine of Creator 3.8.5.
import { readFileSync } from 'node:fs';
import { Vec2, Vec3 } from './math.mjs';
import { classes, Component } from './scene.mjs';

export * from './math.mjs';
export * from './rendering.mjs';
export { Component, director, Director, input, Node, Scene } from './scene.mjs';

export const error = (...words) => console.error(...words);
export const warn = (...words) => console.warn(...words);
export const cclegacy = {};
export const Enum = (choices) => choices;
export const Input = { EventType: { TOUCH_START: 'touch-start' } };

export const _decorator = {
  ccclass: (name) => (type) => void classes.set(name, type),
  executionOrder: (order) => (type) => void (type.executionOrder = order),
  requireComponent: (required) => (type) => void (type.required = required),
  property: (options) => (prototype, name) => void ((prototype.constructor.inspected ??= {})[name] = options),
  menu: () => () => {},
  disallowMultiple: () => {},
};

export class JsonAsset {}

export class BufferAsset {
  buffer() {
    return this._nativeAsset;
  }
}

const WASM = new URL('../../../dist/cocos/assets/wasm', import.meta.url);

export const assetManager = {
  loadBundle(name, finish) {
    const load = (file, type, finish) =>
      finish(null, Object.assign(new type(), { _nativeAsset: readFileSync(new URL(`${WASM}/${file}.bin`)) }));
    const { isBundle, bundleName } = JSON.parse(readFileSync(new URL(`${WASM}.meta`))).userData;
    setImmediate(() => (isBundle && name === bundleName ? finish(null, { load }) : finish(new Error('status 404'))));
  },
};

/** Registers a built-in component, with these first values and methods. */
function builtIn(name, members = () => ({}), Base = Component) {
  const type = class extends Base {
    constructor() {
      super();
      Object.assign(this, members(this));
    }
  };
  classes.set(`cc.${name}`, type);
  return type;
}

const doingNothing = (names) => Object.fromEntries(names.map((name) => [name, () => {}]));
builtIn('Graphics', () => doingNothing(['clear', 'moveTo', 'lineTo', 'circle', 'close', 'stroke', 'fill']));
builtIn('Label');
builtIn('RenderRoot2D');
builtIn('TiledMap');
builtIn('UIOpacity');
export const UITransform = builtIn('UITransform', () => ({ width: 100, height: 100, anchorX: 0.5, anchorY: 0.5 }));

const MeshRenderer = builtIn('MeshRenderer', () => ({ mesh: null }));
builtIn('SkinnedMeshRenderer', () => ({ skeleton: null }), MeshRenderer);

function createMesh({ positions, indices, primitiveMode = 7 }) {
  return {
    allowDataAccess: true,
    struct: { primitives: [{ primitiveMode }] },
    readAttribute: (_, name) => (name === 'a_position' ? Float32Array.from(positions) : null),
    readIndices: () => (indices ? Uint16Array.from(indices) : null),
  };
}
export const utils = { MeshUtils: { createMesh } };

const Collider2D = builtIn('Collider2D', () => ({ offset: new Vec2(), sensor: false }));
builtIn('BoxCollider2D', () => ({ size: { width: 1, height: 1 } }), Collider2D);
builtIn('CircleCollider2D', () => ({ radius: 1 }), Collider2D);
builtIn('PolygonCollider2D', () => ({ points: [] }), Collider2D);

/** Bodies touch nothing, and must have a parent that is neither turned nor scaled. */
function glide(node, { x, y, z = 0 }, time) {
  node.setPosition(node.position.x + x * time, node.position.y + y * time, node.position.z + z * time);
}

builtIn('RigidBody2D', (body) => ({
  type: 2,
  linearVelocity: new Vec2(),
  simulate: (dt) => glide(body.node, body.linearVelocity, 32 * dt),
}));

builtIn('RigidBody', (body, velocity = new Vec3()) => ({
  type: 1,
  getLinearVelocity: (out) => out.set(velocity),
  setLinearVelocity: (given) => velocity.set(given),
  simulate: (dt) => glide(body.node, velocity.set(velocity.x, velocity.y - 10 * dt, velocity.z), dt),
}));
