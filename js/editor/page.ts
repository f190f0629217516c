// The page that `miniwits edit` serves.
import type { Language } from '../debug/index.js';
import { load } from '../index.js';
import { Editor } from './editor.js';
import { Drafts } from './files/drafts.js';
import { readProject } from './files/folder.js';
import { explain } from './words/problems.js';

const SYNCHRONIZE_MS = 2000;

/** Keeps the open files in step with the folder. A problem is told once, and not at each try. */
async function synchronize({ workspace }: Editor, onFirst: () => void): Promise<never> {
  for (let last: string | undefined; ; await new Promise((resolve) => setTimeout(resolve, SYNCHRONIZE_MS))) {
    const problem = await workspace.files.synchronize().then(
      () => '',
      (error) => explain(error, workspace.language),
    );
    if (last === undefined) onFirst();
    if (problem !== '' && problem !== last) workspace.notify(problem, true);
    workspace.redraw();
    last = problem;
  }
}

export async function openPage(schema: object): Promise<Editor> {
  const [project, runtime] = await Promise.all([readProject(), load()]);
  const settings = new Drafts('');
  const editor = new Editor({
    parent: document.body,
    runtime,
    schema,
    project,
    language: settings.read<Language>('language') ?? (navigator.language.startsWith('zh') ? 'zh' : 'en'),
    loadRuntime: load,
    onLanguage: (language) => settings.write('language', language),
  });
  document.title = `${project.folder.replace(/.*[\\/]/, '')} · miniwits`;
  addEventListener('dragover', (event) => event.dataTransfer?.types.includes('Files') && event.preventDefault());
  addEventListener('drop', (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    editor.openFiles([...event.dataTransfer.files]);
  });

  await new Promise<void>((resolve) => void synchronize(editor, () => (editor.start(), resolve())));
  let last = performance.now();
  requestAnimationFrame(function frame(now) {
    requestAnimationFrame(frame);
    editor.update(Math.max(now - last, 0) / 1000);
    editor.draw();
    last = now;
  });
  return editor;
}
