'use strict';

const CHINESE = {
  title: '宝石大盗',
  rules: ['按住屏幕，往手指的方向跑', '跟着金色的虚线去拿宝石', '躲开守卫的视线，冲击波会自动驱散虫群'],
  start: '点击开始',
  caught: '被抓住了',
  gems: '宝石',
  again: '点击再来一局',
  paused: '已暂停',
  resume: '点击继续',
  benchmark: '性能测试',
  build: '版本',
  agents: '个单位',
  perFrame: '幸存者类游戏，整帧耗时',
  byHand: '手写',
  budget: '2 ms 预算',
  highPerformance: 'iOS 高性能模式',
  measuring: '测试中，点击取消',
  close: '点击返回',
  cannotStart: '无法启动',
};

/** @type {typeof CHINESE} */
const ENGLISH = {
  title: 'Gem Thief',
  rules: [
    'Hold a finger where you want to run',
    'Follow the gold dots to each gem',
    'Avoid the guards. Your pulse clears bugs',
  ],
  start: 'Tap to start',
  caught: 'Caught',
  gems: 'Gems',
  again: 'Tap to play again',
  paused: 'Paused',
  resume: 'Tap to go on',
  benchmark: 'Benchmark',
  build: 'Build',
  agents: 'agents',
  perFrame: 'A survivor game: time for a whole frame',
  byHand: 'by hand',
  budget: '2 ms budget',
  highPerformance: 'iOS high-performance mode',
  measuring: 'Measuring. Tap to cancel',
  close: 'Tap to go back',
  cannotStart: 'The game could not start',
};

exports.words = wx.getAppBaseInfo().language.startsWith('zh') ? CHINESE : ENGLISH;
