import * as api from "@/lib/api/catalog";
import { bind } from "../binding";
import { exportFields } from "./fields";
import { getCatalogFilters, listContracts } from "./list";

export const catalogBindings = [
  bind(api.listContracts, listContracts),
  bind(api.getCatalogFilters, getCatalogFilters),
  bind(api.exportFields, exportFields),
];
