import type { Format } from "./format";

/** The formats that can be read. A document belongs to the first that recognises it. */
export const FORMATS: readonly Format[] = [];
