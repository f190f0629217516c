import { t } from '../../page/language.js';

export const WORDS = {
  about: t(
    'Guests queue in order and claim a free table. Waiters claim an order and a stove, so no two take the same. Every door and aisle is one body wide.',
    '顾客按顺序排队，再占用一张空桌。服务员占用订单和炉灶，不会两人抢同一份。所有门和过道都只容一人通过。',
  ),
  hint: t('Tap anyone to send them home. What they held is freed.', '点击任何人可以把他请走，他占用的东西会自动释放。'),
  paid: t('Served', '已接待'),
  rate: t('Last minute', '最近一分钟'),
  gaveUp: t('Gave up', '等不及'),
  grumble: t('Too slow!', '太慢了！'),
  bodies: t('Bodies', '有碰撞'),
  ghosts: t('No collisions', '无碰撞'),
  restaurant: t('Restaurant', '餐厅'),
  guests: t('Guests', '顾客'),
  guestsPerMinute: t('Guests a minute', '每分钟来客'),
  staff: t('Waiters', '服务员'),
  showClaims: t('Show the claims', '显示占用关系'),
};

export const STATES = {
  queue: { label: t('queue', '排队'), tint: 'sky' },
  sit: { label: t('sit down', '入座'), tint: 'violet' },
  wait: { label: t('wait', '等餐'), tint: 'amber' },
  eat: { label: t('eat', '用餐'), tint: 'lime' },
  leave: { label: t('leave', '离开'), tint: 'mint' },
} as const;
