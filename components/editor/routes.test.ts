import { expect, test } from "vitest";
import * as people from "@/lib/api/people";
import * as proposals from "@/lib/api/proposals";
import * as teams from "@/lib/api/teams";
import { ROUTES } from "./routes";

test("the editor's routes are those of the operations", () => {
  expect({ ...people, ...proposals, ...teams }).toMatchObject(ROUTES);
});
