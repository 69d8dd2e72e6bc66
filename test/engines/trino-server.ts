import { mkdirSync, mkdtempSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { freePort } from "../ports";
import { startProgram } from "./program";

export interface TrinoServer {
  readonly url: string;
  execute(sql: string): Promise<unknown>;
  remove(): Promise<void>;
}

/** A throw-away Trino on loopback with one catalog, in memory. `prefix` is where conda-forge's package is installed. */
export async function startTrino(prefix: string): Promise<TrinoServer> {
  const home = join(prefix, "opt/trino-server");
  const directory = mkdtempSync(join(tmpdir(), "countersign-trino-"));
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  for (const folder of ["etc/catalog", "plugin"]) mkdirSync(join(directory, folder), { recursive: true });
  symlinkSync(join(home, "plugin/memory"), join(directory, "plugin/memory"));
  writeFileSync(join(directory, "etc/catalog/memory.properties"), "connector.name=memory");
  const settings = [`http-server.http.port=${port}`, `discovery.uri=${origin}`, "node.environment=test"];
  settings.push("node.bind-ip=127.0.0.1", "node.internal-address=127.0.0.1");
  writeFileSync(join(directory, "etc/config.properties"), settings.join("\n"));

  async function execute(sql: string): Promise<unknown> {
    const headers = {
      "X-Trino-User": "loader",
      "X-Trino-Catalog": "memory",
      "X-Trino-Schema": "default",
      "X-Trino-Time-Zone": "UTC",
    };
    let response = await fetch(`${origin}/v1/statement`, { method: "POST", headers, body: sql });
    for (;;) {
      const page = (await response.json()) as { nextUri?: string; error?: { message: string } };
      if (page.error) throw new Error(page.error.message);
      if (!page.nextUri) return true;
      response = await fetch(page.nextUri, { headers });
    }
  }

  const java = [
    "-Xmx2G",
    "-XX:TieredStopAtLevel=1",
    "-Djdk.attach.allowAttachSelf=true",
    "-Dconfig=etc/config.properties",
  ];
  const command = [
    join(prefix, "bin/java"),
    ...java,
    "-cp",
    join(home, "lib/*"),
    "io.trino.server.TrinoServer",
  ] as const;
  const remove = await startProgram(command, directory, () =>
    execute("CREATE TABLE IF NOT EXISTS ready AS SELECT 1 AS yes"),
  );
  return { url: `trino://reader@127.0.0.1:${port}/memory/default`, execute, remove };
}
