# An ODCS 3.1 contract for a table. The company and its teams are fictional.
apiVersion: v3.1.0
kind: DataContract
id: orders
name: Orders
version: 2.0.0
status: active
description:
  purpose: Completed checkouts of the web shop. A refund changes the status and never removes the row.
team:
  name: checkout
schema:
  - name: orders
    physicalType: table
    dataGranularityDescription: One row per order
    properties:
      - name: order_id
        logicalType: string
        logicalTypeOptions: { format: uuid }
        required: true
        primaryKey: true
      - name: customer_id
        logicalType: string
        description: Empty for a guest checkout.
        quality:
          - { metric: nullValues, mustBeLessThan: 30, unit: percent }
      - name: total_cents
        logicalType: integer
        physicalType: bigint
        logicalTypeOptions: { minimum: 0 }
        required: true
        description: What the customer paid, including tax.
        customProperties:
          - { property: unit, value: cents }
          - { property: currency, value: EUR }
      - name: status
        logicalType: string
        required: true
        quality:
          - metric: invalidValues
            arguments: { validValues: [paid, shipped, refunded] }
            mustBe: 0
      - name: placed_at
        logicalType: timestamp
        required: true
slaProperties:
  - { property: latency, value: 2, unit: h, element: orders.placed_at }
customProperties:
  - property: noticePeriod
    value: 30 days
  - property: consumers
    value:
      - { id: finance/revenue-report, team: finance, fields: [total_cents, status, placed_at] }
      - { id: marketing/win-back, team: lifecycle, fields: [customer_id, placed_at] }
