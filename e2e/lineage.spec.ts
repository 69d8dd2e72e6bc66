import { gzipSync } from "node:zlib";
import { manifestOf } from "@/test/manifest";
import { givenRepository } from "@/test/repository";
import { emailOf, tokenOf } from "@/test/server";
import { expect, expectAccessible, PHONE, test } from "./fixtures";

const source = (version: string, more: string): string =>
  `id: lineage-sales\nversion: ${version}\nowner: checkout\ntable: till_sales\nschema:\n  buyer_email: { type: string, classification: pii }\n${more}`;

const MANIFEST = manifestOf(
  {
    till_sales: null,
    paid_sales: "select total, buyer_email from till_sales",
    takings: "select sum(total) as net from paid_sales",
  },
  { takings_board: { reads: ["takings"], label: "Takings board", owner: { email: emailOf("analyst") } } },
);

test("an uploaded manifest leads to its exposure's owner being asked to sign", async ({ server, pageAs }) => {
  const propose = async (text: string) =>
    (await server.api("producer", "POST", "/proposals", { source: text, summary: "A change" })).body;
  const first = await propose(source("1.0.0", "  total: decimal\n"));
  expect((await server.api("producer", "POST", `/proposals/${first.id}/publish`)).status).toBe(200);

  const page = await pageAs("producer");
  await test.step("the producer uploads it, and follows one field", async () => {
    await page.goto("/suggestions/import");
    await page
      .getByLabel("Files")
      .setInputFiles({ name: "manifest.json", mimeType: "", buffer: Buffer.from(MANIFEST) });
    await page.getByRole("button", { name: "Import" }).click();
    await page.getByRole("status").getByRole("link", { name: "lineage-sales" }).click();
    const fed = page.getByRole("list", { name: "Lineage" }).getByRole("listitem");
    await expect(fed).toHaveCount(3);
    await expectAccessible(page);
    await page.getByRole("combobox", { name: "Field" }).selectOption("till_sales.buyer_email");
    await expect(fed).toHaveCount(1);
    await page.getByRole("link", { name: "Lineage", exact: true }).click();
    await expect(page.getByRole("combobox", { name: "Field" })).toHaveValue("");
    await expect(page.getByRole("button", { name: "Claim Takings board" })).toHaveCount(0);
    await page.goto("/personal-data");
    await expect(page.getByRole("row", { name: "till_sales.buyer_email" })).toContainText("paid_sales");
  });

  await test.step("the command line finds nothing new in it, and a gzipped event adds a job", async () => {
    const env = { COUNTERSIGN_URL: server.url, COUNTERSIGN_TOKEN: tokenOf("producer") };
    const project = givenRepository({ "target/manifest.json": MANIFEST, "target/other.json": "{}" });
    expect(await project.run(["import", "lineage", "target"], env)).toMatchObject({
      exit: 0,
      stdout: expect.stringContaining("4 items in 1 file; 0 new or changed"),
    });
    const event = {
      job: { namespace: "n", name: "nightly_export" },
      inputs: [{ namespace: "n", name: "core.takings" }],
    };
    const headers = { authorization: `Bearer ${env.COUNTERSIGN_TOKEN}`, "content-encoding": "gzip" };
    const body = gzipSync(JSON.stringify(event));
    expect((await fetch(`${server.url}/api/v1/lineage`, { method: "POST", headers, body })).status).toBe(200);
  });

  const proposal = await propose(source("2.0.0", ""));
  await page.goto(proposal.url);
  const reached = page.getByRole("list", { name: "What it reaches" }).getByRole("listitem");
  await expect(reached.filter({ hasText: "Takings board" })).toContainText(
    "till_sales.total through paid_sales → takings",
  );
  await expect(reached.filter({ hasText: "nightly_export" })).toContainText("Unclaimed");

  const phone = await pageAs("analyst", PHONE);
  await test.step("the owner claims it from the inbox, and is asked", async () => {
    await phone.goto("/inbox");
    await phone.getByRole("link", { name: "Is Takings board yours?" }).click();
    await phone.getByRole("button", { name: "Claim Takings board" }).click();
    await expect(phone).toHaveURL(/consumers\/takings-board/);
    await phone.getByRole("link", { name: "Edit what it reads" }).click();
    await expect(phone.getByRole("checkbox", { name: "total Found by an import" })).not.toBeChecked();
    await phone.getByRole("button", { name: "Save" }).click();
    await expect(phone.getByRole("row", { name: "Takings board" })).not.toContainText("Every field");
    await phone.goto("/inbox");
    await phone.getByRole("link", { name: "lineage-sales 2.0.0" }).first().click();
    await expect(phone.getByRole("button", { name: "Approve" })).toBeVisible();
    await expectAccessible(phone);
  });

  await test.step("pasted SQL ticks the fields", async () => {
    await phone.goto("/contracts/lineage-sales/use");
    await phone.getByText("Paste its SQL").click();
    await phone.getByRole("textbox", { name: "SQL" }).fill("select sum(s.total) from till_sales s");
    await phone.getByRole("button", { name: "Tick the fields" }).click();
    await expect(phone.getByRole("checkbox", { name: "total" })).toBeChecked();
    await expect(phone.getByRole("checkbox", { name: "buyer_email" })).not.toBeChecked();
  });
});
