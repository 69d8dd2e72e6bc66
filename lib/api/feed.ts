import { z } from "zod";
import type { EventType } from "./events";
import { operation } from "./operation";
import { pageOf, paging, slug, textFile, timestamp } from "./shapes";

/** What another catalog must hear of to stay current. */
export const FEED_EVENTS: readonly EventType[] = [
  "version.published",
  "major.deprecated",
  "major.retired",
  "contract.transferred",
];

export const getFeed = operation({
  name: "getFeed",
  method: "GET",
  path: "/feed",
  summary: "Follow publications, deprecations, retirements and changes of owner, oldest first",
  input: z.object(paging),
  output: z.object({
    items: z.array(
      z.object({
        type: z.string(),
        at: timestamp,
        contract: z.string(),
        version: z.string().nullable(),
        major: z.string().nullable(),
        url: z.string(),
        odcsUrl: z.string().describe("That version as ODCS, or else the newest."),
      }),
    ),
    nextCursor: z.string().describe("Keep it: asked again later, it gives what has happened since."),
    hasMore: z.boolean(),
  }),
});

export const exportContracts = operation({
  name: "exportContracts",
  method: "GET",
  path: "/export",
  summary: "Get the newest version of every contract as ODCS",
  input: z.object(paging),
  output: pageOf(
    z.object({ id: z.string(), version: z.string(), team: z.string(), url: z.string(), odcs: z.string() }),
  ),
});

export const getBadgeLink = operation({
  name: "getBadgeLink",
  method: "GET",
  path: "/contracts/{id}/badge",
  summary: "Get the address of a contract's status badge, and Markdown for a README",
  input: z.object({ id: slug }),
  output: z.object({ url: z.string(), markdown: z.string() }),
});

export const getBadge = operation({
  name: "getBadge",
  method: "GET",
  path: "/contracts/{id}/badge.svg",
  summary: "Get a contract's status badge. Its key shows the version and health to anyone, and nothing else",
  anonymous: true,
  produces: "image/svg+xml",
  input: z.object({ id: slug, key: z.string().max(100) }),
  output: textFile,
});
