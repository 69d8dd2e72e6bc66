import type { Metadata } from "next";
import type { ReactNode } from "react";
import { BLANK, FIRST_SUMMARY } from "@/components/editor/draft";
import { Editor } from "@/components/editor/editor";
import { loadAuthor } from "@/components/editor/load-author";
import { ViewersNote } from "@/components/editor/viewers-note";
import { PageHeader } from "@/components/ui/page";

export const metadata: Metadata = { title: "New contract" };

export default async function NewContractPage(): Promise<ReactNode> {
  const author = await loadAuthor();
  return (
    <>
      <PageHeader title="New contract" back={{ href: "/", label: "Catalog" }} />
      {author ? <Editor name="new" author={author} draft={{ ...BLANK, summary: FIRST_SUMMARY }} /> : <ViewersNote />}
    </>
  );
}
