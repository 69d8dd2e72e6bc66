import type { ReactNode } from "react";
import { Empty } from "@/components/ui/empty";

export function ViewersNote(): ReactNode {
  return <Empty title="Viewers cannot write contracts">Ask an admin to make you a member.</Empty>;
}
