/** Why the server turns a request down. The editor has words for each, in both languages. */
const STATUSES = {
  'wrong-host': 403,
  'wrong-origin': 403,
  'wrong-token': 403,
  'bad-name': 403,
  'not-a-brain': 403,
  'not-found': 404,
  'bad-request': 400,
  changed: 412,
  'too-large': 413,
  'too-many-files': 413,
} as const;

export class Refusal extends Error {
  readonly status: number;

  constructor(readonly reason: keyof typeof STATUSES) {
    super(reason);
    this.status = STATUSES[reason];
  }
}
