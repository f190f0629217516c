// npm runs this before packing, and when it installs from a git URL, where nothing has been built yet.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

if (!existsSync('pkg/index.js')) {
  // npm may be printing JSON, so the build's output goes to stderr.
  const { status, error } = spawnSync('bash', ['build.sh'], { stdio: ['ignore', 2, 2] });
  if (error) console.error(`miniwits is built by build.sh, which needs bash: ${error.message}`);
  process.exitCode = status ?? 1;
}
