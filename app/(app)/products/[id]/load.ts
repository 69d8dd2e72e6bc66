import { cache } from "react";
import { getProduct } from "@/lib/registry/products/get";
import { load } from "@/lib/server/page";

export const loadProduct = cache((id: string) => load(getProduct, { id }));
