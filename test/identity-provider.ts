import { once } from "node:events";
import { createServer } from "node:http";
import Provider from "oidc-provider";
import { freePort } from "./ports";

export interface IdentityProvider {
  /** What a server needs to use it. */
  readonly env: Record<string, string>;
  /** The claims of whoever signs in next. */
  person: { sub: string } & Record<string, unknown>;
  close(): void;
}

/** A real OpenID Connect provider on loopback. In place of a login page, it signs in `person` and consents for them. */
export async function startIdentityProvider(registryUrl: string): Promise<IdentityProvider> {
  const port = await freePort();
  const issuer = `http://127.0.0.1:${port}`;
  const client = { client_id: "countersign", client_secret: "only for tests" };
  const scopes = "openid email profile groups";
  const provider = new Provider(issuer, {
    clients: [{ ...client, redirect_uris: [`${registryUrl}/api/auth/callback/oidc`] }],
    claims: { email: ["email", "email_verified"], profile: ["name"], groups: ["groups"] },
    features: { devInteractions: { enabled: false } },
    pkce: { required: () => true },
    ttl: { AccessToken: 600, Grant: 600, IdToken: 600, Interaction: 600, Session: 600 },
    findAccount: (_context, accountId) => ({ accountId, claims: () => self.person }),
  });

  const protocol = provider.callback();
  const server = createServer(async (request, response) => {
    if (!request.url?.startsWith("/interaction/")) return protocol(request, response);
    const accountId = self.person.sub;
    const grant = new provider.Grant({ accountId, clientId: client.client_id });
    grant.addOIDCScope(scopes);
    await provider.interactionFinished(request, response, {
      login: { accountId },
      consent: { grantId: await grant.save() },
    });
  });
  await once(server.listen(port, "127.0.0.1"), "listening");

  const self: IdentityProvider = {
    env: {
      COUNTERSIGN_OIDC_ISSUER: issuer,
      COUNTERSIGN_OIDC_CLIENT_ID: client.client_id,
      COUNTERSIGN_OIDC_CLIENT_SECRET: client.client_secret,
      COUNTERSIGN_OIDC_SCOPES: scopes,
      COUNTERSIGN_OIDC_NAME: "Acme ID",
    },
    person: { sub: "nobody" },
    close: () => server.close().closeAllConnections(),
  };
  return self;
}
