const known = new Map<string, string>();

/** A colour from the style sheet, so that the canvases and the page share one palette. */
export function colour(name: string): string {
  let value = known.get(name);
  if (value === undefined) {
    value = getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim();
    known.set(name, value);
  }
  return value;
}

/** The same colour as a word of ImageData. The style sheet must give it as #rrggbb. */
export function pixel(name: string, alpha = 255): number {
  const rgb = parseInt(colour(name).slice(1), 16);
  return new Uint32Array(Uint8Array.of(rgb >> 16, rgb >> 8, rgb, alpha).buffer)[0];
}
