// Loads the library, joins the page's parts to the scene, and runs the frames.
import { load } from 'miniwits';
import { fillIn, offerLanguages, translatePage, words } from './page/language.js';
import { LevelPanel } from './page/level-panel.js';
import { Meter } from './page/meter.js';
import { Notice } from './page/notice.js';
import { Stage } from './page/stage.js';
import { HordePanel } from './scenes/horde/panel.js';
import { HordeScene } from './scenes/horde/scene.js';

/** Figures that changed in every frame could not be read. */
const REFRESH_MS = 250;
/** The most that `tick` counts a frame for. The game's own timers keep to the same. */
const LONGEST_FRAME_SECONDS = 0.1;

const nextFrame = (): Promise<number> => new Promise(requestAnimationFrame);

async function run(notice: Notice): Promise<never> {
  const ai = await load();
  const levels = new LevelPanel(notice, (level) => {
    stage.replace(new HordeScene(ai, level));
    panel.applyCount();
  });
  const stage = new Stage(new HordeScene(ai, levels.level));
  const panel = new HordePanel(() => stage.scene);
  const meter = new Meter(ai.build, stage.scene.world.stats);
  panel.applyCount();
  // For the browser's console, and for the tests.
  Object.assign(window, { demo: stage });

  for (let last = await nextFrame(), refreshed = -Infinity; ;) {
    const now = await nextFrame();
    stage.play(Math.min((now - last) / 1000, LONGEST_FRAME_SECONDS));
    meter.record(stage.scene.world.stats);
    last = now;
    if (now - refreshed < REFRESH_MS) continue;
    refreshed = now;
    for (const part of [levels, panel, meter]) part.refresh();
  }
}

const notice = new Notice();
translatePage();
offerLanguages(() => notice.refresh());
run(notice).catch((problem: unknown) => {
  console.error(problem);
  notice.show(() => fillIn(words().failed, { reason: problem instanceof Error ? problem.message : `${problem}` }));
});
