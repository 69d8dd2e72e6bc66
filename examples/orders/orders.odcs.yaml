# The orders of a fictional shop, with every kind of promise that `countersign test` can check.
apiVersion: v3.1.0
kind: DataContract
id: shop-orders
name: Orders
version: 1.0.0
status: active
description:
  purpose: What was bought, by whom and for how much.

schema:
  - name: orders
    logicalType: object
    dataGranularityDescription: One row for each completed checkout.
    customProperties:
      - property: semantics
        value: A row appears when checkout completes and is never removed. A refund changes its order_status.
    properties:
      - name: order_id
        description: Identifies the order.
        logicalType: string
        logicalTypeOptions: { format: uuid }
        primaryKey: true
        required: true
      - name: customer_id
        description: The buyer. Empty only for the rare order taken by telephone.
        logicalType: string
        classification: pii
        quality:
          - { metric: nullValues, mustBeLessOrEqualTo: 0.1, unit: percent }
      - name: order_total_cents
        description: What was charged, before any refund.
        logicalType: integer
        logicalTypeOptions: { minimum: 0 }
        required: true
      - name: order_status
        description: Where the order stands now.
        logicalType: string
        required: true
        quality:
          - { metric: invalidValues, arguments: { validValues: [paid, shipped, refunded] }, mustBe: 0 }
      - name: placed_at
        description: When checkout completed.
        logicalType: timestamp
        required: true
        quality:
          - { type: custom, engine: countersign, implementation: { check: neverInFuture } }
    quality:
      - name: daily volume
        type: custom
        engine: countersign
        implementation: { check: rowCountWithin, standardDeviations: 3, trailingDays: 30, dateField: placed_at }

slaProperties:
  - property: frequency
    value: 15
    unit: minutes
    element: orders.placed_at
    schedule: Mon-Fri 09:00-17:00 Europe/Berlin
  - { property: latency, value: 2, unit: hours, element: orders.placed_at }

team:
  name: checkout
support:
  - { channel: "#checkout-data", tool: slack, scope: interactive, description: Ask here first. }
  - { channel: checkout-on-call@example.com, tool: email, scope: issues, description: If nobody answers in an hour. }

customProperties:
  - property: consumers
    value:
      - { id: revenue-report, team: finance, fields: [order_total_cents, order_status, placed_at] }
      - { id: win-back-emails, team: marketing, fields: [customer_id, placed_at] }
