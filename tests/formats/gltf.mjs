// Writes glTF and GLB by hand, so that the reader is not judged by its own library.

const COMPONENT_TYPES = { Int8Array: 5120, Uint8Array: 5121, Int16Array: 5122, Uint16Array: 5123, Uint32Array: 5125 };
const SIZES = { SCALAR: 1, VEC3: 3, VEC4: 4 };
const padded = (bytes, filler = 0) => Buffer.concat([bytes, Buffer.alloc(-bytes.length & 3, filler)]);

/** `json` may be changed at will. The other members add to it, and return the number of what they have added. */
export function createGltf() {
  const json = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [] }],
    nodes: [],
    meshes: [],
    accessors: [],
    bufferViews: [],
  };
  const chunks = [];
  const bytes = () => Buffer.concat(chunks);
  function view(array, fields) {
    json.bufferViews.push({ buffer: 0, byteOffset: bytes().length, byteLength: array.byteLength, ...fields });
    return chunks.push(padded(Buffer.from(array.buffer))) - 1;
  }
  function accessor(array, type, fields) {
    const componentType = COMPONENT_TYPES[array.constructor.name] ?? 5126;
    return (
      json.accessors.push({
        bufferView: view(array),
        componentType,
        type,
        count: array.length / SIZES[type],
        ...fields,
      }) - 1
    );
  }
  const primitive = ({ positions, indices }, fields) => ({
    attributes: { POSITION: accessor(Float32Array.from(positions), 'VEC3') },
    indices: indices && accessor(Uint32Array.from(indices), 'SCALAR'),
    ...fields,
  });
  const mesh = (...primitives) => json.meshes.push({ primitives }) - 1;
  const node = (fields) => json.nodes.push(fields) - 1;
  const root = (fields) => json.scenes[0].nodes.push(node(fields));
  return { json, bytes, view, accessor, primitive, mesh, node, root };
}

/** One node with these triangles and fields. */
export function gltfOf(triangles, fields) {
  const file = createGltf();
  file.root({ mesh: file.mesh(file.primitive(triangles)), ...fields });
  return file;
}

export function toGltf({ json, bytes }, uri = `data:application/octet-stream;base64,${bytes().toString('base64')}`) {
  return JSON.stringify({ buffers: [{ uri, byteLength: bytes().length }], ...json });
}

export function toGlb({ json, bytes }) {
  const text = padded(Buffer.from(JSON.stringify({ buffers: [{ byteLength: bytes().length }], ...json })), 32);
  const words = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const chunks = Buffer.concat([words(text.length, 0x4e4f534a), text, words(bytes().length, 0x004e4942), bytes()]);
  return Buffer.concat([words(0x46546c67, 2, 12 + chunks.length), chunks]);
}

/** It faces up, and runs from the origin to x = 1 and z = 1. */
export const SQUARE = { positions: [0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 0, 0], indices: [0, 1, 2, 0, 2, 3] };

/** Under the node "Level", a node for each way in which glTF can store SQUARE or copies of it. */
export function createShowcase() {
  const file = createGltf();
  const { accessor, view, primitive, mesh, node, json } = file;
  const plain = primitive(SQUARE);
  const square = mesh(plain);
  const withPositions = (POSITION) => mesh({ ...plain, attributes: { POSITION } });
  const interleaved = accessor(Float32Array.of(9, 0, 0, 0, 9, 0, 0, 1, 9, 1, 0, 1, 9, 1, 0, 0), 'VEC3', {
    count: 4,
    byteOffset: 4,
  });
  json.bufferViews.at(-1).byteStride = 16;
  const sparse = {
    count: 1,
    indices: { bufferView: view(Uint8Array.of(2)), componentType: 5121 },
    values: { bufferView: view(Float32Array.of(1, 0, 1)) },
  };
  const copies = {
    TRANSLATION: accessor(Float32Array.of(0, 0, 0, 5, 0, 0), 'VEC3'),
    ROTATION: accessor(Int8Array.of(0, 0, 0, 127, 0, 127, 0, 0), 'VEC4', { normalized: true }),
    SCALE: accessor(Float32Array.of(1, 1, 1, -2, 1, 1), 'VEC3'),
  };
  const nodes = {
    Plain: { mesh: square },
    Strip: { mesh: mesh(primitive({ ...SQUARE, indices: [0, 1, 3, 2] }, { mode: 5 })) },
    Fan: { mesh: mesh(primitive({ positions: SQUARE.positions }, { mode: 6 }), { ...plain, mode: 1 }) },
    Halves: {
      mesh: mesh(
        ...[0, 3].map((at) => ({
          ...plain,
          indices: accessor(Uint8Array.from(SQUARE.indices.slice(at, at + 3)), 'SCALAR'),
        })),
      ),
    },
    Interleaved: { mesh: withPositions(interleaved) },
    Sparse: { mesh: withPositions(accessor(Float32Array.from(SQUARE.positions.with(6, 7)), 'VEC3', { sparse })) },
    Quantized: {
      mesh: withPositions(
        accessor(
          Uint16Array.from(SQUARE.positions, (value) => 65535 * value),
          'VEC3',
          { normalized: true },
        ),
      ),
    },
    Mirrored: { mesh: square, matrix: [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 1, 0, 0, 1] },
    Instanced: {
      mesh: square,
      translation: [0, 3, 0],
      extensions: { EXT_mesh_gpu_instancing: { attributes: copies } },
    },
  };
  file.root({ name: 'Level', children: Object.entries(nodes).map(([name, fields]) => node({ name, ...fields })) });
  json.extensionsRequired = ['KHR_mesh_quantization', 'EXT_mesh_gpu_instancing', 'KHR_texture_basisu'];
  json.images = [{ uri: 'absent.ktx2' }];
  return file;
}
