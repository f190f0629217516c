import { t } from '../../page/language.js';

export const WORDS = {
  about: t(
    'Your companions follow you, step out of your way, and leave five danger zones at once. Only two minions attack you at a time, while the rest circle.',
    '同伴会跟随你、给你让路，还能同时躲开五个危险区域。同一时间只有两只小怪攻击你，其余的绕着你转圈。',
  ),
  hint: t('Tap or use WASD. Find the boss, and keep out of the red.', '点击或用 WASD 移动。找到首领，避开红色区域。'),
  health: t('You', '你'),
  boss: t('Boss', '首领'),
  wins: t('Wins', '胜场'),
  won: t('Victory! Go home to wake it again.', '胜利！回到起点可再次唤醒首领。'),
  lost: t('Defeated', '战败'),
  ouch: t('Ouch!', '哎哟！'),
  companions: t('Companions', '同伴'),
  threatened: t('Zones to leave', '需要躲避'),
  struck: t('Not left in time', '没能躲开'),
  reaction: t('Reaction delay', '反应延迟'),
  minions: t('Minions', '小怪'),
  tokens: t('Attackers at a time', '同时攻击的数量'),
  attacking: t('attack', '攻击'),
  circling: t('circle', '绕圈'),
};

export const PHASES = {
  asleep: { label: t('asleep', '沉睡'), tint: 'muted' },
  awake: { label: t('phase 1', '第一阶段'), tint: 'violet' },
  angry: { label: t('phase 2', '第二阶段'), tint: 'amber' },
  enraged: { label: t('phase 3', '第三阶段'), tint: 'coral' },
} as const;

export const STATES = {
  follow: { label: t('follow', '跟随'), tint: 'mint' },
  fight: { label: t('fight', '战斗'), tint: 'sky' },
  dodge: { label: t('dodge', '躲避'), tint: 'lime' },
} as const;
