// One draw call of quads. Like the engine's particles it has buffers of its own, so no engine macro limits their size.
import { InstanceMaterialType, MeshRenderData, Node, Texture2D, UIRenderer, UITransform } from 'cc';
import type { SpriteFrame, UI } from 'cc';
import type { Picture } from './clips.js';

/** Indexes have sixteen bits, and WebGL 2 keeps the last for itself. */
export const MOST_QUADS = 16383;
/** The floats of a vertex are x, y, z, u, v, and red, green, blue and alpha. */
export const VERTEX = 9;
export const QUAD = 4 * VERTEX;
const CORNERS = [0, 1, 2, 1, 3, 2];
const ALREADY_FILLED = { fillBuffers: (): void => undefined };

const { RGBA_ETC1, RGB_A_PVRTC_2BPPV1, RGB_A_PVRTC_4BPPV1 } = Texture2D.PixelFormat;
/** These keep their alpha in the lower half of the texture. */
const SPLIT_FORMATS: number[] = [RGBA_ETC1, RGB_A_PVRTC_2BPPV1, RGB_A_PVRTC_4BPPV1];

export class Batch extends UIRenderer {
  readonly mesh = MeshRenderData.add();
  /** What each quad shows, so that only changes are written. */
  pictures: (Picture | null)[] = [];
  colors: number[] = [];

  static under(parent: Node, atlas: SpriteFrame): Batch {
    const node = new Node('Miniwits batch');
    node.addComponent(UITransform);
    const batch = node.addComponent(Batch);
    batch.mesh.frame = atlas;
    // The native renderer reads the mesh through this.
    batch.mesh.initRenderDrawInfo(batch);
    if (SPLIT_FORMATS.includes(atlas.texture.getPixelFormat()))
      batch._instanceMaterialType = InstanceMaterialType.USE_ALPHA_SEPARATED;
    node.parent = parent;
    return batch;
  }

  /** Makes it draw this many quads, and returns their vertices. */
  resize(quads: number): Float32Array {
    const { mesh } = this;
    if (quads > this.pictures.length) this.allocate(Math.min(2 * quads, MOST_QUADS));
    mesh.resize(4 * quads, CORNERS.length * quads);
    mesh.material = this.getRenderMaterial(0);
    mesh.setRenderDrawInfoAttributes();
    return mesh.vData;
  }

  private allocate(quads: number): void {
    this.mesh.vData = new Float32Array(QUAD * quads);
    this.mesh.iData = new Uint16Array(CORNERS.length * quads).map((_, at) => 4 * Math.floor(at / 6) + CORNERS[at % 6]);
    this.pictures = new Array(quads).fill(null);
    this.colors = new Array(quads).fill(Infinity);
  }

  /** Has every quad written afresh. */
  invalidate(): void {
    this.colors.fill(Infinity);
  }

  protected override _render(batcher: UI): void {
    if (this.mesh.indexCount > 0) batcher.commitComp(this, this.mesh, this.mesh.frame, ALREADY_FILLED, null);
  }

  override onDestroy(): void {
    super.onDestroy();
    MeshRenderData.remove(this.mesh);
  }
}
