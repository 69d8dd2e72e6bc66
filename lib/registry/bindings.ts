import type { Binding } from "./binding";

/** Every operation, by the heading that it has in the API reference. Each subject's folder lists its own. */
export const subjects: Readonly<Record<string, readonly Binding[]>> = {};
