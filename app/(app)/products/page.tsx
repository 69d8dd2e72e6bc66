import type { Metadata } from "next";
import type { ReactNode } from "react";
import { CatalogTabs } from "@/components/catalog/catalog-tabs";
import { ProductRows } from "@/components/product/product-rows";
import { Empty } from "@/components/ui/empty";
import { FilterForm } from "@/components/ui/filter-form";
import { PageHeader } from "@/components/ui/page";
import { Pager } from "@/components/ui/pager";
import { listProducts } from "@/lib/registry/products/list";
import { load, pageInput, type PageProps } from "@/lib/server/page";

export const metadata: Metadata = { title: "Data products" };

export default async function ProductsPage(props: PageProps): Promise<ReactNode> {
  const query = await pageInput(props);
  const { items, nextCursor } = await load(listProducts, { q: query.q, cursor: query.cursor, limit: 25 });
  return (
    <>
      <PageHeader title="Catalog" />
      <CatalogTabs />
      <div className="space-y-3">
        <FilterForm label="Data products">
          <input
            type="search"
            name="q"
            defaultValue={query.q}
            aria-label="Find a data product"
            placeholder="Find a data product"
            className="control"
          />
        </FilterForm>
        {items.length === 0 ? (
          <Empty title="No data products here">
            A data product groups contracts under one owner. Name one in a contract, and it appears when that is
            published.
          </Empty>
        ) : (
          <ProductRows rows={items} />
        )}
        <Pager path="/products" query={query} nextCursor={nextCursor} />
      </div>
    </>
  );
}
