// The canvas, in units of which every phone is WIDTH across, and the camera.
'use strict';

/** @import { Point } from '../../libs/miniwits/index.js' */

const WIDTH = 440;

const COLORS = {
  night: '#0e1220',
  floor: '#1a2138',
  floorTile: '#1e2640',
  wallTop: '#46557f',
  wallFront: '#2c3759',
  shadow: 'rgba(6, 8, 16, 0.4)',
  veil: 'rgba(8, 10, 20, 0.45)',
  panel: 'rgba(14, 18, 32, 0.88)',
  card: '#222b4a',
  hero: '#5cd6ff',
  guard: '#ffb454',
  alarm: '#ff5d6c',
  bug: '#9be564',
  gem: '#ffd95a',
  text: '#f2f5ff',
  quiet: '#9aa7cc',
};

class Screen {
  constructor() {
    const { windowWidth, windowHeight, pixelRatio, safeArea } = wx.getWindowInfo();
    const canvas = wx.createCanvas();
    // A third pixel to the point costs much, and shows little.
    const sharpness = Math.min(pixelRatio, 2);
    canvas.width = Math.round(windowWidth * sharpness);
    canvas.height = Math.round(windowHeight * sharpness);
    this.pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext('2d'));
    this.pen.scale(canvas.width / WIDTH, canvas.width / WIDTH);

    this.unitsPerPoint = WIDTH / windowWidth;
    this.width = WIDTH;
    this.height = windowHeight * this.unitsPerPoint;
    /** Clear of the notch and of the home bar. Some phones report no safe area. */
    this.top = (safeArea ? safeArea.top : 0) * this.unitsPerPoint + 12;
    this.bottom = (safeArea ? safeArea.bottom : windowHeight) * this.unitsPerPoint - 12;
    /** The place in the level that is at the top left corner. */
    this.camera = { x: 0, y: 0 };
  }

  /** @param {WechatMinigame.Touch} touch */
  pointOf({ clientX, clientY }) {
    return { x: clientX * this.unitsPerPoint, y: clientY * this.unitsPerPoint };
  }

  /** @param {Point} point */
  toLevel({ x, y }) {
    return { x: x + this.camera.x, y: y + this.camera.y };
  }

  /** Fills, in one call, all that `trace` adds to the path. @param {string} color @param {() => void} trace */
  fill(color, trace) {
    this.pen.beginPath();
    trace();
    this.pen.fillStyle = color;
    this.pen.fill();
  }

  /** @param {number} x @param {number} y @param {number} radius */
  circle(x, y, radius) {
    this.pen.moveTo(x + radius, y);
    this.pen.arc(x, y, radius, 0, 2 * Math.PI);
  }

  /** @param {number} x @param {number} y @param {number} width @param {number} height @param {number} corner */
  roundBox(x, y, width, height, corner) {
    const radius = Math.min(corner, width / 2, height / 2);
    this.pen.moveTo(x + radius, y);
    this.pen.arcTo(x + width, y, x + width, y + height, radius);
    this.pen.arcTo(x + width, y + height, x, y + height, radius);
    this.pen.arcTo(x, y + height, x, y, radius);
    this.pen.arcTo(x, y, x + width, y, radius);
  }

  /** @param {number} x @param {number} y @param {number} size */
  gem(x, y, size) {
    const corners = [-1, -0.3, -0.55, -0.85, 0.55, -0.85, 1, -0.3, 0, 1];
    this.fill(COLORS.gem, () => {
      for (let at = 0; at < corners.length; at += 2)
        this.pen.lineTo(x + size * corners[at], y + size * corners[at + 1]);
    });
    this.fill('#fff6cf', () => {
      for (const [right, down] of [
        [-0.4, -0.3],
        [0, -0.85],
        [0.4, -0.3],
        [0, 1],
      ])
        this.pen.lineTo(x + size * right, y + size * down);
    });
  }

  /**
   * @param {string} text @param {number} x @param {number} y
   * @param {{ size?: number, color?: string, align?: CanvasTextAlign }} style
   */
  text(text, x, y, { size = 16, color = COLORS.text, align = 'center' } = {}) {
    this.pen.font = `${size >= 18 ? 'bold ' : ''}${size}px sans-serif`;
    this.pen.textAlign = align;
    this.pen.textBaseline = 'middle';
    this.pen.fillStyle = color;
    this.pen.fillText(text, x, y);
  }
}

module.exports = { COLORS, Screen };
