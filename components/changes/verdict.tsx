import type { ReactNode } from "react";
import { Badge, type Tone } from "@/components/ui/badge";

const VERDICTS: Record<string, [word: string, tone: Tone]> = {
  breaking: ["Breaking", "red"],
  attention: ["Attention", "amber"],
  safe: ["Safe", "green"],
};

/** Nothing for `none`. */
export function VerdictBadge({ verdict }: { verdict: string }): ReactNode {
  const look = VERDICTS[verdict];
  return look && <Badge tone={look[1]}>{look[0]}</Badge>;
}
