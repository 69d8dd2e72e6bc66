"use client";
import { usePathname } from "next/navigation";
import { useEffect, useState, type ReactNode } from "react";
import { bringIntoView } from "@/components/ui/bring-into-view";
import { Link } from "@/components/ui/link";
import { send } from "@/components/ui/send";

const SECTIONS = [
  {
    href: "/",
    label: "Catalog",
    also: ["/contracts", "/new", "/consumers", "/products", "/suggestions", "/personal-data"],
  },
  { href: "/inbox", label: "Inbox" },
  { href: "/proposals", label: "Proposals" },
  { href: "/status", label: "Status", also: ["/incidents"] },
  { href: "/glossary", label: "Glossary" },
  { href: "/insights", label: "Insights" },
  { href: "/settings", label: "Settings" },
];

/** `renderedAt` changes whenever a form refreshes the page; a guest, who has no inbox, has none. */
export function Navigation({ renderedAt }: { renderedAt?: number }): ReactNode {
  const path = usePathname();
  const top = `/${path.split("/")[1]}`;
  const current = SECTIONS.find(({ href, also = [] }) => [href, ...also].includes(top))?.href;
  const [inboxCount, setInboxCount] = useState(0);

  // Counted after the page is shown, so that no page waits for it.
  useEffect(() => {
    if (renderedAt === undefined) return;
    void send<{ count: number }>({ method: "GET", path: "/inbox/count" }, {}).then(
      ({ output }) => output && setInboxCount(output.count),
    );
  }, [renderedAt, path]);

  return (
    <nav
      aria-label="Main"
      className="order-last -mx-4 flex w-[calc(100%+2rem)] gap-0.5 overflow-x-auto px-2 pb-2 lg:order-none lg:mx-0 lg:w-auto lg:p-1"
    >
      {SECTIONS.map(({ href, label }) => (
        <Link
          key={href}
          href={href}
          ref={href === current ? bringIntoView : undefined}
          aria-current={href === current ? "page" : undefined}
          className="text-muted hover:text-ink aria-[current]:bg-sunken aria-[current]:text-ink flex items-center gap-1.5 rounded-md px-2.5 py-1 font-medium whitespace-nowrap"
        >
          {label}
          {href === "/inbox" && inboxCount > 0 && (
            <span className="bg-accent text-on-accent min-w-5 rounded-full px-1.5 text-center text-xs/5">
              {inboxCount}
            </span>
          )}
        </Link>
      ))}
    </nav>
  );
}
