// Who may do what. A new operation or route needs one line here.
import { emailOf } from "../given";
import { CALLERS, PASSWORD, type Samples } from "./world";

const ADMIN = ["admin"];
const ADMIN_READING = ["admin", "readOnly"];
const TEAM = ["owner", "service"];
const TEAM_OR_ADMIN = [...TEAM, "admin"];
const LEAD = ["lead"];
const LEAD_OR_ADMIN = ["lead", "admin"];
const MEMBERS = [...TEAM_OR_ADMIN, "lead", "outsider"];
const PEOPLE = ["owner", "admin", "lead", "outsider", "viewer"];
const PEOPLE_READING = [...PEOPLE, "readOnly"];
const INSIDERS = [...PEOPLE_READING, "service"];
const READERS = [...INSIDERS, "guest"];
const ANYONE = CALLERS;

/** Who is let in, with what input, and the status that they then get where it is no success. All others are refused. */
export type Row = readonly [allowed: readonly string[], input?: object, status?: number];

export function operationRows(has: Samples): Record<string, Row> {
  const orders = { id: "orders" };
  const version = { ...orders, version: "1.0.0" };
  const report = { consumer: "report" };
  const term = { id: "net-revenue" };
  const garden = { id: "garden" };
  const files = { id: "files" };
  const colleague = { email: emailOf("colleague") };
  const approval = { decision: "approve", consumers: [has.impact] };
  const event = {
    eventType: "COMPLETE",
    eventTime: "2027-01-04T09:00:00Z",
    job: { namespace: "etl", name: "copy" },
    run: { runId: "1" },
    inputs: [{ namespace: "db", name: "orders" }],
  };
  return {
    listContracts: [READERS, { q: "total" }],
    getCatalogFilters: [READERS],
    quickSearch: [READERS, { q: "orders" }],
    getFieldReaders: [READERS, { ...orders, field: "total" }],
    exportFields: [READERS, orders],

    getContract: [READERS, orders],
    getVersion: [READERS, version],
    getSource: [READERS, version],
    exportVersion: [READERS, { ...version, format: "odcs" }],
    getChangelog: [READERS, orders],
    getEvidence: [READERS, version],
    compareVersions: [READERS, { ...orders, from: "1.0.0", to: "newest" }],
    retireMajor: [TEAM_OR_ADMIN, { id: "unread", major: "1" }],
    setMode: [ADMIN, { ...orders, mode: "warn", reason: "Moving" }],
    offerOwnership: [TEAM_OR_ADMIN, { ...orders, team: "finance" }],
    answerOffer: [["outsider"], { id: "plants", decision: "accept" }],
    recordCodeCheck: [TEAM, orders],

    listProposals: [READERS],
    propose: [MEMBERS, { source: has.source, summary: "A name" }],
    previewProposal: [INSIDERS, { source: has.source }],
    getProposal: [READERS, has.breaking],
    getProposalSource: [READERS, has.breaking],
    getProposalTimeline: [READERS, has.breaking],
    reviseProposal: [TEAM, { ...has.breaking, summary: "Reworded" }],
    openProposal: [TEAM, has.draft],
    withdrawProposal: [TEAM_OR_ADMIN, has.breaking],
    signProposal: [LEAD, { ...has.breaking, ...has.impact, decision: "approve" }],
    signTogether: [LEAD, { ...has.breaking, ...approval }],
    signByLink: [ANYONE, { ...has.breaking, ...approval, key: has.signKey }],
    waiveSignOff: [ADMIN, { ...has.breaking, ...has.impact, reason: "Away" }],
    remindLeads: [TEAM, has.breaking],
    publishProposal: [TEAM, has.ready],

    listConsumers: [READERS],
    getConsumer: [READERS, report],
    getConsumerHistory: [READERS, report],
    editConsumer: [LEAD_OR_ADMIN, { ...report, name: "Report" }],
    putConsumer: [LEAD_OR_ADMIN, { ...orders, ...report, fields: ["tier"] }],
    removeConsumer: [LEAD_OR_ADMIN, { ...orders, ...report }],
    offerConsumer: [MEMBERS, { consumer: "stray", email: emailOf("deputy") }],

    listComments: [READERS, has.breaking],
    addComment: [PEOPLE, { ...has.breaking, text: "Why?" }],
    listRequests: [READERS, orders],
    makeRequest: [PEOPLE, { ...orders, text: "Add a region" }],
    answerRequest: [TEAM, { ...orders, request: 1, status: "taken" }],

    importLineage: [MEMBERS, { files: [has.sql] }],
    importGraph: [MEMBERS, has.graph],
    receiveLineageEvent: [MEMBERS, { event }],
    receiveLineageEvents: [MEMBERS, { events: [event] }],
    getLineage: [READERS, orders],
    getProposalLineage: [READERS, has.breaking],
    listSuggestions: [READERS],
    claimSuggestion: [LEAD_OR_ADMIN, { node: "board", team: "marketing" }],
    dismissSuggestion: [ADMIN, { node: "board" }],
    findFieldsRead: [INSIDERS, { ...orders, sql: "select total from orders" }],
    listPersonalFields: [READERS],
    listUncovered: [READERS],

    listTerms: [READERS],
    getTerm: [READERS, term],
    defineTerm: [TEAM_OR_ADMIN, { name: "Margin", definition: "What is left.", team: "checkout" }],
    transferTerm: [ADMIN, { id: "unused", team: "finance" }],
    removeTerm: [TEAM_OR_ADMIN, { id: "unused" }],
    proposeMeaning: [MEMBERS, { id: "unused", summary: "Defined", definition: "Not in use." }],
    signMeaning: [LEAD, { ...has.meaning, decision: "approve", consumers: [has.meaningImpact] }],
    waiveMeaning: [ADMIN, { ...has.meaning, ...has.meaningImpact, reason: "Away" }],
    publishMeaning: [TEAM, has.meaning, 409],
    withdrawMeaning: [TEAM, has.meaning],
    getGlossaryGaps: [READERS],
    importTerms: [
      TEAM_OR_ADMIN,
      {
        team: "checkout",
        files: [{ name: "m.yml", text: "metrics:\n- { name: visits, type: simple, description: Visits. }" }],
      },
    ],
    exportTerms: [READERS],

    listProducts: [READERS],
    getProduct: [READERS, garden],
    updateProduct: [TEAM_OR_ADMIN, { ...garden, name: "Garden" }],
    addPlan: [TEAM_OR_ADMIN, { ...garden, title: "Seeds" }],
    finishPlan: [TEAM_OR_ADMIN, { ...garden, plan: 1 }],
    removePlan: [TEAM_OR_ADMIN, { ...garden, plan: 1 }],
    rateProduct: [LEAD, { ...garden, score: 4 }],
    getInsights: [READERS],

    getHealth: [READERS, orders],
    getHealthHistory: [READERS, orders],
    getStatus: [READERS],
    reportRun: [TEAM_OR_ADMIN, has.run],
    reportResults: [TEAM_OR_ADMIN, { ...orders, document: {} }, 422],
    receiveAlert: [ANYONE, { ...orders, key: has.alertKey, document: {} }, 422],
    listRuns: [READERS, orders],
    getRun: [READERS, { ...orders, run: has.runId }],
    validatePayloads: [INSIDERS, { ...orders, payload: { tier: "gold" } }],
    listIncidents: [READERS],
    getIncident: [READERS, { id: 1 }],
    reportProblem: [PEOPLE, { ...orders, summary: "It is empty" }],
    respondToIncident: [TEAM_OR_ADMIN, { id: 1, text: "On it" }],
    resolveIncident: [TEAM_OR_ADMIN, { id: 1, text: "Reloaded" }],
    getMonitor: [READERS, orders],
    setMonitor: [TEAM_OR_ADMIN, { ...orders, runbook: "Reload it" }],
    testNow: [TEAM_OR_ADMIN, orders],
    makeAlertAddress: [TEAM_OR_ADMIN, orders],
    listConnections: [ADMIN_READING],
    addConnection: [ADMIN, { id: "more", address: has.folder, teams: [] }],
    editConnection: [ADMIN, { ...files, samples: true }],
    tryConnection: [ADMIN, files],
    removeConnection: [ADMIN, files],
    getRotation: [READERS, { team: "checkout" }],
    setRotation: [TEAM_OR_ADMIN, { team: "checkout", shiftDays: 3 }],
    addOverride: [TEAM_OR_ADMIN, has.override],
    removeOverride: [TEAM_OR_ADMIN, { team: "checkout", id: 1 }],

    getInbox: [PEOPLE_READING],
    countInbox: [PEOPLE_READING],
    listNotifications: [PEOPLE_READING],
    markRead: [PEOPLE, { through: 1 }],
    getMailChoice: [PEOPLE_READING],
    chooseMail: [PEOPLE, { mail: "urgent" }],
    testMail: [PEOPLE, {}, 409],
    listFollowed: [PEOPLE_READING],
    followContract: [PEOPLE, { ...orders, following: true }],
    listChannels: [READERS],
    addChannel: [
      ["owner", "admin"],
      { owner: { kind: "team", id: "checkout" }, kind: "email", address: "team@example.com" },
      409,
    ],
    testChannel: [["owner", "admin"], { id: 1 }, 409],
    removeChannel: [["owner", "admin"], { id: 1 }],
    getNotificationRules: [ADMIN_READING],
    updateNotificationRules: [ADMIN, { privacyContact: colleague.email }],
    listDeliveries: [ADMIN_READING],
    retryDeliveries: [ADMIN],
    dropDelivery: [ADMIN, { id: has.failedJob }],
    getAbsence: [PEOPLE_READING],
    nameStandIn: [
      PEOPLE,
      { standIn: emailOf("deputy"), backOn: new Date(Date.now() + 5e8).toISOString().slice(0, 10) },
    ],
    endAbsence: [PEOPLE],
    getLeftBehind: [ADMIN_READING, colleague],

    getFeed: [READERS],
    exportContracts: [READERS],
    getBadgeLink: [READERS, orders],
    getBadge: [ANYONE, { ...orders, key: has.badgeKey }],

    listPeople: [INSIDERS],
    getPerson: [INSIDERS, colleague],
    invitePerson: [ADMIN, { email: "new@example.com" }],
    updatePerson: [ADMIN, { ...colleague, role: "admin" }],
    sendPasswordLink: [ADMIN, colleague],
    getProfile: [PEOPLE_READING],
    updateProfile: [PEOPLE, { name: "Renamed" }],
    changePassword: [PEOPLE, { current: PASSWORD, password: "another for tests" }],
    endSessions: [PEOPLE],
    requestLink: [ANYONE, { ...colleague, purpose: "signIn" }, 409],
    getSignInRules: [ADMIN_READING],
    updateSignInRules: [ADMIN, { guestsCanRead: true }],
    listTeams: [READERS],
    createTeam: [ADMIN, { name: "Growth" }],
    updateTeam: [ADMIN, { id: "checkout", mode: "warn" }],
    listTokens: [PEOPLE_READING],
    createToken: [["owner", "admin"], { name: "CI", team: "checkout" }],
    revokeToken: [["owner", "admin"], { id: 1 }],
    listAuditLog: [ADMIN_READING],
    exportAuditLog: [ADMIN_READING],
  };
}

