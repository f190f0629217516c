import { t } from '../../page/language.js';

export const WORDS = {
  about: t(
    'Waves find their way round walls and each other, on a map that never ends. When the 2 ms run short, the library puts work off by itself.',
    '一波波敌人绕开墙壁、互相避让，地图没有尽头。2 毫秒不够用时，库会自动把部分工作推迟。',
  ),
  hint: t('Hold or use WASD to move. Gems buy upgrades.', '按住屏幕或用 WASD 移动，捡宝石升级。'),
  health: t('Health', '生命'),
  rank: t('Level', '等级'),
  slain: t('Slain', '击败'),
  levelUp: t('Level up!', '升级！'),
  overrun: t('Overrun after {seconds} s', '坚持了 {seconds} 秒'),
  horde: t('Horde', '怪群'),
  count: t('Enemies', '敌人数量'),
  levelFull: t('This map has room for no more.', '这张地图容不下更多了。'),
  buildNote: t('The same game goes on in either wasm build.', '切换 wasm 版本，同一局游戏接着玩。'),
  map: t('Map', '地图'),
  town: t('Endless town', '无尽城镇'),
  wholeMap: t('Show the whole grid', '显示整个网格'),
  openMap: t('Open a .map', '打开 .map'),
  newTown: t('Back to the town', '回到城镇'),
  dropHint: t('Or drop a Moving AI .map file on the page.', '也可以把 Moving AI 的 .map 文件拖到页面上。'),
};

export const BUILDS = { simd: t('SIMD build', 'SIMD 版'), baseline: t('Baseline build', '基础版') };
export const UPGRADE_NAMES = {
  power: t('+ Power', '+ 威力'),
  blast: t('+ Blast', '+ 冲击波'),
  heal: t('Heal', '回血'),
};
export const KIND_LOOKS = {
  swarm: { label: t('swarm', '小怪'), tint: 'mint' },
  grunt: { label: t('grunts', '步兵'), tint: 'mint-dim' },
  brute: { label: t('brutes', '壮汉'), tint: 'lime' },
  kiter: { label: t('kiters', '射手'), tint: 'violet' },
  charger: { label: t('chargers', '冲锋怪'), tint: 'amber' },
  guard: { label: t('guards', '守卫'), tint: 'sky' },
  boss: { label: t('bosses', '首领'), tint: 'coral' },
} as const;
export const STATES = {
  patrol: { label: t('patrol', '巡逻'), tint: 'sky' },
  chase: { label: t('chase', '追击'), tint: 'amber' },
  attack: { label: t('attack', '攻击'), tint: 'coral' },
  home: { label: t('go home', '归位'), tint: 'violet' },
} as const;
