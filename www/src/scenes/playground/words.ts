import { t } from '../../page/language.js';

export const WORDS = {
  about: t('The brain editor, with a yard in which the brain runs.', '大脑编辑器，以及运行这个大脑的测试场。'),
  hint: t('Drag nodes onto the graph.', '把节点拖到图上。'),
};
