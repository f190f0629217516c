// The folder that `miniwits edit` serves.
import { decodeFile, encodeFile, type FileText } from '../text/encoding.js';

export interface Project {
  readonly folder: string;
  readonly actions: string[];
  readonly conditions: string[];
}

/** Why a file could not be used. `reason` is a key of the words for refusals, or a code of the system. */
export class FileRefusal extends Error {
  constructor(readonly reason: string) {
    super(reason);
  }
}

async function request(path: string, options?: RequestInit): Promise<Response> {
  const response = await fetch(path, options).catch(() => Promise.reject(new FileRefusal('offline')));
  if (!response.ok) throw new FileRefusal((await response.json()).reason);
  return response;
}

const addressOf = (name: string): string => `file?name=${encodeURIComponent(name)}`;

export const readProject = async (): Promise<Project> => (await request('project')).json();

export const listFiles = async (): Promise<{ name: string; version: string }[]> => (await request('files')).json();

export async function readFile(name: string): Promise<{ file: FileText; version: string }> {
  const response = await request(addressOf(name));
  const file = decodeFile(new Uint8Array(await response.arrayBuffer())) as FileText;
  return { file, version: response.headers.get('etag') as string };
}

/** Replaces only `version`, or without one makes a new file. Returns the new version. */
export async function writeFile(name: string, file: FileText, version: string | undefined): Promise<string> {
  const headers: HeadersInit = version === undefined ? {} : { 'if-match': version };
  return (await (await request(addressOf(name), { method: 'PUT', headers, body: encodeFile(file) })).json()).version;
}
