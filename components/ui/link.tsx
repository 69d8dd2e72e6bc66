import NextLink from "next/link";
import type { ComponentProps, ReactNode } from "react";

/** Never prefetches: each page is rendered on demand, so a list would ask the server for all its rows' pages. */
export function Link(props: ComponentProps<typeof NextLink>): ReactNode {
  return <NextLink prefetch={false} {...props} />;
}
