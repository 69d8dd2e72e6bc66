// How quickly the built command line starts, and checks a large repository. Run `npm run build:cli` first.
import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { stringify } from "yaml";
import { BIN, givenRepository, plainEnvironment, type Repository } from "@/test/repository";
import { reportRatio } from "./measure";

// This variable makes every start of Node read a file of certificates, which would flatter each ratio.
const env = { ...plainEnvironment(), NODE_EXTRA_CA_CERTS: undefined };

function contract(index: number, version: string, extra: readonly string[] = []): string {
  const names = [...Array.from({ length: 20 }, (_, field) => `field_${field}`), ...extra];
  const properties = names.map((name, field) => ({
    name,
    logicalType: field % 2 ? "string" : "integer",
    required: field % 3 === 0,
    description: `What ${name} means to those who read it.`,
  }));
  const customProperties = [{ property: "consumers", value: [{ id: `reader-${index}`, fields: ["field_1"] }] }];
  const head = { apiVersion: "v3.1.0", kind: "DataContract", id: `contract-${index}`, version, status: "active" };
  return stringify({ ...head, schema: [{ name: `table_${index}`, properties }], customProperties });
}

function node(cwd: string, words: readonly string[], more = {}): string {
  const { status, stdout, stderr } = spawnSync(process.execPath, words, {
    cwd,
    env: { ...env, ...more },
    encoding: "utf8",
  });
  if (status !== 0) throw new Error(`${words.join(" ")} exited with ${status}:\n${stdout}${stderr}`);
  return stderr;
}

/** The quickest run of each, taken in turns, so that a busy spell slows both alike. */
function race(cwd: string, rounds: number, ...commands: readonly (readonly string[])[]): [number, number] {
  const quickest: [number, number] = [Infinity, Infinity];
  for (let round = 0; round < rounds; round++) {
    for (const index of [0, 1] as const) {
      const start = performance.now();
      node(cwd, commands[index] ?? []);
      quickest[index] = Math.min(quickest[index], performance.now() - start);
    }
  }
  return quickest;
}

function repositoryOf(count: number): Repository {
  const indexes = Array.from({ length: count }, (_, index) => index);
  const changed = indexes.filter((index) => index % 10 === 0);
  const repository = givenRepository(
    Object.fromEntries(indexes.map((index) => [`contracts/${index}.yaml`, contract(index, "1.0.0")])),
  );
  repository.write({
    ...Object.fromEntries(changed.map((index) => [`contracts/${index}.yaml`, contract(index, "1.1.0", ["seats"])])),
    "contracts/CHANGELOG.md": changed.map((index) => `- contract-${index} 1.1.0: Add seats\n`).join(""),
  });
  return repository;
}

const CHECK = [BIN, "check", "--base", "main"];

function gitProcesses({ root }: Repository): number {
  const [log, wrapper] = [join(root, ".git/started"), join(root, ".git/git")];
  const git = spawnSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).stdout.trim();
  writeFileSync(wrapper, `#!/bin/sh\necho >> '${log}'\nexec '${git}' "$@"\n`);
  chmodSync(wrapper, 0o755);
  node(root, CHECK, { PATH: join(root, ".git") + delimiter + process.env.PATH });
  return readFileSync(log).length;
}

const [small, large] = [repositoryOf(10), repositoryOf(1000)];
small.write({ "old.yaml": contract(0, "1.0.0") });
const diff = [BIN, "diff", "old.yaml", "contracts/0.yaml"];
reportRatio("a cold diff against `node -e 0`", ...race(small.root, 40, diff, ["-e", "0"]), { atMost: 3 });

const parseAll = `const fs = require("fs"), { parse } = require(${JSON.stringify(createRequire(import.meta.url).resolve("yaml"))});
for (const name of fs.readdirSync("contracts")) if (name.endsWith(".yaml")) parse(fs.readFileSync("contracts/" + name, "utf8"));`;
reportRatio("check of 1,000 contracts against parsing them", ...race(large.root, 5, CHECK, ["-e", parseAll]), {
  atMost: 1.5,
});

const peak = "data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))";
reportRatio(
  "its peak memory against 300 MB",
  Number(node(large.root, ["--import", peak, ...CHECK])) / 1024,
  300,
  { atMost: 1 },
  "MB",
);
reportRatio(
  "its git processes against those for 10 contracts",
  gitProcesses(large),
  gitProcesses(small),
  { atMost: 1 },
  "processes",
);
for (const repository of [small, large]) repository.remove();
