import { z } from "zod";
import { operation } from "./operation";
import { pageOf, paging, personRef, prose, slug, timestamp } from "./shapes";

const changeRef = z.object({ rule: z.string(), dataset: z.string().nullable(), path: z.string().nullable() });
const about = changeRef.extend({ message: z.string() });

const comment = z
  .object({
    id: z.number(),
    author: personRef,
    about: about.nullable(),
    text: z.string(),
    mentioned: z.array(z.string()),
    createdAt: timestamp,
  })
  .meta({ id: "Comment" });
export type Comment = z.output<typeof comment>;

export const listComments = operation({
  name: "listComments",
  method: "GET",
  path: "/proposals/{id}/comments",
  summary: "List a proposal's comments, oldest first",
  input: z.object({ id: z.string().max(100) }),
  output: z.object({ items: z.array(comment) }),
});

export const addComment = operation({
  name: "addComment",
  method: "POST",
  path: "/proposals/{id}/comments",
  summary: "Comment on a proposal or on one of its changes",
  creates: true,
  input: z.object({
    id: z.string().max(100),
    text: prose
      .min(1, "Write something first.")
      .describe("`@` and an address, its first part or a first name mentions someone."),
    change: changeRef.optional(),
  }),
  output: comment,
});

const request = z
  .object({
    id: z.number(),
    author: personRef,
    kind: z.string(),
    text: z.string(),
    status: z.enum(["open", "taken", "declined"]),
    answer: z.string().nullable(),
    answeredBy: z.string().nullable(),
    createdAt: timestamp,
  })
  .meta({ id: "ChangeRequest" });
export type ChangeRequest = z.output<typeof request>;

export const listRequests = operation({
  name: "listRequests",
  method: "GET",
  path: "/contracts/{id}/requests",
  summary: "List what has been asked of a contract's owner, newest first",
  input: z.object({ id: slug, ...paging }),
  output: pageOf(request),
});

export const makeRequest = operation({
  name: "makeRequest",
  method: "POST",
  path: "/contracts/{id}/requests",
  summary: "Ask a contract's owner for a change or a new guarantee",
  creates: true,
  input: z.object({
    id: slug,
    kind: z.enum(["change", "guarantee"]).default("change"),
    text: prose.min(1, "Say what you need."),
  }),
  output: request,
});

export const answerRequest = operation({
  name: "answerRequest",
  method: "POST",
  path: "/contracts/{id}/requests/{request}/answer",
  summary: "Take a request, or decline it with a reason",
  input: z.object({
    id: slug,
    request: z.coerce.number().pipe(z.int32()),
    status: z.enum(["taken", "declined"]),
    answer: prose.optional(),
  }),
  output: request,
});
