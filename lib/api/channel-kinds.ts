export const CHANNEL_KINDS = { slack: "Slack", teams: "Microsoft Teams", email: "Email", webhook: "Webhook" } as const;
export type ChannelKind = keyof typeof CHANNEL_KINDS;
