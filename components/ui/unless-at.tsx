"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";

/** Keeps a layout from offering a link to the page that is open. */
export function UnlessAt({ path, children }: { path: string; children: ReactNode }): ReactNode {
  return usePathname() !== path && children;
}