/** The other doors, by their folder under app/api and then by request. */
export function routeRows(has: Samples): Record<string, Record<string, Row>> {
  const schema = {
    schema: JSON.stringify({ type: "record", name: "orders", fields: [{ name: "tier", type: "string" }] }),
  };
  return {
    health: { "GET /health": [ANYONE] },
    "v1/openapi.json": { "GET /v1/openapi.json": [ANYONE] },
    backup: { "POST /backup": [ADMIN] },
    metrics: { "GET /metrics": [["service", "readOnly"]] },
    mcp: {
      "POST /mcp": [
        INSIDERS,
        {
          jsonrpc: "2.0",
          id: 1,
          method: "tools/call",
          params: { name: "check_draft", arguments: { source: has.source } },
        },
      ],
    },
    "datacontracts/[...id]": {
      "GET /datacontracts/orders": [READERS],
      "PUT /datacontracts/orders": [MEMBERS, { ...has.document, version: "3.0.0", schema: [] }, 409],
    },
    "test-results": { "POST /test-results": [TEAM_OR_ADMIN, { dataContractId: "orders" }, 422] },
    "schema-registry/[[...path]]": {
      "GET /schema-registry/subjects": [READERS],
      "GET /schema-registry/schemas": [READERS],
      "GET /schema-registry/schemas/ids/1": [READERS, {}, 404],
      "POST /schema-registry/subjects/clicks/versions": [[...TEAM, "lead", "outsider"], schema],
      "POST /schema-registry/subjects/orders/versions": [TEAM, schema, 409],
      "POST /schema-registry/compatibility/subjects/orders/versions": [INSIDERS, schema],
      "DELETE /schema-registry/subjects/orders": [TEAM_OR_ADMIN, {}, 404],
      "DELETE /schema-registry/subjects/orders/versions/1": [TEAM_OR_ADMIN, {}, 404],
      "PUT /schema-registry/config": [ADMIN, { compatibility: "NONE" }],
      "PUT /schema-registry/config/orders": [TEAM_OR_ADMIN, { compatibility: "NONE" }],
      "PUT /schema-registry/mode": [ADMIN, { mode: "IMPORT" }],
      "PUT /schema-registry/mode/orders": [TEAM_OR_ADMIN, { mode: "IMPORT" }],
    },
    // Every operation has a row above, and the browser tests sign in.
    "v1/[...path]": {},
    "auth/[...nextauth]": {},
  };
}
