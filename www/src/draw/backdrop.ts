import { CELL, type Level } from '../level/level.js';
import type { Camera } from './camera.js';
import { colour, pixel } from './palette.js';
import { contextOf, type Surface } from './surface.js';

/** A level as a picture with a pixel for each cell, so that any size of level is one call to draw. */
export class Backdrop {
  private readonly picture = document.createElement('canvas');

  constructor({ width, height, walls }: Level) {
    const image = new ImageData(width, height);
    const pixels = new Uint32Array(image.data.buffer);
    const [wall, shadow, ...tiles] = ['wall', 'wall-side', 'floor', 'floor-tile'].map((name) => pixel(name));
    for (let cell = 0; cell < walls.length; cell++) {
      // A darker face where a thick wall meets the floor below gives it height.
      if (walls[cell]) pixels[cell] = walls[cell + width] === 0 && walls[cell - width] ? shadow : wall;
      else pixels[cell] = tiles[((cell % width) + Math.floor(cell / width)) & 1];
    }
    contextOf(Object.assign(this.picture, { width, height })).putImageData(image, 0, 0);
  }

  draw({ context, width, height }: Surface, { left, top, scale }: Camera): void {
    const { picture } = this;
    const cell = CELL * scale;
    context.fillStyle = colour('page');
    context.fillRect(0, 0, width, height);
    // Cells of a few pixels would come out in uneven sizes.
    context.imageSmoothingEnabled = cell < 3;
    context.drawImage(picture, left, top, picture.width * cell, picture.height * cell);
  }
}
