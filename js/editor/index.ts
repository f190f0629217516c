// The brain editor, for the demo and for `miniwits edit`. It is no part of the documented API, and may change.
export { Editor, type EditorOptions } from './editor.js';
export { openPage } from './page.js';

// What works without a page, for the tests.
export { Brain } from './brain/brain.js';
export { clipOfText, textOfClip } from './brain/clipboard.js';
export { complete } from './brain/completion.js';
export { weigh } from './brain/curves.js';
export { locateFaults } from './brain/faults.js';
export { roleAt } from './brain/parts.js';
export { clipAt, move, place, remove } from './brain/placing.js';
export { rename } from './brain/renaming.js';
export { jsonOf, typedOf } from './brain/scalars.js';
export { Shape } from './brain/shape.js';
export { starterOf } from './brain/starters.js';
export { Edit } from './text/edit.js';
export { decodeFile, encodeFile, fileOf, textOf } from './text/encoding.js';
export { parse } from './text/items.js';
export { helpFor } from './words/glossary.js';
export { translate } from './words/problems.js';
