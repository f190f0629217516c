import js from '@eslint/js';
import globals from 'globals';
import typescript from 'typescript-eslint';

const missingOnPhones = ['TextDecoder', 'TextEncoder', 'BigInt', 'globalThis', 'window', 'eval'];
const looseMode = "Babel's loose mode, which Cocos uses, gets this wrong for anything but a plain array.";

export default typescript.config(
  { ignores: ['dist', 'pkg', 'target', 'js/generated'] },
  js.configs.recommended,
  { files: ['**/*.{js,mjs}'], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['**/*.ts'],
    extends: [typescript.configs.strict],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    // DevTools uploads these as they are, so they keep to the syntax of old phones.
    files: ['pkg-template/wechat/**/*.js'],
    languageOptions: {
      ecmaVersion: 2017,
      sourceType: 'commonjs',
      globals: { wx: 'readonly', worker: 'readonly', GameGlobal: 'readonly' },
    },
  },
  {
    // These run in the Creator editor.
    files: ['pkg-template/cocos/**/*.js'],
    languageOptions: { sourceType: 'commonjs', globals: { Editor: 'readonly' } },
  },
  {
    files: ['js/**/*.ts'],
    ignores: ['js/cli/**', 'js/editor/**', 'js/inspector/**'],
    rules: {
      'no-restricted-globals': ['error', ...missingOnPhones],
      'no-new-func': 'error',
      'no-restricted-syntax': [
        'error',
        { selector: ':not(ObjectExpression) > SpreadElement', message: looseMode },
        { selector: 'ArrayPattern', message: looseMode },
      ],
    },
  },
);
