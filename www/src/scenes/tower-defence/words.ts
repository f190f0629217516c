import { t } from '../../page/language.js';

export const WORDS = {
  about: t(
    'Your towers are the maze. Creeps share one flow field, which is mended as you build. A tower that would seal the way is refused.',
    '塔就是迷宫的墙。怪物共用一个流场，边建造边更新；会把路堵死的位置不能建塔。',
  ),
  hint: t('Tap a cell to build, or a tower to sell.', '点空格建塔，点已有的塔出售。'),
  lives: t('Lives', '生命'),
  gold: t('Gold', '金币'),
  wave: t('Wave', '波次'),
  blocked: t('Someone would be cut off', '不能把路堵死'),
  occupied: t('A creep is standing there', '有怪物站在这里'),
  poor: t('Not enough gold', '金币不足'),
  fallen: t('The keep fell in wave {wave}', '基地在第 {wave} 波失守'),
  battle: t('Battle', '战斗'),
  speed: t('Speed', '速度'),
  showField: t('Show the flow field', '显示流场'),
  callWave: t('Next wave', '下一波'),
  clear: t('Sell everything', '全部出售'),
  creeps: t('Creeps', '怪物'),
  creepsNote: t(
    'Towers aim at whoever has least far to go. Frost slows and shock stuns, but the boss cannot be stunned, and flyers ignore the maze.',
    '塔优先攻击剩余路程最短的怪物。冰塔减速，电塔眩晕；首领免疫眩晕，飞行怪无视迷宫。',
  ),
};

export const TOWER_LOOKS = {
  wall: { name: t('Wall {price}', '墙 {price}'), tint: 'muted' },
  cannon: { name: t('Cannon {price}', '炮塔 {price}'), tint: 'hero' },
  frost: { name: t('Frost {price}', '冰塔 {price}'), tint: 'sky' },
  shock: { name: t('Shock {price}', '电塔 {price}'), tint: 'amber' },
} as const;

export const CREEP_LOOKS = {
  grunt: { label: t('grunts', '步兵'), tint: 'mint' },
  runner: { label: t('runners', '快腿'), tint: 'lime' },
  flyer: { label: t('flyers', '飞行怪'), tint: 'violet' },
  boss: { label: t('boss', '首领'), tint: 'coral' },
} as const;
