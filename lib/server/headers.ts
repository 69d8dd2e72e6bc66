/** Headers that `front.ts` sets on every request, replacing any that the client sent. */
export const CLIENT_HEADER = "x-countersign-client";
export const PATH_HEADER = "x-countersign-path";
