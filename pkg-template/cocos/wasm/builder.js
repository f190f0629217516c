// The extension's section of the Build panel, for every platform.
const { CHOICES, SAVED } = require('./hook/settings.js');

const LABELS = {
  preset: 'miniwits preset 预设',
  build: 'miniwits build 构建版本',
  package: 'miniwits package 所在包',
};

const options = {};
for (const name of Object.keys(CHOICES)) {
  const items = [SAVED].concat(CHOICES[name]).map((value) => ({ label: value, value }));
  options[name] = { label: LABELS[name], default: SAVED, render: { ui: 'ui-select', items } };
}

exports.configs = { '*': { hooks: './hooks.js', options } };
