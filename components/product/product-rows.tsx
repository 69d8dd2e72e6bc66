import type { ReactNode } from "react";
import { HealthBadge } from "@/components/health/badge";
import { DayStrip, describeDays } from "@/components/health/day-strip";
import { Link } from "@/components/ui/link";
import { List } from "@/components/ui/list";
import type { ListedProduct } from "@/lib/api/products";
import { productPath } from "@/lib/api/urls";
import { counted } from "@/lib/contract/phrases";

export function ProductRows({ rows }: { rows: readonly ListedProduct[] }): ReactNode {
  return (
    <List label="Data products">
      {rows.map(({ id, name, team, owner, contractCount, health, days }) => (
        <li
          key={id}
          className="grid grid-cols-[minmax(0,1fr)_auto] items-center gap-x-6 gap-y-1.5 px-4 py-2.5 md:grid-cols-[minmax(0,1fr)_6rem_24rem]"
        >
          <div>
            <Link href={productPath(id)} className="font-medium hover:underline">
              {name}
            </Link>
            <p className="text-muted text-[13px]/5">
              {owner?.name ?? "No owner yet"}, {team.name} · {counted(contractCount, "contract")}
            </p>
          </div>
          <p>
            <HealthBadge health={health} />
          </p>
          <div className="max-md:col-span-2">
            <DayStrip days={days} className="h-6" />
            <p className="text-muted text-xs/5">{describeDays(days)}</p>
          </div>
        </li>
      ))}
    </List>
  );
}
