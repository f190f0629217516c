import { t } from '../../page/language.js';

export const WORDS = {
  about: t(
    'Sixty bots weigh threats, prey and 1,000 pellets by size and distance. They turn and speed up no faster than you can.',
    '60 个机器人按大小和距离权衡威胁、猎物和 1,000 颗食物。它们转向和加速的快慢与你完全一样。',
  ),
  hint: t('Hold or use WASD to steer. Eat what is smaller.', '按住屏幕或用 WASD 控制方向，吃掉比你小的。'),
  size: t('Size', '体型'),
  place: t('Place', '名次'),
  swallowed: t('Swallowed', '被吞总数'),
  eaten: t('You were eaten', '你被吃掉了'),
  near: t('Follow me', '跟随自己'),
  whole: t('Whole field', '查看全场'),
  bots: t('Bots', '机器人'),
  fear: t('Fear', '胆怯'),
  greed: t('Greed', '贪婪'),
  showChoices: t('Show what each has chosen', '显示各自的目标'),
};

/** `variable` holds whom the mood is about. */
export const MOODS = {
  graze: { label: t('graze', '觅食'), tint: 'mint', variable: 'food' },
  hunt: { label: t('hunt', '追猎'), tint: 'coral', variable: 'prey' },
  flee: { label: t('flee', '逃跑'), tint: 'sky', variable: 'threat' },
} as const;
