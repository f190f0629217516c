// WeChat's typings leave out the global through which a worker talks to the game.
declare global {
  const worker: WechatMinigame.Worker;
}

export {};
