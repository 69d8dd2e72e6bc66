import { givenRegistry } from "./given";

/** A field of `odcs` that carries a term. */
export const carrying = (name: string, term: string, more = {}) => ({
  name,
  logicalType: "string",
  required: true,
  customProperties: [{ property: "term", value: term }],
  ...more,
});

/** Checkout owns Net revenue, which `orders.total` carries. Marketing's `report` reads that, and finance's `ledger` does not. */
export async function givenTerm(database?: Parameters<typeof givenRegistry>[0]) {
  const given = await givenRegistry(database);
  const { call } = given;
  const orders = await given.contract({ fields: ["tier", carrying("total", "net_revenue")] });
  await orders.readBy("report", ["total"]);
  await orders.readBy("ledger", ["tier"], "analyst");
  await call("producer", "defineTerm", {
    name: "Net revenue",
    kind: "metric",
    definition: "Sales after discounts.",
    formula: "sum(total)",
    unit: "EUR",
  });

  const digest = (proposal, consumer) => proposal.signOffs.find((each) => each.consumer === consumer)?.digest ?? "";
  return {
    ...given,
    orders,
    term: (who = "viewer") => call(who, "getTerm", { id: "net-revenue" }),
    propose: (edit: object = { definition: "Sales after discounts and refunds." }, who = "producer") =>
      call(who, "proposeMeaning", { id: "net-revenue", summary: "A change", ...edit }),
    sign: (who, proposal, consumer = "report", decision = "approve") =>
      call(who, "signMeaning", {
        id: proposal.id,
        consumers: [{ consumer, digest: digest(proposal, consumer) }],
        decision,
        comment: "Read it",
      }),
    waive: (who, proposal, consumer = "report") =>
      call(who, "waiveMeaning", { id: proposal.id, consumer, digest: digest(proposal, consumer), reason: "Away" }),
    publish: (proposal, who = "producer") => call(who, "publishMeaning", { id: proposal.id }),
    publishVersion: given.publish,
  };
}
