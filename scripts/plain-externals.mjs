// Turbopack imports `pg` as `pg-587764f78a6c7a9c`, a link in .next/node_modules, and npm packs no links. With the plain
// names back, the build runs wherever its dependencies are installed. `npm run test:install` shows that it does.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const HASH = /-[0-9a-f]{16}$/;

export function usePlainExternals(output) {
  const links = join(output, "node_modules");
  if (!existsSync(links)) return;
  const names = readdirSync(links)
    .flatMap((name) => (name.startsWith("@") ? readdirSync(join(links, name)) : name))
    .filter((name) => HASH.test(name));

  const files = readdirSync(join(output, "server"), { recursive: true }).filter((name) => name.endsWith(".js"));
  for (const file of files.map((name) => join(output, "server", name))) {
    const before = readFileSync(file, "utf8");
    const after = names.reduce((text, name) => text.replaceAll(name, name.replace(HASH, "")), before);
    if (after !== before) writeFileSync(file, after);
  }
  rmSync(links, { recursive: true });
}
