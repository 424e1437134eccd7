// Embind would convert or wrap a wrong argument in silence.

const MAX_UINT32 = 2 ** 32 - 1;

export function toBytes(text: string | Uint8Array): Uint8Array {
  if (typeof text === "string") return new TextEncoder().encode(text);
  if (text instanceof Uint8Array) return text;
  throw new TypeError("text must be a string or a Uint8Array");
}

export function checkString(what: string, value: string): string {
  if (typeof value !== "string") throw new TypeError(`${what} must be a string`);
  return value;
}

export function checkBoolean(what: string, value: boolean): boolean {
  if (typeof value !== "boolean") throw new TypeError(`${what} must be a boolean`);
  return value;
}

export function checkUint32(what: string, value: number): number {
  if (!Number.isInteger(value) || value < 0 || value > MAX_UINT32) {
    throw new RangeError(`${what} must be a whole number from 0 to ${MAX_UINT32}`);
  }
  return value;
}

export function checkGates(gates: Record<string, boolean>): [string, boolean][] {
  if (typeof gates !== "object" || gates === null || Array.isArray(gates)) {
    throw new TypeError("featureGates must be an object");
  }
  return Object.entries(gates).map(([name, value]) => [name, checkBoolean("each of featureGates", value)]);
}

function checkStrings(what: string, values: readonly string[]): string[] {
  if (!Array.isArray(values)) throw new TypeError(`${what} must be an array`);
  return values.map((value) => checkString(`each of ${what}`, value));
}

const CHECKS = { checkBoolean, checkString, checkStrings, checkUint32 };

/** The members of a question that have a check, and are given. */
export function checkQuestion(
  checks: Record<string, keyof typeof CHECKS>,
  question: Record<string, unknown>,
): object {
  const given = Object.entries(checks).filter(([name]) => question[name] !== undefined);
  return Object.fromEntries(
    given.map(([name, check]) => [name, CHECKS[check](name, question[name] as never)]),
  );
}
