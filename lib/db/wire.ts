import { Duplex } from "node:stream";
import type { PGlite } from "@electric-sql/pglite";
import pg from "pg";
import type { Connections } from "./open";

const TERMINATE = 0x58;

/**
 * A pool of one connection whose socket is a stream into PGlite. The pool is the mutex over PGlite's single session,
 * no port is opened, and errors and types arrive exactly as from a Postgres server.
 */
export function connectToPGlite(pglite: PGlite): Connections {
  const pool = new pg.Pool({
    max: 1,
    idleTimeoutMillis: 0,
    connectionTimeoutMillis: 60_000,
    ssl: false,
    user: "postgres",
    database: "postgres",
    stream: () => socketInto(pglite),
    onConnect: (client) => client.query("SET TIME ZONE 'UTC'"),
  });
  return { pool, close: () => pool.end().then(() => pglite.close()) };
}

function socketInto(pglite: PGlite): Duplex {
  // A connection dropped in mid-transaction would otherwise hand that transaction to this one.
  let queue: Promise<unknown> = pglite.exec("ROLLBACK");

  function send(bytes: Buffer, done: (error?: Error) => void): void {
    if (bytes[0] === TERMINATE) {
      socket.push(null);
      return done();
    }
    queue = queue
      .then(() => pglite.runExclusive(() => pglite.execProtocolRaw(bytes)))
      .then((answer) => {
        const copy = Buffer.from(answer);
        // Queries run on the main thread; waiting a turn lets other I/O run between them.
        if (copy.length > 0) setImmediate(() => socket.push(copy));
        done();
      }, done);
  }

  const nothing = (): void => undefined;
  const socket: Duplex = new Duplex({
    read: nothing,
    write: (chunk: Buffer, _encoding, done) => send(chunk, done),
    writev: (chunks, done) => send(Buffer.concat(chunks.map(({ chunk }) => chunk as Buffer)), done),
  });
  const connect = (): void => process.nextTick(() => socket.emit("connect"));
  return Object.assign(socket, { connect, setNoDelay: nothing, setKeepAlive: nothing, ref: nothing, unref: nothing });
}
