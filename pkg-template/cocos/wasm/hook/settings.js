// What a build is to contain: the choices of the Build panel, or else those of settings.json.
const { readFileSync } = require('fs');
const { join } = require('path');
const { name: EXTENSION } = require('../package.json');

const SAVED = 'settings.json';
const CHOICES = {
  preset: ['crowd', 'standard', 'full'],
  build: ['both', 'baseline', 'simd', 'fallback'],
  package: ['main', 'subpackage'],
};

/** `options` are those of the build task. */
function readSettings(options) {
  const settings = JSON.parse(readFileSync(join(__dirname, '..', SAVED), 'utf8'));
  const panel = options.packages?.[EXTENSION] ?? {};
  for (const [name, choices] of Object.entries(CHOICES)) {
    if (panel[name] !== undefined && panel[name] !== SAVED) settings[name] = panel[name];
    if (!choices.includes(settings[name]))
      throw new Error(`miniwits: ${name} must be one of ${choices.join(', ')}, not ${JSON.stringify(settings[name])}`);
  }
  return settings;
}

module.exports = { CHOICES, SAVED, readSettings };
