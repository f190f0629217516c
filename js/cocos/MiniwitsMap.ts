import { _decorator, BufferAsset, Component, Enum } from 'cc';
import type { MapId } from '../api.js';
import type { Baker, Island } from '../bake/api.js';
import { MiniwitsPlane, MiniwitsSource } from './choices.js';
import type { Library } from './library.js';
import { report, waitingMaps } from './members.js';
import type * as BakePart from './parts/bake.js';
import type * as MapsPart from './parts/maps.js';
import type { Roster } from './parts/scene/roster.js';

const { ccclass, disallowMultiple, menu, property } = _decorator;

/** The wait after the baker's download has failed. */
const RETRY_MS = 4000;

/** Shows a property in the inspector only for these sources. */
const onlyFor = (sources: MiniwitsSource[]) =>
  function (this: MiniwitsMap): boolean {
    return sources.includes(this.source);
  };

/** The walls that agents keep out of, read once from this node as it then lies in the world. */
@ccclass('MiniwitsMap')
@menu('Miniwits/Map')
@disallowMultiple
export class MiniwitsMap extends Component {
  @property({
    type: Enum(MiniwitsSource),
    tooltip:
      "A layer of this node's TiledMap, the 2D colliders or 3D meshes under this node, or a baked navmesh. " +
      '墙壁来源：本节点 TiledMap 的图层或对象层、本节点下的 2D 碰撞体或 3D 模型，或烘焙好的导航网格。',
  })
  source = MiniwitsSource.TileLayer;

  @property({
    visible: onlyFor([MiniwitsSource.TileLayer, MiniwitsSource.TiledObjects]),
    tooltip: 'Its name in Tiled. Each of its tiles or shapes is a wall. Tiled 中的图层名，其中的图块或形状都算墙。',
  })
  layer = 'walls';

  @property({
    min: 0.001,
    visible: onlyFor([MiniwitsSource.TiledObjects, MiniwitsSource.Colliders]),
    tooltip: 'A cell that a shape reaches into is a wall. 格子边长；形状占到的格子都算墙。',
  })
  cellSize = 16;

  @property({
    type: BufferAsset,
    visible: onlyFor([MiniwitsSource.BakedFile]),
    tooltip: 'A file from "miniwits bake", named .bin. 由 miniwits bake 生成的文件，扩展名须为 .bin。',
  })
  file: BufferAsset | null = null;

  @property({
    min: 0.001,
    visible: onlyFor([MiniwitsSource.Meshes]),
    tooltip: 'The floor is shrunk by this. 角色半径，地面会按它向内收缩。',
  })
  bodyRadius = 0.4;

  @property({
    min: 0.001,
    visible: onlyFor([MiniwitsSource.Meshes]),
    tooltip: 'The headroom that a body needs. 角色身高。',
  })
  bodyHeight = 1.8;

  @property({
    range: [0, 85],
    visible: onlyFor([MiniwitsSource.Meshes]),
    tooltip: 'The steepest floor, in degrees. 可行走的最大坡度（度）。',
  })
  maxSlope = 45;

  @property({
    min: 0,
    visible: onlyFor([MiniwitsSource.Meshes]),
    tooltip: 'The highest step. 可跨上的最大台阶高度。',
  })
  maxStep = 0.45;

  @property({
    min: 0,
    visible: onlyFor([MiniwitsSource.Meshes]),
    tooltip: 'Adds links onto ledges up to this high. 为不超过此高度的台沿生成跳跃连接。',
  })
  jumpHeight = 0;

  @property({
    min: 0,
    visible: onlyFor([MiniwitsSource.Meshes]),
    tooltip: 'Adds links across gaps up to this wide. 为不超过此宽度的缺口生成跳跃连接。',
  })
  jumpReach = 0;

  @property({
    min: 0,
    visible: onlyFor([MiniwitsSource.Meshes]),
    tooltip: 'Adds links down ledges up to this high. 为不超过此高度的台沿生成跳下连接。',
  })
  dropHeight = 0;

  /** Its handle in the world, or 0 while it is in none. `rebuild` changes it. */
  id: MapId = 0;
  /** The parts of a map baked from meshes that no walk leads between, the largest first. */
  islands: Island[] = [];
  /** @internal */
  roster: Roster | null = null;
  /** @internal Whether steered nodes follow the floor up and down. */
  hasHeights = false;
  /** Kept only until the bake, since it holds that bake's memory. */
  private loadedBaker: Baker | 'loading' | null = null;
  private retryTime = 0;

  /** Reads the source again at the end of this frame. Agents keep their orders. */
  rebuild(): void {
    if (this.enabledInHierarchy) waitingMaps.add(this);
  }

  /** @internal Whether it can join yet. If it needs the baker, this starts to load that. */
  prepare(library: Library): boolean {
    if (this.source !== MiniwitsSource.Meshes) return true;
    if (this.loadedBaker !== null) return this.loadedBaker !== 'loading';
    if (Date.now() < this.retryTime) return false;
    this.loadedBaker = 'loading';
    new Promise<Baker>((resolve) => resolve(library.part<typeof BakePart>('bake').loadBaker(library))).then(
      (baker) => (this.loadedBaker = baker),
      (problem) => {
        this.loadedBaker = null;
        if (waitingMaps.has(this) && this.retryTime === 0) report(this, problem);
        if (problem?.code === 'load-failed') this.retryTime = Date.now() + RETRY_MS;
        else waitingMaps.delete(this);
      },
    );
    return false;
  }

  /** @internal */
  join(roster: Roster): void {
    const baker = this.loadedBaker as Baker;
    this.loadedBaker = null;
    const layout = roster.library.part<typeof MapsPart>('maps').readMap(this, roster.space, baker);
    const id = 'polygons' in layout ? roster.world.createNavMesh(layout) : roster.world.createGrid(layout);
    if (this.roster === roster) roster.replaceMap(this.id, id);
    else {
      this.leave();
      roster.maps.push(this);
    }
    this.id = id;
    this.roster = roster;
    this.hasHeights = 'polygons' in layout && layout.heights !== undefined && roster.space.plane === MiniwitsPlane.XZ;
  }

  /** @internal */
  leave(): void {
    this.roster?.maps.splice(this.roster.maps.indexOf(this), 1);
    this.roster?.replaceMap(this.id, 0);
    this.id = 0;
    this.roster = null;
  }

  protected override onEnable(): void {
    waitingMaps.add(this);
  }

  protected override onDisable(): void {
    waitingMaps.delete(this);
    this.leave();
  }
}
