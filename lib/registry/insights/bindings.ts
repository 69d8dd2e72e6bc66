import * as api from "@/lib/api/insights";
import { bind } from "../binding";
import { getInsights } from "./insights";

export const insightBindings = [bind(api.getInsights, getInsights)];
