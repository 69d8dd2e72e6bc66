// Every page, over the demo, on a phone.
import { readdirSync } from "node:fs";
import AxeBuilder from "@axe-core/playwright";
import { emailOf } from "@/lib/demo/company";
import { startServer } from "@/test/server";
import { expect, expectAccessible, PHONE, signIn, test as base } from "./fixtures";

const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, use) => {
      const server = await startServer({}, undefined, "demo");
      await use(server);
      await server.stop();
    },
    { scope: "worker", timeout: 300_000 },
  ],
});

const PAGES = readdirSync("app", { recursive: true })
  .map(String)
  .filter((file) => file.endsWith("page.tsx"))
  .map((file) => `/${file}`.replace(/\/\(\w+\)|\/page\.tsx$/g, "") || "/");

/** An address for each start of a path that has a parameter. A page without one is its own address. */
async function samplesFrom(get): Promise<Record<string, string>> {
  const first = async (path: string) => (await get(path)).items[0];
  const proposal = (await get("/proposals?status=open")).items.find(
    ({ asked, team }) => asked > 0 && team.id === "data",
  );
  const contract = `/contracts/${encodeURIComponent(proposal.contract.id)}`;
  const incident = await first("/incidents");
  const tested = `/contracts/${encodeURIComponent(incident.contract.id)}`;
  return {
    "/contracts/[id]/health/runs/[run]": `${tested}/health/runs/${(await first(`${tested}/runs`)).id}`,
    "/contracts/[id]": contract,
    "/proposals/[id]": `/proposals/${proposal.id}`,
    "/consumers/[id]": `/consumers/${(await first("/consumers")).id}`,
    "/glossary/[id]": `/glossary/${(await first("/terms")).id}`,
    "/products/[id]": `/products/${(await first("/products")).id}`,
    "/incidents/[id]": `/incidents/${incident.id}`,
    "/settings/people/[email]": `/settings/people/${emailOf("marketer")}`,
  };
}

test("every page opens, is accessible in light and dark, fits a phone and asks no other host", async ({
  pageAs,
  server,
}) => {
  test.setTimeout(900_000);
  const [admin, stranger] = [await pageAs(null, PHONE), await pageAs(null, PHONE)];
  await signIn(admin.context(), emailOf("admin"), /with the password (\S+)/.exec(server.output())![1]);
  const samples = await samplesFrom(async (path: string) => (await admin.request.get(`/api/v1${path}`)).json());
  const foreign: string[] = [];
  for (const page of [admin, stranger])
    page.on("request", (request) => request.url().startsWith(`${server.url}/`) || foreign.push(request.url()));

  for (const route of PAGES) {
    const start = Object.keys(samples).find((each) => route.startsWith(each));
    const address = start ? route.replace(start, samples[start]) : route;
    expect(address, "This page needs a sample address").not.toContain("[");

    const page = route.startsWith("/sign") ? stranger : admin;
    await page.emulateMedia({ colorScheme: "light", reducedMotion: "reduce" });
    expect.soft((await page.goto(address))?.status(), route).toBe(200);
    expect.soft(await expectAccessible(page).then(() => "", String), route).toBe("");
    await page.emulateMedia({ colorScheme: "dark" });
    const { violations } = await new AxeBuilder({ page }).withRules("color-contrast").setLegacyMode().analyze();
    expect
      .soft(
        violations.flatMap(({ nodes }) => nodes.map(({ html }) => html)),
        `${route} in the dark`,
      )
      .toEqual([]);
  }
  expect(foreign).toEqual([]);
});
