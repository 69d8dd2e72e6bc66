import type { Format } from "./format";
import { odcs } from "./odcs/read";
import { onePage } from "./one-page/read";

/** The formats that can be read. A document belongs to the first that recognises it, so the loose one-page format is last. */
export const FORMATS: readonly Format[] = [odcs, onePage];
