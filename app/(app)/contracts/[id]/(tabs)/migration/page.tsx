import type { ReactNode } from "react";
import { MajorSection } from "@/components/contract/migration";
import { pageContext, pageInput, type PageProps } from "@/lib/server/page";
import { loadContract } from "../../load";

const ORDER = ["deprecated", "active", "retired"];

export default async function MigrationPage(props: PageProps<"id">): Promise<ReactNode> {
  const contract = await loadContract((await pageInput(props)).id);
  const now = (await pageContext()).now();
  const majors = contract.majors.toSorted((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status));
  return majors.map((major) => <MajorSection key={major.major} contract={contract} major={major} now={now} />);
}
