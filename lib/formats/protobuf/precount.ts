import type { Limits } from "@/lib/contract/limits";
import { limitError } from "../read-error";
import { afterComment } from "../text";

const TOKEN =
  /\/\/.*|\/\*|"[^"\n]*"|'[^'\n]*'|\b(?:message|oneof)\s{1,40}\w{1,200}\s{0,40}\{|\boption\s[^;{"']{0,200}|[{}[\]]|=\s{0,40}\d/g;

/** Parsing megabytes takes seconds, so a file with too many messages or fields is refused from its braces alone. */
export function refuseOversizedProto(text: string, limits: Limits): void {
  if (text.length < 8 * Math.min(limits.fields, limits.datasets)) return;
  /** For each open bracket, whether fields are declared in it. */
  const open: boolean[] = [];
  let [messages, fields] = [0, 0];
  const tokens = new RegExp(TOKEN);
  for (let token = tokens.exec(text)?.[0]; token !== undefined; token = tokens.exec(text)?.[0]) {
    if (token === "/*") tokens.lastIndex = afterComment(text, tokens.lastIndex);
    else if (token === "}" || token === "]") open.pop();
    else if (token === "{" || token === "[") open.push(false);
    else if (token.startsWith("=")) {
      if (open.at(-1) && ++fields > limits.fields) throw limitError("fields", limits);
    } else if (token.endsWith("{") && !token.startsWith("/")) {
      if (open.length === 0 && ++messages > limits.datasets) throw limitError("datasets", limits);
      open.push(true);
    }
  }
}
