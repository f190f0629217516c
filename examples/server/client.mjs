// Plays a match. For each second, it prints the player's tap and the world's hash.
import { readFileSync } from 'node:fs';
import { load } from 'miniwits';

const world = (await load()).createWorld({ seed: 7, budgetWork: 5000 });
const brain = world.defineBrain(readFileSync(new URL('orc.json', import.meta.url), 'utf8'));
const hero = world.createAgent({ x: 0, y: 0, radius: 12, speed: 100, team: 1, vars: { hp: 100 } });
world.createAgent({ x: 200, y: 0, radius: 12, speed: 80, team: 2, brain });
world.on('attack', (orc, target) => {
  if (target) world.setVar(target, 'hp', world.getVar(target, 'hp') - 10);
});

for (let second = 0; second < 10; second++) {
  const [x, y] = [20 * second, 30 * (second % 2)];
  world.moveTo(hero, x, y);
  world.step(60);
  console.log(x, y, world.hash());
}
console.error(`The client's hero has ${world.getVar(hero, 'hp')} hp.`);
