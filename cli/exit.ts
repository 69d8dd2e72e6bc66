/** A command sets `process.exitCode` to `found`; whatever it throws is printed and becomes `failed`. */
export const EXIT = { ok: 0, found: 1, failed: 2 } as const;
