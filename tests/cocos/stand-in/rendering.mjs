// Sprite frames, cameras, and the 2D renderer as far as a crowd uses it. A frame's draw calls are left in `drawn`.
import { Mat4, Vec2, Vec3 } from './math.mjs';
import { Component } from './scene.mjs';

export class Asset {}
export class Material {}
export const InstanceMaterialType = {};
export const renderer = { scene: { CameraProjection: { ORTHO: 0, PERSPECTIVE: 1 } } };

export class Rect {
  constructor(x, y, width, height) {
    Object.assign(this, { x, y, width, height });
  }
}

export class Texture2D {
  static PixelFormat = { RGBA8888: 35, RGBA_ETC1: 1026 };
  reset({ width, height }) {
    Object.assign(this, { width, height });
  }
  getPixelFormat = () => Texture2D.PixelFormat.RGBA8888;
}

export class SpriteFrame {
  original = null;
  reset({ texture, rect, offset = new Vec2(), originalSize = rect }) {
    const [left, right] = [rect.x / texture.width, (rect.x + rect.width) / texture.width];
    const [top, bottom] = [rect.y / texture.height, (rect.y + rect.height) / texture.height];
    const uv = [left, bottom, right, bottom, left, top, right, top];
    Object.assign(this, { texture, rect, offset, originalSize, uv });
  }
}

export class MeshRenderData {
  static add = () => new MeshRenderData();
  static remove = (mesh) => void (mesh.vData = null);
  vData = new Float32Array(0);
  iData = new Uint16Array(0);
  resize(vertexCount, indexCount) {
    if (9 * vertexCount > this.vData.length || indexCount > this.iData.length) throw new Error('Assertion failed');
    Object.assign(this, { vertexCount, indexCount });
  }
  initRenderDrawInfo() {}
  setRenderDrawInfoAttributes() {}
}

export const drawn = [];

export class UIRenderer extends Component {
  customMaterial = null;
  getRenderMaterial() {
    return this.customMaterial;
  }
  render() {
    this._render({ commitComp: (_, mesh) => drawn.push(mesh) });
  }
  onDestroy() {}
}

/** An orthographic camera that shows this much around (x, y). */
export function createCamera(x, y, width, height) {
  const still = { x: 0, y: 0, z: 0, w: 1 };
  const matViewProjInv = Mat4.fromRTS(new Mat4(), still, new Vec3(x, y, 0), new Vec3(width / 2, height / 2, 1000));
  return { visibility: -1, projectionType: 0, matViewProjInv, update() {} };
}
