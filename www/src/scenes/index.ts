// The scenes, in the menu's order. Each is fetched when it is first opened.
import { t, type Text } from '../page/language.js';
import type { SceneDefinition } from './scene.js';

export interface Listing {
  /** Its address after the #, and the name of its icon. */
  readonly id: string;
  readonly name: Text;
  load(): Promise<{ default: SceneDefinition }>;
}

export const SCENES: readonly Listing[] = [
  { id: 'horde', name: t('Horde', '怪潮'), load: () => import('./horde/scene.js') },
  { id: 'arena', name: t('Arena', '战场'), load: () => import('./arena/scene.js') },
  { id: 'raid', name: t('Raid', '团战'), load: () => import('./raid/scene.js') },
  { id: 'restaurant', name: t('Restaurant', '餐厅'), load: () => import('./restaurant/scene.js') },
  { id: 'bots', name: t('Bots', '大吃小'), load: () => import('./bots/scene.js') },
  { id: 'stealth', name: t('Stealth', '潜行'), load: () => import('./stealth/scene.js') },
  { id: 'tower-defence', name: t('Towers', '塔防'), load: () => import('./tower-defence/scene.js') },
  { id: 'fighter', name: t('Boss fight', '首领战'), load: () => import('./fighter/scene.js') },
  { id: 'habits', name: t('Habits', '读心'), load: () => import('./habits/scene.js') },
  { id: 'planner', name: t('Village', '村庄'), load: () => import('./planner/scene.js') },
  { id: 'paths', name: t('Paths', '寻路'), load: () => import('./paths/scene.js') },
  { id: 'crowd', name: t('Crowd', '人群'), load: () => import('./crowd/scene.js') },
  { id: 'flock', name: t('Flock', '群集'), load: () => import('./flock/scene.js') },
  { id: 'platform', name: t('Platform', '平台跳跃'), load: () => import('./platform/scene.js') },
  { id: 'playground', name: t('Playground', '实验场'), load: () => import('./playground/scene.js') },
];
