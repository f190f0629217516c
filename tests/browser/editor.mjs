// Works the brain editor as a user does. In the page it is `editor`, in either of its homes.
import { openScene } from './site.mjs';

export const DESKTOP = { viewport: { width: 1366, height: 900 } };

export async function openPlayground(t, options) {
  const page = await openScene(t, 'playground', { ...DESKTOP, ...options });
  await ready(page);
  return page;
}

export async function ready(page) {
  page.setDefaultTimeout(20_000);
  await page.waitForFunction(() => (window.editor ??= window.demo?.scene?.editor));
}

export const box = (page, label) => page.locator('.viewport .box').and(page.getByLabel(label, { exact: true }));
export const offer = (page, label) => page.locator('.palette').getByLabel(label, { exact: true });
export const field = (page, label) => page.locator('.form').getByLabel(label, { exact: true });
export const press = (page, name) => page.getByRole('button', { name, exact: true }).click();
export const textOf = (page) => page.evaluate(() => window.editor.workspace.document.text);
export const brainOf = async (page) => JSON.parse(await textOf(page));
export const checked = (page) => page.waitForFunction(() => window.editor.workspace.isChecked);
export const create = (page, label) => page.locator('.toolbar .menu').selectOption({ label });

/** `share` is how far down the target the drop is. */
export async function dragTo(page, source, target, share = 0.5) {
  await source.scrollIntoViewIfNeeded();
  const from = await source.boundingBox();
  await page.mouse.move(from.x + from.width / 2, from.y + from.height / 2);
  await page.mouse.down();
  const to = await target.boundingBox();
  await page.mouse.move(to.x + to.width / 2, to.y + share * to.height, { steps: 2 });
  await page.mouse.up();
}

/** Fills a field by clicking its suggestions. */
export async function pick(page, label, ...choices) {
  await field(page, label).click();
  for (const name of choices) await page.locator('.choices').getByRole('option', { name, exact: true }).click();
}

export async function retype(page, text) {
  await press(page, 'JSON');
  await page.click('.cm-content');
  await page.keyboard.press('ControlOrMeta+A');
  await page.keyboard.insertText(text);
}

/** Drops files, each under its name, on the editor. */
export function drop(page, files) {
  const encoded = Object.entries(files).map(([name, data]) => [name, Buffer.from(data).toString('base64')]);
  return page.evaluate((files) => {
    const dataTransfer = new DataTransfer();
    for (const [name, base64] of files)
      dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))], name));
    document
      .querySelector('miniwits-editor')
      .dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
  }, encoded);
}
