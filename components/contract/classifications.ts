/** The usual ones, in words. A contract may have others. */
export const CLASSIFICATIONS = new Map([
  ["public", "Public"],
  ["internal", "Internal"],
  ["confidential", "Confidential"],
  ["pii", "Personal data"],
  ["restricted", "Restricted"],
]);
