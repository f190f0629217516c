import { element } from './dom.js';

/** Takes a file dropped anywhere on the page, or picked with the button. */
export function acceptFiles(onFile: (file: File) => void): void {
  const picker = element<HTMLInputElement>('file');
  element('open').addEventListener('click', () => picker.click());
  picker.addEventListener('change', () => {
    const file = picker.files?.[0];
    if (file) onFile(file);
    // Or picking the same file again, once mended, would be no change.
    picker.value = '';
  });

  const target = element('drop-target');
  addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    target.hidden = false;
  });
  addEventListener('dragleave', (event) => {
    if (event.relatedTarget === null) target.hidden = true;
  });
  addEventListener('drop', (event) => {
    event.preventDefault();
    target.hidden = true;
    // Maps come with their .scen files, and both may be dragged at once.
    const files = [...(event.dataTransfer?.files ?? [])];
    if (files.length > 0) onFile(files.find(({ name }) => /\.map$/i.test(name)) ?? files[0]);
  });
}
