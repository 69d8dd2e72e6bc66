// The names in a generated pipeline by which the registry finds the failed check, to run it again once all have signed.
export const WORKFLOW_FILE = "countersign.yml";
export const CHECK_JOB = "countersign";
