// The manual's site. scripts/parts/95-manual.mjs prepares its pages and builds it.
import { join } from 'node:path';
import { ROOT, contentsOf, read } from '../pages.mjs';
import { STAGE, sitePathOf } from '../site-pages.mjs';

/** Chinese has no spaces, so each pair of characters counts as a word. The browser runs this function too. */
function tokenize(text) {
  const runs = text.match(/\p{Script=Han}+|[A-Za-z0-9]+/gu) ?? [];
  const pairsOf = (run) => Array.from({ length: run.length - 1 }, (_, at) => run.slice(at, at + 2));
  return runs.flatMap((run) => (/^\p{Script=Han}{3}/u.test(run) ? pairsOf(run) : [run]));
}

/** The menus of one language. The sidebar is its README's table of contents. */
function menus(readme, folder, demo) {
  const toItem = ({ title, page }) => ({ text: title, link: folder + sitePathOf(page) });
  return {
    nav: [
      { text: demo, link: '/../index.html', target: '_self' },
      { text: 'llms.txt', link: '/llms.txt', target: '_self' },
    ],
    sidebar: contentsOf(readme).map(({ title, rows }) => ({ text: title, collapsed: false, items: rows.map(toItem) })),
  };
}

const CHINESE_THEME = {
  outline: { label: '本页目录' },
  docFooter: { prev: '上一页', next: '下一页' },
  sidebarMenuLabel: '目录',
  returnToTopLabel: '回到顶部',
  langMenuLabel: '切换语言',
  darkModeSwitchLabel: '外观',
  lightModeSwitchTitle: '切换到浅色',
  darkModeSwitchTitle: '切换到深色',
  skipToContentLabel: '跳到正文',
};

const CHINESE_SEARCH = {
  button: { buttonText: '搜索', buttonAriaLabel: '搜索' },
  modal: {
    displayDetails: '显示摘要',
    resetButtonTitle: '清空',
    backButtonTitle: '关闭',
    noResultsText: '没有找到',
    footer: { selectText: '打开', navigateText: '选择', closeText: '关闭' },
  },
};

export default {
  title: 'miniwits',
  base: './',
  srcDir: join(ROOT, STAGE),
  cacheDir: join(ROOT, 'target/manual-cache'),
  outDir: join(ROOT, 'dist/www/manual'),
  appearance: 'dark',
  markdown: { languageAlias: { mjs: 'js', cjs: 'js' } },
  vite: { logLevel: 'warn', build: { chunkSizeWarningLimit: 2000 } },
  head: [['link', { rel: 'icon', href: `data:image/svg+xml,${encodeURIComponent(read('www/public/icon.svg'))}` }]],
  themeConfig: {
    search: {
      provider: 'local',
      options: { miniSearch: { options: { tokenize } }, locales: { zh: { translations: CHINESE_SEARCH } } },
    },
  },
  locales: {
    root: {
      label: 'English',
      lang: 'en',
      description: 'The manual of miniwits, game AI for WeChat and HTML5 mini-games',
      themeConfig: menus('README.md', '/', 'Demo'),
    },
    zh: {
      label: '简体中文',
      lang: 'zh-Hans',
      description: 'miniwits 手册：面向微信小游戏和 HTML5 小游戏的游戏 AI 库',
      themeConfig: { ...menus('README.zh-CN.md', '/zh/', '演示'), ...CHINESE_THEME },
    },
  },
};
