// What keeps a world and its nodes in step.
export { Roster } from './scene/roster.js';
export { Space } from './scene/space.js';
