// Nodes, the life cycle of components, and the order of a frame.
import { Mat4, Vec3 } from './math.mjs';

export const classes = new Map();
const typeOf = (type) => (typeof type === 'string' ? classes.get(type) : type);

class Emitter {
  listeners = [];
  on(type, listener, self) {
    this.listeners.push({ type, listener, self });
  }
  off(type, listener, self) {
    this.listeners = this.listeners.filter(
      (other) => other.type !== type || other.listener !== listener || other.self !== self,
    );
  }
  emit(type, ...values) {
    for (const each of this.listeners) if (each.type === type) each.listener.apply(each.self, values);
  }
}

export const input = new Emitter();
const running = new Set();
const doomed = new Set();

export class Component {
  isValid = true;
  #enabled = true;
  #hasLoaded = false;
  #hasStarted = false;

  get enabled() {
    return this.#enabled;
  }
  set enabled(enabled) {
    this.#enabled = enabled;
    this.settle();
  }
  get enabledInHierarchy() {
    return this.#enabled && this.node.activeInHierarchy;
  }
  getComponent(type) {
    return this.node.getComponent(type);
  }
  load() {
    if (this.#hasLoaded || !this.node.activeInHierarchy) return;
    this.#hasLoaded = true;
    this.onLoad?.();
  }
  settle() {
    if (this.enabledInHierarchy === running.has(this)) return;
    if (running.delete(this)) return this.onDisable?.();
    running.add(this);
    this.onEnable?.();
  }
  begin() {
    if (!this.#hasStarted) this.start?.();
    this.#hasStarted = true;
  }
  finish() {
    if (this.#hasLoaded && this.isValid) this.onDestroy?.();
    Object.assign(this, { isValid: false, node: null });
  }
}

export class Node extends Emitter {
  position = new Vec3();
  scale = new Vec3(1, 1, 1);
  rotation = { x: 0, y: 0, z: 0, w: 1 };
  eulerAngles = new Vec3();
  children = [];
  components = [];
  isValid = true;
  layer = 1;
  #parent = null;
  #active = true;

  constructor(name = 'New Node') {
    super();
    this.name = name;
  }
  get parent() {
    return this.#parent;
  }
  set parent(parent) {
    this.#parent?.children.splice(this.getSiblingIndex(), 1);
    (this.#parent = parent)?.children.push(this);
    this.#settle();
  }
  get scene() {
    return this.#parent?.scene ?? this;
  }
  get active() {
    return this.#active;
  }
  set active(active) {
    this.#active = active;
    this.#settle();
  }
  get activeInHierarchy() {
    return this.#active && (this === director.scene || Boolean(this.#parent?.activeInHierarchy));
  }
  #below() {
    return [...this.components, ...this.children.flatMap((child) => child.#below())];
  }
  #settle() {
    for (const phase of ['load', 'settle']) for (const component of this.#below()) component[phase]();
  }

  getSiblingIndex() {
    return this.#parent.children.indexOf(this);
  }
  setSiblingIndex(index) {
    const siblings = this.#parent.children;
    siblings.splice(this.getSiblingIndex(), 1);
    siblings.splice(index === -1 ? siblings.length : index, 0, this);
  }
  setPosition(...position) {
    if (this.position.equals(new Vec3().set(...position))) return;
    this.position.set(...position);
    this.emit('transform-changed');
  }
  /** Right only under parents that are not turned. */
  get worldScale() {
    const { x, y, z } = this.parent?.worldScale ?? new Vec3(1, 1, 1);
    return new Vec3(x * this.scale.x, y * this.scale.y, z * this.scale.z);
  }

  setScale(...scale) {
    this.scale.set(...scale);
    this.emit('transform-changed');
  }
  /** About one axis only. */
  setRotationFromEuler(x, y, z) {
    const sine = (degrees) => Math.sin((degrees * Math.PI) / 360);
    this.rotation = { x: sine(x), y: sine(y), z: sine(z), w: Math.cos(((x + y + z) * Math.PI) / 360) };
    this.eulerAngles.set(x, y, z);
    this.emit('transform-changed');
  }
  get worldMatrix() {
    const local = Mat4.fromRTS(new Mat4(), this.rotation, this.position, this.scale);
    return this.#parent ? Mat4.multiply(local, this.#parent.worldMatrix, local) : local;
  }
  get worldPosition() {
    return Vec3.transformMat4(new Vec3(), new Vec3(), this.worldMatrix);
  }

  getComponents(type) {
    return this.components.filter((component) => typeOf(type) && component instanceof typeOf(type));
  }
  getComponent(type) {
    return this.getComponents(type)[0] ?? null;
  }
  addComponent(type) {
    const { required } = typeOf(type);
    if (required && !this.getComponent(required)) this.addComponent(required);
    const component = Object.assign(new (typeOf(type))(), { node: this });
    this.components.push(component);
    component.load();
    component.settle();
    return component;
  }

  /** It stops at once, and is gone at the end of the frame. */
  destroy() {
    this.active = false;
    doomed.add(this);
  }
  finish() {
    for (const child of [...this.children]) child.finish();
    for (const component of this.components.splice(0)) component.finish();
    this.parent = null;
    this.isValid = false;
  }
}

export class Scene extends Node {}

function finishDoomed() {
  for (const node of doomed) if (doomed.delete(node)) node.finish();
}

function runPhase(phase, dt) {
  const order = (component) => component.constructor.executionOrder ?? 0;
  for (const component of [...running].sort((a, b) => order(a) - order(b)))
    if (running.has(component)) component[phase]?.(dt);
}

export const Director = { EVENT_BEFORE_DRAW: 'director_before_draw' };

export const director = Object.assign(new Emitter(), {
  scene: null,
  isPaused: false,
  persistent: new Set(),
  pause: () => void (director.isPaused = true),
  resume: () => void (director.isPaused = false),
  addPersistRootNode: (node) => void director.persistent.add(node),
  removePersistRootNode: (node) => void director.persistent.delete(node),

  runSceneImmediate(scene) {
    for (const node of director.persistent) node.parent = scene;
    director.scene?.destroy();
    finishDoomed();
    director.scene = scene;
    scene.active = true;
  },

  tick(dt) {
    if (director.isPaused) return;
    for (const phase of ['begin', 'update', 'lateUpdate']) runPhase(phase, dt);
    finishDoomed();
    runPhase('simulate', dt);
    director.emit(Director.EVENT_BEFORE_DRAW);
    runPhase('render');
  },
});
