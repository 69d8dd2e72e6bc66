// `npm run test:install [-- pack|git]` installs Countersign outside the checkout, from `npm pack` and from a local git
// URL (the last commit), and has each take a breaking change through sign-off.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { odcs } from "@/test/odcs";
import { emailOf, type Server, startServer, tokenOf } from "@/test/server";

const root = join(import.meta.dirname, "..");
// `npm run` passes on this checkout's .npmrc, which a user would not have.
const env = { ...process.env, npm_config_ignore_scripts: undefined, npm_config_local_prefix: undefined };

function run(cwd: string, program: string, ...args: string[]): string {
  const options = { cwd, env: { ...env, COUNTERSIGN_TOKEN: tokenOf("admin") }, encoding: "utf8" } as const;
  return execFileSync(program, args, { ...options, stdio: ["ignore", "pipe", "inherit"] }).trim();
}

const SOURCES: Record<string, (directory: string) => string> = {
  pack(directory) {
    run(root, process.execPath, "scripts/ready.mjs");
    return join(directory, run(root, "npm", "pack", "--loglevel=error", "--pack-destination", directory));
  },
  git: () => `git+${pathToFileURL(root).href}`,
};

async function signOff({ api, url }: Server): Promise<void> {
  const propose = async (version: string, fields: string[]): Promise<{ id: string; signOffs: object[] }> =>
    (await api("producer", "POST", "/proposals", { source: odcs({ version, fields }), summary: "A change" })).body;
  const publish = async (id: string): Promise<number> =>
    (await api("producer", "POST", `/proposals/${id}/publish`, {})).status;

  assert.equal(await publish((await propose("1.0.0", ["tier", "total"])).id), 200);
  const consumer = { team: "marketing", leads: [emailOf("marketer")], fields: ["tier"] };
  await api("marketer", "PUT", "/contracts/orders/consumers/emails", consumer);
  const { id, signOffs } = await propose("2.0.0", ["total"]);
  assert.equal(await publish(id), 409);
  const { digest } = signOffs[0] as { digest: string };
  await api("marketer", "POST", `/proposals/${id}/sign-offs`, { consumer: "emails", digest, decision: "approve" });
  assert.equal(await publish(id), 200);

  const page = await (await fetch(`${url}/sign-in`)).text();
  assert.equal((await fetch(url + /\/_next\/static\/[^"]+\.css/.exec(page)?.[0])).status, 200);
}

for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(SOURCES)) {
  const source = SOURCES[name];
  if (!source) throw new Error("Usage: npm run test:install [-- pack|git]");
  const directory = mkdtempSync(join(tmpdir(), "countersign-install-"));
  try {
    writeFileSync(join(directory, "package.json"), "{}");
    run(directory, "npm", "install", "--loglevel=error", "--prefer-offline", "--no-audit", source(directory));
    const bin = join(directory, "node_modules/.bin/countersign");
    const server = await startServer({}, bin);
    try {
      await signOff(server);
      run(directory, bin, "backup", "backup.gz", "--from", server.url);
    } finally {
      assert.equal(await server.stop(), 0, server.output());
    }
    console.log(`Installed from ${name}, it published a breaking change once its consumer had signed.`);
  } finally {
    rmSync(directory, { recursive: true, force: true });
  }
}
