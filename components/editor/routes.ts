import type { Route } from "@/components/ui/send";

/** The operations that the editor calls. Their descriptors would bring every shape of the API into the page. */
export const ROUTES = {
  previewProposal: { method: "POST", path: "/previews" },
  propose: { method: "POST", path: "/proposals" },
  reviseProposal: { method: "PUT", path: "/proposals/{id}" },
  publishProposal: { method: "POST", path: "/proposals/{id}/publish" },
  getProposal: { method: "GET", path: "/proposals/{id}" },
  createTeam: { method: "POST", path: "/teams" },
  updatePerson: { method: "PUT", path: "/people/{email}" },
} satisfies Record<string, Route>;
