"use client";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Tabs } from "@/components/ui/tabs";

const TABS: readonly { href: string; label: string; adminOnly?: boolean }[] = [
  { href: "/settings", label: "Profile" },
  { href: "/settings/notifications", label: "Notifications" },
  { href: "/settings/channels", label: "Channels" },
  { href: "/settings/tokens", label: "Tokens" },
  { href: "/settings/on-call", label: "On call" },
  { href: "/settings/people", label: "People", adminOnly: true },
  { href: "/settings/teams", label: "Teams", adminOnly: true },
  { href: "/settings/sign-in", label: "Sign-in", adminOnly: true },
  { href: "/settings/connections", label: "Connections", adminOnly: true },
  { href: "/settings/deliveries", label: "Deliveries", adminOnly: true },
  { href: "/settings/audit", label: "Audit log", adminOnly: true },
];

export function SettingsTabs({ admin }: { admin: boolean }): ReactNode {
  const section = usePathname().split("/", 3).join("/");
  const tabs = TABS.filter(({ adminOnly }) => admin || !adminOnly);
  return <Tabs label="Settings" tabs={tabs.map((tab) => ({ ...tab, current: tab.href === section }))} />;
}
