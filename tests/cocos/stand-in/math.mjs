// The engine's value types, as far as the components use them.
const isNear = (a, b) => Math.abs(a - b) <= 1e-6 * Math.max(1, Math.abs(a), Math.abs(b));

export class Vec2 {
  constructor(x = 0, y = 0) {
    this.set(x, y);
  }
  set(x, y) {
    return Object.assign(this, { x, y });
  }
}

export class Vec3 {
  constructor(x = 0, y = 0, z = 0) {
    this.set(x, y, z);
  }
  set(x, y, z = 0) {
    return typeof x === 'object' ? this.set(x.x, x.y, x.z) : Object.assign(this, { x, y, z });
  }
  length() {
    return Math.hypot(this.x, this.y, this.z);
  }
  normalize() {
    const length = this.length() || 1;
    return this.set(this.x / length, this.y / length, this.z / length);
  }
  equals(other) {
    return ['x', 'y', 'z'].every((axis) => isNear(this[axis], other[axis]));
  }
  static transformMat4 = (out, { x, y, z }, m) =>
    out.set(...rowsOf(m).map(([a, b, c, d]) => a * x + b * y + c * z + d));
}

/** Column by column, as the engine names them. */
const CELLS = Array.from({ length: 16 }, (_, at) => `m${String(at).padStart(2, '0')}`);
const FOUR = [0, 1, 2, 3];
const rowsOf = (m) => FOUR.map((row) => FOUR.map((column) => m[CELLS[4 * column + row]]));

function fill(out, cell) {
  CELLS.forEach((name, at) => (out[name] = cell(at % 4, at >> 2)));
  return out;
}

export class Mat4 {
  constructor() {
    Mat4.identity(this);
  }
  set(...cells) {
    return fill(this, (row, column) => cells[4 * column + row]);
  }
  static identity = (out) => fill(out, (row, column) => +(row === column));
  static copy = (out, m) => Object.assign(out, m);
  static equals = (a, b) => CELLS.every((at) => isNear(a[at], b[at]));

  static multiply(out, a, b) {
    const [left, right] = [rowsOf(a), rowsOf(b)];
    return fill(out, (row, column) => FOUR.reduce((sum, at) => sum + left[row][at] * right[at][column], 0));
  }

  static fromRTS(out, { x, y, z, w }, position, scale) {
    const rows = [
      [1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), position.x],
      [2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), position.y],
      [2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), position.z],
      [0, 0, 0, 1],
    ];
    return fill(out, (row, column) => rows[row][column] * [scale.x, scale.y, scale.z, 1][column]);
  }

  /** By cofactors. A matrix that has no inverse gives zeros. */
  /** Of its turn and scale, which is the whole matrix's if it has no perspective. */
  static determinant = (m) =>
    m.m00 * (m.m05 * m.m10 - m.m06 * m.m09) -
    m.m01 * (m.m04 * m.m10 - m.m06 * m.m08) +
    m.m02 * (m.m04 * m.m09 - m.m05 * m.m08);

  static invert(out, m) {
    const rows = rowsOf(m);
    const without = (list, at) => list.filter((_, other) => other !== at);
    const cofactor = (of, row, column) =>
      (-1) ** (row + column) * determinant(without(of, row).map((cells) => without(cells, column)));
    const determinant = (of) =>
      of.length === 0 ? 1 : of[0].reduce((sum, cell, at) => sum + cell * cofactor(of, 0, at), 0);
    const whole = determinant(rows);
    return fill(out, (row, column) => (whole === 0 ? 0 : cofactor(rows, column, row) / whole));
  }
}

export class Color {
  static WHITE = new Color(255, 255, 255, 255);
  constructor(r, g, b, a) {
    Object.assign(this, { r, g, b, a });
  }
  fromHEX() {
    return this;
  }
}
