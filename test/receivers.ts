// A mail server and a web server on loopback, which keep what they are sent.
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { text } from "node:stream/consumers";
import { simpleParser } from "mailparser";
import { SMTPServer } from "smtp-server";

export interface Mail {
  /** From the envelope. */
  readonly to: string[];
  readonly subject: string;
  readonly text: string;
  readonly html: string;
  readonly headers: string[];
}

export async function startMailServer() {
  const mails: Mail[] = [];
  const refusing = { code: 0 };
  const server = new SMTPServer({
    authOptional: true,
    disabledCommands: ["STARTTLS"],
    disableReverseLookup: true,
    closeTimeout: 100,
    onRcptTo: (_address, _session, done) =>
      done(refusing.code ? Object.assign(new Error("No"), { responseCode: refusing.code }) : null),
    onData: (stream, { envelope }, done) =>
      simpleParser(stream).then(({ subject, text, html, headers }) => {
        const to = envelope.rcptTo.map(({ address }) => address);
        mails.push({ to, subject, text, html, headers: [...headers.keys()] });
        done();
      }, done),
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  // A sender that is killed drops its connection.
  server.on("error", () => undefined);
  const url = `smtp://127.0.0.1:${server.server.address().port}`;
  return { url, mails, refusing, stop: () => new Promise<void>((done) => server.close(done)) };
}

export interface Reply {
  readonly status: number;
  readonly headers?: Record<string, string>;
  readonly body?: string;
}

/** Gives the `replies` in turn, and then 200. */
export async function startReceiver() {
  const posts: { path: string; headers: IncomingHttpHeaders; body: string }[] = [];
  const replies: Reply[] = [];
  const server = createServer(async (request, response) => {
    posts.push({ path: request.url!, headers: request.headers, body: await text(request) });
    const { status, headers, body } = replies.shift() ?? { status: 200 };
    response.writeHead(status, headers).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}`, port, posts, replies, stop: () => void server.close() };
}
