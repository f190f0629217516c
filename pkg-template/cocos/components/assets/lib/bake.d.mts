export * from '../../types/bake/index.js';
