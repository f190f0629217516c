export * from '../../types/base/errors.js';
