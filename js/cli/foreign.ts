// Knows the kinds of file that people try and no command reads, so that a refusal can say what to do.

interface Foreign {
  /** Matches the start of the content, as Latin-1. */
  start?: RegExp;
  name?: RegExp;
  kind: string;
  advice: string;
}

const AS_MODEL = 'export it as glTF, GLB or OBJ';
const AS_TREE = "of behaviour trees, only behavior3's JSON is read";

const KINDS: Foreign[] = [
  { start: /^Kaydara FBX|^; FBX/, name: /\.fbx$/i, kind: 'an FBX model', advice: AS_MODEL },
  { start: /^BLENDER/, name: /\.blend$/i, kind: 'a Blender project', advice: AS_MODEL },
  { start: /<COLLADA\b/, kind: 'a COLLADA model', advice: AS_MODEL },
  { name: /\.(stl|ply|3ds|max|usd[acz]?|lm|lh|ls)$/i, kind: 'a model in a format that is not read', advice: AS_MODEL },
  { start: /^%YAML[^]*tag:unity3d/, kind: 'a Unity asset', advice: `${AS_MODEL}, if it is a level or a navmesh` },
  { start: /^\s*\[\s*\{\s*"__type__"/, kind: 'a Cocos Creator scene or prefab', advice: 'bake it with MiniwitsMap' },
  { start: /^(TESM|TEST|VAND)[^\t-~]/, kind: 'a Detour navmesh', advice: 'export its triangles as OBJ or glTF' },
  { start: /^MWNM/, kind: 'a baked navmesh already', advice: 'readNavMesh reads it' },
  { start: /<BehaviorTree\b/, kind: 'a BehaviorTree.CPP tree', advice: AS_TREE },
  { start: /<behavior\b[^>]*agenttype/i, kind: 'a behaviac tree', advice: AS_TREE },
  { name: /\.(xlsx?|ods|numbers)$/i, kind: 'a spreadsheet', advice: 'save the sheet as CSV' },
  {
    start: /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF[^]{4}WEBP)/,
    kind: 'a picture',
    advice: 'draw the map in Tiled or LDtk',
  },
  // eslint-disable-next-line no-control-regex
  { start: /^(PK\x03\x04|\x1f\x8b|Rar!|7z\xbc)/, kind: 'an archive', advice: 'unpack it first' },
  { start: /^version https:\/\/git-lfs/, kind: 'a Git LFS pointer', advice: 'run git lfs pull' },
];

/** What the file is and what to do about it, if it is of a kind that is not read. */
export function describeForeign(path: string, bytes: Buffer): string | undefined {
  const start = bytes.toString('latin1', 0, 2048);
  const found = KINDS.find((kind) => kind.start?.test(start) || kind.name?.test(path));
  return found && `it is ${found.kind}; ${found.advice}`;
}
