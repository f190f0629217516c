// Plays back what the engine's TiledMap gave for a map of tests/fixtures/cocos-tiled-maps.json.
import { Node } from './cc.mjs';

const getters = (values) => Object.fromEntries(Object.entries(values).map(([name, value]) => [name, () => value]));

function place(node, { x = 0, y = 0, ...size }) {
  node.setPosition(x, y, 0);
  Object.assign(node.addComponent('cc.UITransform'), size);
  return node;
}

export function addTiledMap(node, { tmx, engine: { area, map, info, layers, groups } }) {
  const child = ({ area, fields, calls }) => ({
    node: place(Object.assign(new Node(), { parent: node }), area),
    ...fields,
    ...getters(calls),
  });
  const [getLayers, getObjectGroups] = [layers.map(child), groups.map(child)];
  Object.assign(node.addComponent('cc.UITransform'), area);
  Object.assign(node.addComponent('cc.TiledMap'), getters({ ...map, getLayers, getObjectGroups }), {
    tmxAsset: tmx,
    _mapInfo: getters(info),
    getLayer: (name) => getLayers.find((layer) => layer.getLayerName() === name) ?? null,
    getObjectGroup: (name) => getObjectGroups.find((group) => group.getGroupName() === name) ?? null,
  });
}
