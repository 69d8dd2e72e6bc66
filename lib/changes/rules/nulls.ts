import type { Field } from "@/lib/contract/model";
import { BREAKING, type Differences, type Family, type Rules, STRONGER } from "../family";
import { forbids } from "../measures/thresholds";

const rules = {
  "field-became-optional": {
    ...BREAKING,
    sentence: ({ name }) => `${name} can now be empty.`,
    hint: "Keep filling it, or add an optional field beside it.",
    example: { field: [{ required: true }, {}] },
  },
  "field-became-required": {
    ...STRONGER,
    sentence: ({ name }) => `${name} is now always filled.`,
    example: { field: [{}, { required: true }] },
  },
} satisfies Rules;

export const nulls: Family<Field> = {
  keys: ["required"],
  rules,
  *differences({ before, after }): Differences<typeof rules> {
    if (after.required) yield { rule: "field-became-required", before: false, after: true };
    else if (before.required && !forbids(after, "nullValues"))
      yield { rule: "field-became-optional", before: true, after: false };
  },
};
