import { stringify } from "yaml";

/** An ODCS contract with one dataset, `orders`. A field is a name, which makes a required string, or ODCS's object. */
export function odcs({
  id = "orders",
  version = "1.0.0",
  fields = ["tier", "total", "coupon"],
  custom = {},
  ...rest
} = {}) {
  const properties = fields.map((field: string | object) =>
    typeof field === "string" ? { name: field, logicalType: "string", required: true } : field,
  );
  const customProperties = Object.entries(custom).map(([property, value]) => ({ property, value }));
  const document = {
    apiVersion: "v3.1.0",
    kind: "DataContract",
    id,
    version,
    status: "active",
    schema: [{ name: "orders", properties }],
    customProperties,
    ...rest,
  };
  return stringify(document, { aliasDuplicateObjects: false });
}
