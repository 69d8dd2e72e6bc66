import { execFileSync } from "node:child_process";
import { mkdtempSync } from "node:fs";
import { tmpdir, userInfo } from "node:os";
import { join } from "node:path";
import { createConnection } from "mysql2/promise";
import { freePort } from "../ports";
import { startProgram } from "./program";

export interface MysqlServer {
  /** The superuser's way into an empty database. */
  readonly url: string;
  execute(sql: string): Promise<unknown>;
  remove(): Promise<void>;
}

/** A throw-away MySQL on loopback. It may read any file, so that tests show what stops a SQL rule from doing so. */
export async function startMysql(mysqld: string): Promise<MysqlServer> {
  const directory = mkdtempSync(join(tmpdir(), "countersign-mysql-"));
  const port = await freePort();
  const flags = [
    "--no-defaults",
    `--datadir=${join(directory, "data")}`,
    `--user=${userInfo().username}`,
    "--skip-log-bin",
  ];
  flags.push(
    "--performance-schema=OFF",
    "--innodb-flush-method=nosync",
    "--innodb-doublewrite=OFF",
    "--innodb-redo-log-capacity=8M",
  );
  execFileSync(mysqld, [...flags, "--initialize-insecure"], { stdio: "pipe" });

  flags.push("--bind-address=127.0.0.1", `--port=${port}`, `--socket=${join(directory, "socket")}`, "--mysqlx=OFF");
  // A zone far from UTC shows up any code that trusts the server's.
  flags.push("--default-time-zone=+12:00", "--secure-file-priv=");
  const root = `mysql://root@127.0.0.1:${port}`;
  const remove = await startProgram([mysqld, ...flags], directory, () =>
    createConnection(root).then((probe) => probe.end().then(() => true)),
  );
  const connection = await createConnection(root);
  for (const sql of ["CREATE DATABASE shop", "USE shop", "SET time_zone = '+00:00'"]) await connection.query(sql);
  return {
    url: `${root}/shop`,
    execute: (sql) => connection.query(sql),
    remove: () => connection.end().finally(remove),
  };
}
