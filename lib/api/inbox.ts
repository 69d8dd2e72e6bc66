import { z } from "zod";
import { operation } from "./operation";
import { timestamp } from "./shapes";

/** The most urgent first. */
export const INBOX_GROUPS = ["fix", "sign", "answer", "publish", "migrate"] as const;

const task = z
  .object({
    group: z.enum(INBOX_GROUPS),
    title: z.string(),
    detail: z.string(),
    path: z.string().describe("The page on which to act."),
    since: timestamp,
    dueAt: timestamp.nullable(),
  })
  .meta({ id: "Task" });
export type Task = z.output<typeof task>;

export const getInbox = operation({
  name: "getInbox",
  method: "GET",
  path: "/inbox",
  summary: "List what waits for the caller, the most urgent first, up to 200",
  input: z.object({}),
  output: z.object({ items: z.array(task) }),
});

export const countInbox = operation({
  name: "countInbox",
  method: "GET",
  path: "/inbox/count",
  summary: "Count what waits for the caller",
  input: z.object({}),
  output: z.object({ count: z.number() }),
});
