import { mkdtempSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { beforeEach, describe, expect, test } from "vitest";
import { readProvisionFile } from "./provision-file";
import { readSettings } from "./settings";

let directory: string;
beforeEach(() => {
  directory = mkdtempSync(join(tmpdir(), "countersign-settings-"));
  return () => rmSync(directory, { recursive: true });
});

const read = (environment = {}) => readSettings({ COUNTERSIGN_DATA_DIR: directory, ...environment });

test("with nothing set it listens on loopback, under a secret that it makes once and keeps private", () => {
  const settings = read({ PORT: "", DATABASE_URL: " " });
  expect(settings).toMatchObject({
    host: "127.0.0.1",
    port: 3000,
    url: "http://localhost:3000",
    databaseUrl: undefined,
  });
  expect(settings.secret).toMatch(/^[0-9a-f]{64}$/);
  expect(read().secret).toBe(settings.secret);
  expect(statSync(join(directory, "secret")).mode & 0o077).toBe(0);
});

test("the public address loses its last slash", () => {
  expect(read({ COUNTERSIGN_URL: "https://Contracts.example.com/ " }).url).toBe("https://contracts.example.com");
});

test.each([
  ["PORT", "eighty"],
  ["PORT", "70000"],
  ["DATABASE_URL", "mysql://user:hunter2@host/db"],
  ["COUNTERSIGN_URL", "contracts.example.com"],
  ["COUNTERSIGN_URL", "https://example.com/contracts"],
  ["COUNTERSIGN_SECRET", "hunter2"],
  ["COUNTERSIGN_SMTP_URL", "user:hunter2@host"],
  ["COUNTERSIGN_LOG_LEVEL", "loud"],
  ["COUNTERSIGN_MAX_FIELDS", "many"],
  ["COUNTERSIGN_MAX_READS_PER_MINUTE", "0"],
])("%s=%s is refused by name, with no secret repeated and nothing written", (name, value) => {
  expect(() => read({ [name]: value })).toThrow(new RegExp(`^${name} must (?!.*hunter2)`));
  expect(readdirSync(directory)).toEqual([]);
});

test("half a single sign-on names the other half", () => {
  expect(() => read({ COUNTERSIGN_OIDC_ISSUER: "https://login.example.com", COUNTERSIGN_OIDC_CLIENT_ID: "a" })).toThrow(
    "Single sign-on also needs COUNTERSIGN_OIDC_CLIENT_SECRET.",
  );
});

describe("the provisioning file", () => {
  const token = "t".repeat(32);
  function provisionFrom(content: string | Buffer) {
    writeFileSync(join(directory, "people.yaml"), content);
    return readProvisionFile(join(directory, "people.yaml"), { LEAD_TOKEN: token });
  }

  const text =
    "teams: [{ id: 2024 }]\nusers:\n  - email: Lead@Example.com\n    name:\n    password: 00123456\n    token: ${LEAD_TOKEN}\n";
  test.each([
    ["as it is", text],
    ["from Windows", `\uFEFF${text.replaceAll("\n", "\r\n")}`],
    ["in UTF-16", Buffer.from(`\uFEFF${text}`, "utf16le")],
  ])("is read %s", (_, content) => {
    expect(provisionFrom(content)).toEqual({
      teams: [{ id: "2024", groups: [] }],
      users: [{ email: "lead@example.com", role: "member", teams: [], password: "00123456", token }],
    });
  });

  test.each([
    ["users:\n  - email: a@example.com\n    role: boss", /people.yaml:3:5: users.0.role: /],
    ["users:\n  - email: a@example.com\n    token: short", /:3:5: users.0.token: Use 32 characters/],
    ["users:\n  - email: a@example.com\n    token: ${MISSING}", /:3:5: users.0.token: The variable MISSING is not set/],
    [
      "users:\n  - email: a@example.com\n  - email: A@example.com",
      /:3:5: users.1.email: Someone above has the same email/,
    ],
    ["people: []", /Unrecognized key: "people"/],
    ["users: [", /^COUNTERSIGN_PROVISION: .*people.yaml:1:/],
  ])("%j is refused at its place", (content, message) => {
    expect(() => provisionFrom(content)).toThrow(message);
  });
});
