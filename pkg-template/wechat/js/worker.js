// The thread that searches for the way to the gem. Without it, the world does that within its budget.
'use strict';

/** @returns {WechatMinigame.Worker | null} */
exports.startWorker = () => {
  try {
    // On iOS, only the experimental kind is fast. The system may kill it, which attachWorker notices.
    return wx.createWorker('workers/paths.js', { useExperimentalWorker: true });
  } catch (error) {
    console.error(error);
    return null;
  }
};
