import { t } from '../../page/language.js';

export const WORDS = {
  about: t(
    'Four methods search for the same trip, slowed down to a few nodes a frame. The less a method lights up, the less work it did.',
    '四种方法搜索同一段路，放慢到每帧只处理几个节点。点亮的格子越少，计算量就越小。',
  ),
  hint: t('Draw or erase walls, and drag either end.', '拖动可画墙或擦除，起点和终点也能拖动。'),
  all: t('All', '全部'),
  frames: t('Frames', '帧数'),
  length: t('Length', '长度'),
  noWay: t('No way through', '无路可走'),
  unfit: t('This method does not suit this map', '此方法不适用于这张地图'),
  race: t('Frames to find the path', '找到路径所用帧数'),
  pace: t('Nodes a frame', '每帧节点数'),
  tooLarge: t('This search is too large to draw in full.', '搜索范围太大，只画出了开头一部分。'),
  map: t('Map', '地图'),
  caves: t('Generated caves', '随机洞穴'),
  newCaves: t('New caves', '换个洞穴'),
  open: t('Open a map', '打开地图'),
  reopen: t('Back to your file', '回到你的文件'),
  layer: t('Walls', '墙壁图层'),
  invert: t('Swap walls and floor', '墙与地面互换'),
  dropHint: t(
    'Or drop one on the page: Moving AI, Tiled or LDtk (with any files that it needs), an array as JSON, CSV or text, or a 3D level as glTF, GLB or OBJ.',
    '也可以把文件拖到页面上：Moving AI、Tiled、LDtk（连同它引用的文件），JSON、CSV、文本格式的数组，或 glTF、GLB、OBJ 格式的 3D 关卡。',
  ),
  navMesh: t('Navmesh', '导航网格'),
  polygons: t('Polygons', '多边形'),
  links: t('Links', '连接'),
  cutOff: t('Cut off', '到不了的区域'),
  isNavMesh: t('The file is a navmesh already', '文件本身就是导航网格'),
  radius: t('Body radius', '角色半径'),
  height: t('Body height', '角色身高'),
  jumpHeight: t('Jump height', '跳跃高度'),
  jumpReach: t('Jump reach', '跳跃距离'),
  cut: t('Show floors up to', '显示到的高度'),
  noLayers: t('It has no layers.', '它没有任何图层。'),
  faulty: t('{message}', '文件有误：{message}'),
};

export const METHOD_LOOKS = {
  astar: {
    label: 'A*',
    tint: 'sky',
    note: t(
      'A* spreads towards the goal, and fills each dead end on the way.',
      'A* 朝终点扩散，沿途的死胡同都要填满。',
    ),
  },
  landmarks: {
    label: t('Landmarks', '地标'),
    tint: 'violet',
    note: t('The same A*, guided by distances worked out beforehand.', '同样是 A*，但有预先算好的距离引导。'),
  },
  hierarchical: {
    label: t('Clusters', '分层'),
    tint: 'amber',
    note: t(
      'Hierarchical search picks blocks of 16 × 16 cells, and then searches only those. It pays off on large maps.',
      '分层搜索先挑出 16 × 16 的区块，再只搜索这些区块。地图越大越划算。',
    ),
  },
  jps: {
    label: t('JPS', '跳点'),
    tint: 'mint',
    note: t('Jump point search leaps from corner to corner.', '跳点搜索（JPS）从一个拐角直接跳到下一个。'),
  },
} as const;
