import type { ReactNode } from "react";
import { Tabs } from "@/components/ui/tabs";
import { SUGGESTIONS_PATH } from "@/lib/api/urls";

const TABS = [
  { href: "/", label: "Contracts" },
  { href: "/products", label: "Data products" },
  { href: "/consumers", label: "Consumers" },
  { href: SUGGESTIONS_PATH, label: "Suggestions" },
  { href: "/personal-data", label: "Personal data" },
];

export function CatalogTabs(): ReactNode {
  return <Tabs label="Catalog" tabs={TABS} />;
}
