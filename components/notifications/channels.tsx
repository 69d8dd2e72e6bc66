import type { ReactNode } from "react";
import { Badge } from "@/components/ui/badge";
import { Form, Submit } from "@/components/ui/form";
import { Select, TextInput } from "@/components/ui/inputs";
import { Disclosure } from "@/components/ui/page";
import { CHANNEL_KINDS } from "@/lib/api/channel-kinds";
import { addChannel, type Channel, type ChannelOwner, removeChannel, testChannel } from "@/lib/api/notifications";
import { pageContext } from "@/lib/server/page";

interface ChannelsProps {
  channels: readonly Channel[];
  /** Whom a new channel can belong to. */
  owners: readonly { owner: ChannelOwner; label: string }[];
  /** Says whose each is, where they differ. */
  showOwner?: boolean;
}

export async function Channels({ channels, owners, showOwner }: ChannelsProps): Promise<ReactNode> {
  const { settings } = await pageContext();
  const kinds = Object.entries(CHANNEL_KINDS).filter(([kind]) => kind !== "email" || settings.smtpUrl);
  return (
    <>
      {channels.length === 0 ? (
        <p className="text-muted">No channels yet. Everything still arrives in the inbox.</p>
      ) : (
        <ul aria-label="Channels" className="divide-y border-b">
          {channels.map((channel) => (
            <ChannelRow key={channel.id} channel={channel} showOwner={showOwner} />
          ))}
        </ul>
      )}
      {owners.length > 0 && (
        <Disclosure label="Add a channel">
          <Form operation={addChannel} values={{ owner: owners[0]?.owner }} success="Added." reveal="signingKey" reset>
            {showOwner && (
              <Select
                label="For"
                name="owner"
                data-as="json"
                options={owners.map(({ owner, label }) => ({ value: JSON.stringify(owner), label }))}
              />
            )}
            <div className="grid gap-3 sm:grid-cols-2">
              <Select label="Kind" name="kind" options={kinds.map(([value, label]) => ({ value, label }))} />
              <TextInput label="Name (optional)" name="name" placeholder="#data-alerts" autoComplete="off" />
            </div>
            <TextInput
              label="Address"
              name="address"
              placeholder="https://hooks.slack.com/services/…"
              autoComplete="off"
              required
              hint="From Slack's Incoming Webhooks, or a Teams workflow that posts when a webhook is called. It is never shown again. A webhook of your own gets a signing key, shown once: copy it."
            />
            <Submit>Add channel</Submit>
          </Form>
        </Disclosure>
      )}
    </>
  );
}

function ChannelRow({ channel, showOwner }: { channel: Channel; showOwner?: boolean }): ReactNode {
  const { id, kind, name, host, owner, disabled } = channel;
  return (
    <li className="flex flex-wrap items-start justify-between gap-x-4 gap-y-1.5 py-3 first:pt-0">
      <div className="min-w-0 flex-1 basis-48">
        <p className="flex flex-wrap items-center gap-x-2 font-medium">
          {name}
          {showOwner && <Badge>{owner.name ?? "Every contract"}</Badge>}
          {disabled && <Badge tone="amber">Off: the receiver is gone</Badge>}
        </p>
        <p className="text-muted">
          {CHANNEL_KINDS[kind]} · {host}
        </p>
      </div>
      <div className="flex items-start gap-2">
        <Form operation={testChannel} values={{ id }} success="Sent." className="max-w-64 space-y-1 sm:text-right">
          <Submit small aria-label={`Send a test to ${name}`}>
            Send a test
          </Submit>
        </Form>
        <Form operation={removeChannel} values={{ id }} confirm={`Remove “${name}”?`}>
          <Submit small variant="quiet" aria-label={`Remove ${name}`}>
            Remove
          </Submit>
        </Form>
      </div>
    </li>
  );
}
