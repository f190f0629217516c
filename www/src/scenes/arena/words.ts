import { t } from '../../page/language.js';

export const WORDS = {
  about: t(
    'Squads march in formation and file over bridges. Shield-bearers hold one, so the enemy takes the other. Archers lead their targets across the water, and healers pick the most hurt.',
    '小队列阵行军，过桥时自动收窄。盾兵守住一座桥，敌人就改走另一座。弓手隔河射击并计算提前量，治疗者优先治疗伤得最重的队友。',
  ),
  hint: t('Tap a blue squad, then where it should go.', '先点一支蓝方小队，再点要去的位置。'),
  blue: t('Blue', '蓝方'),
  red: t('Red', '红方'),
  wins: t('Wins', '胜场'),
  won: t('{side} wins', '{side}获胜'),
  noRoom: t('No room for a tower', '这里不能建塔'),
  charge: t('Charge', '冲锋'),
  north: t('Hold the north bridge', '守北桥'),
  south: t('Hold the south bridge', '守南桥'),
  again: t('New battle', '重新开战'),
};

export const TOOLS = {
  block: t('Block', '方阵'),
  line: t('Line', '横队'),
  wedge: t('Wedge', '楔形'),
  ring: t('Ring', '圆阵'),
  tower: t('Tower', '建塔'),
};

export const KIND_NAMES = {
  sword: t('swords', '剑士'),
  archer: t('archers', '弓手'),
  healer: t('healers', '治疗者'),
  shield: t('shields', '盾兵'),
};
