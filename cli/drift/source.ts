import type { Place } from "@/lib/contract/paths";
import type { FilePosition } from "@/lib/formats/sql/read";
import type { Code } from "@/lib/gate/drift-match";
import type { Finding } from "../check/findings";

/** Code or a database, once it has been read. */
export interface Source extends Omit<Code, "complete"> {
  readonly warnings: readonly Finding[];
  /** Where the code last defined or dropped a place, in its own names. */
  locate(place: Place): FilePosition | undefined;
}
