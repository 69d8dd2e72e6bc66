import { z } from "zod";
import { CHANNEL_KINDS, type ChannelKind } from "./channel-kinds";
import { operation } from "./operation";
import { done, email, named, oneLine, pageOf, paging, rowId, slug, timestamp } from "./shapes";

const notification = z
  .object({
    id: z.number(),
    type: z.string(),
    title: z.string(),
    lines: z.array(z.string()),
    path: z.string(),
    at: timestamp,
    read: z.boolean(),
  })
  .meta({ id: "Notification" });

export const listNotifications = operation({
  name: "listNotifications",
  method: "GET",
  path: "/notifications",
  summary: "List what the caller has been told, the newest first",
  input: z.object(paging),
  output: pageOf(notification),
});

export const markRead = operation({
  name: "markRead",
  method: "POST",
  path: "/notifications/read",
  summary: "Mark notifications as read, which also keeps them out of the digest",
  input: z.object({ through: rowId.describe("The id of the newest that was shown.") }),
  output: done,
});

const mail = z.enum(["all", "urgent", "none"]);
const mailChoice = z.object({ mail, available: z.boolean().describe("Whether this server sends mail.") });
export type MailChoice = z.output<typeof mailChoice>;

export const getMailChoice = operation({
  name: "getMailChoice",
  method: "GET",
  path: "/me/mail",
  summary: "See what you are sent by email",
  input: z.object({}),
  output: mailChoice,
});

export const chooseMail = operation({
  name: "chooseMail",
  method: "PUT",
  path: "/me/mail",
  summary: "Choose what you are sent by email",
  input: z.object({ mail }),
  output: mailChoice,
});

export const testMail = operation({
  name: "testMail",
  method: "POST",
  path: "/me/mail/test",
  summary: "Send yourself a test mail",
  input: z.object({}),
  output: done,
});

export const listFollowed = operation({
  name: "listFollowed",
  method: "GET",
  path: "/me/following",
  summary: "List the contracts that you follow",
  input: z.object({ contract: slug.optional() }),
  output: z.object({ items: z.array(named) }),
});

export const followContract = operation({
  name: "followContract",
  method: "PUT",
  path: "/contracts/{id}/following",
  summary: "Follow a contract, or stop following it",
  input: z.object({ id: slug, following: z.boolean() }),
  output: z.object({ following: z.boolean() }),
});

const kind = z.enum(Object.keys(CHANNEL_KINDS) as ChannelKind[]);
const owner = z.discriminatedUnion("kind", [
  z.object({ kind: z.enum(["team", "contract"]), id: slug }),
  z.object({ kind: z.literal("person") }),
  z.object({ kind: z.literal("registry") }),
]);
export type ChannelOwner = z.output<typeof owner>;

const channel = z
  .object({
    id: z.number(),
    kind,
    name: z.string(),
    host: z.string().describe("The rest of a webhook's address is a secret, and is never shown."),
    owner: z.object({
      kind: z.enum(["person", "team", "contract", "registry"]),
      id: z.string().nullable(),
      name: z.string().nullable(),
    }),
    disabled: z.boolean().describe("The receiver answered 410. A test that arrives turns it on again."),
  })
  .meta({ id: "Channel" });
export type Channel = z.output<typeof channel>;

export const listChannels = operation({
  name: "listChannels",
  method: "GET",
  path: "/channels",
  summary: "List the channels that the caller manages",
  input: z.object({ contract: slug.optional() }),
  output: z.object({ items: z.array(channel) }),
});

export const addChannel = operation({
  name: "addChannel",
  method: "POST",
  path: "/channels",
  summary: "Add a channel for yourself, a team, a contract or the whole registry",
  creates: true,
  input: z.object({ owner, kind, name: oneLine.min(1).max(100).optional(), address: z.string().trim().max(2000) }),
  output: channel.extend({ signingKey: z.string().nullable().describe("Of a webhook. It is not shown again.") }),
});

export const testChannel = operation({
  name: "testChannel",
  method: "POST",
  path: "/channels/{id}/test",
  summary: "Send a test to a channel",
  input: z.object({ id: rowId }),
  output: done,
});

export const removeChannel = operation({
  name: "removeChannel",
  method: "DELETE",
  path: "/channels/{id}",
  summary: "Remove a channel",
  input: z.object({ id: rowId }),
  output: done,
});

const host = z
  .string()
  .trim()
  .toLowerCase()
  .max(253)
  .regex(
    /^(\*\.[\w-]+\.)?[\w-]+(\.[\w-]+)*$/,
    "Give a host such as hooks.example.com or *.example.com, with no https:// or path.",
  );
const rules = z.object({ allowedHosts: z.array(z.string()), privacyContact: z.string().nullable() });
export type NotificationRules = z.output<typeof rules>;

export const getNotificationRules = operation({
  name: "getNotificationRules",
  method: "GET",
  path: "/notifications/rules",
  summary: "See the allowed hosts and the privacy contact",
  input: z.object({}),
  output: rules,
});

export const updateNotificationRules = operation({
  name: "updateNotificationRules",
  method: "PUT",
  path: "/notifications/rules",
  summary: "Change the allowed hosts or the privacy contact",
  input: z.object({ allowedHosts: z.array(host).max(200).optional(), privacyContact: email.nullable().optional() }),
  output: rules,
});
