import { stringify } from "yaml";
import { givenRepository } from "@/test/repository";
import { emailOf, tokenOf } from "@/test/server";
import { expect, expectAccessible, PHONE, test } from "./fixtures";

test("an imported definition is changed, signed on a phone and published", async ({ server, pageAs }) => {
  const schema = { takings: { type: "number", term: "Takings" } };
  const source = stringify({ id: "glossary-till", version: "1.0.0", owner: "checkout", schema });
  const { body } = await server.api("producer", "POST", "/proposals", { source, summary: "The first" });
  expect(await server.api("producer", "POST", `/proposals/${body.id}/publish`)).toMatchObject({ status: 200 });
  const reading = { name: "Till report", team: "marketing", leads: [emailOf("marketer")], fields: ["takings"] };
  await server.api("marketer", "PUT", "/contracts/glossary-till/consumers/glossary-report", reading);

  const page = await pageAs("producer");
  await page.goto("/glossary?add=import");
  const buffer = Buffer.from(stringify({ metrics: [{ name: "Takings", description: "Sales including tax." }] }));
  await page.getByLabel("Files").setInputFiles({ name: "metrics.yml", mimeType: "text/yaml", buffer });
  await page.getByRole("button", { name: "Import" }).click();
  await expect(page.getByText("1 added.")).toBeVisible();

  await page.goto("/contracts/glossary-till");
  await page.getByRole("link", { name: "Takings" }).click();
  await page.getByRole("link", { name: "Propose a change" }).and(page.locator("[href^='/glossary']")).click();
  await page.getByLabel("Definition").fill("Sales excluding tax.");
  await page.getByLabel("Why does it change?").fill("Match the accounts");
  await page.getByRole("button", { name: "Propose" }).click();
  await expect(page.getByRole("button", { name: "Publish" })).toBeDisabled();

  const phone = await pageAs("marketer", PHONE);
  await phone.goto("/inbox");
  await phone.getByRole("link", { name: /^The definition of Takings/ }).tap();
  await expect(phone.getByText("Sales excluding tax.")).toBeVisible();
  await expectAccessible(phone);
  await phone.getByRole("button", { name: "Approve" }).tap();
  await expect(phone.getByText("Everyone has signed")).toBeVisible();

  await page.reload();
  await page.getByRole("button", { name: "Publish" }).click();
  await expect(page.getByRole("list", { name: "History" })).toContainText("Match the accounts");
  await page.goto("/glossary?q=takings");
  await expect(page.getByRole("list", { name: "Terms" })).toContainText("Sales excluding tax.");

  // The old file cannot put the old meaning back unsigned.
  const project = givenRepository({ "metrics.yml": buffer.toString() });
  const env = { COUNTERSIGN_URL: server.url, COUNTERSIGN_TOKEN: tokenOf("producer") };
  expect(await project.run(["import", "terms", "metrics.yml"], env)).toMatchObject({
    exit: 1,
    stdout: expect.stringContaining("Takings: proposed. `glossary-report` has not signed."),
  });
  project.remove();
});
