import { inspect } from 'node:util';

const kinds = [
  'invalidOptions',
  'invalidViewport',
  'invalidScene',
  'invalidMesh',
  'limit',
  'unsupportedTerminal',
  'renderFailed',
  'sinkFailed',
  'loopFailed',
] as const;

export type ErrorKind = (typeof kinds)[number];

/** Everything that the package throws. The message names the thing at fault. */
export class DioramaError extends Error {
  override readonly name = 'DioramaError';
  readonly kind: ErrorKind;

  constructor(kind: ErrorKind, message: string, options?: ErrorOptions) {
    super(message, options);
    this.kind = kind;
  }
}

/** A user's value on one line, with its controls escaped. */
export function quoted(value: unknown): string {
  return inspect(value, { depth: -1, breakLength: Infinity, maxStringLength: 60 });
}

export function messageOf(thrown: unknown): string {
  return thrown instanceof Error ? thrown.message : quoted(thrown);
}

/** An error of the addon, or of this package, keeps its kind. */
export function toDioramaError(thrown: unknown, otherwise: ErrorKind, place?: string): DioramaError {
  if (thrown instanceof DioramaError && place === undefined) return thrown;
  const kind = kinds.find((each) => each === (thrown as { kind?: unknown } | null | undefined)?.kind);
  const message = place === undefined ? messageOf(thrown) : `${place}: ${messageOf(thrown)}`;
  return kind ? new DioramaError(kind, message) : new DioramaError(otherwise, message, { cause: thrown });
}
