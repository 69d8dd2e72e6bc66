import type { ReactNode } from "react";
import { Tabs } from "@/components/ui/tabs";

const TABS = [
  { href: "/", label: "Contracts" },
  { href: "/consumers", label: "Consumers" },
];

export function CatalogTabs(): ReactNode {
  return <Tabs label="Catalog" tabs={TABS} />;
}
