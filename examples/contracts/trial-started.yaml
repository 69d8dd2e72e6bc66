# A one-page contract for an event. The company and its teams are fictional.
id: trial-started
version: 1.2.0
description: Someone started a free trial.
owner: growth@example.com
producer: billing-service
consumers:
  - analytics/trial-funnel (weekly dashboard)
  - id: marketing/trial-emails
    team: lifecycle
    fields: [email, plan]
    expects:
      plan: { values: [starter, team] }
change_policy: Removing or renaming a field needs two weeks' notice and approval from the leads of its consumers.
update_frequency: every 15 minutes
freshness: 2 hours on started_at
schema:
  account_id: string # required
  email:
    type: email
    required: true
    classification: pii
  plan: enum[starter, team] # required
  started_at: timestamp # required
  campaign:
    source: string # optional
    medium: string # optional
quality:
  - started_at is never in the future
  - no more than 20% of rows may have a null campaign.source
example_payload:
  account_id: a-1042
  email: name@example.com
  plan: team
  started_at: "2025-04-09T12:00:00Z"
  campaign: { source: newsletter, medium: email }
