// Creator's tsconfig names no lib, which leaves it at ES2015.
/// <reference lib="es2017" />
export * from '../../types/api.js';
