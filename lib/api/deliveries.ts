import { z } from "zod";

import { operation } from "./operation";
import { done, pageOf, paging, rowId, timestamp } from "./shapes";

const delivery = z
  .object({
    id: z.number(),
    title: z.string(),
    to: z.string().nullable().describe("An email address, or a channel's name."),
    state: z.enum(["waiting", "retrying", "failed", "sent"]),
    at: timestamp.describe("When it ended, or when it is tried next."),
    attempts: z.number(),
    error: z.string().nullable(),
  })
  .meta({ id: "Delivery" });
export type Delivery = z.output<typeof delivery>;

export const listDeliveries = operation({
  name: "listDeliveries",
  method: "GET",
  path: "/deliveries",
  summary: "List deliveries, the newest first",
  input: z.object({ show: z.enum(["problems", "all"]).default("problems"), ...paging }),
  output: pageOf(delivery),
});

export const retryDeliveries = operation({
  name: "retryDeliveries",
  method: "POST",
  path: "/deliveries/retry",
  summary: "Try a failed delivery again now or, without an id, all of them",
  input: z.object({ id: rowId.optional() }),
  output: z.object({ count: z.number() }),
});

export const dropDelivery = operation({
  name: "dropDelivery",
  method: "DELETE",
  path: "/deliveries/{id}",
  summary: "Give up on a failed delivery",
  input: z.object({ id: rowId }),
  output: done,
});
