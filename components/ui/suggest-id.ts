/** An id to offer for something new: `Trial emails` gives `trial-emails`. Undefined without a letter or digit. */
export function suggestId(name: string): string | undefined {
  return name
    .normalize()
    .toLowerCase()
    .match(/[\p{L}\p{M}\p{N}]+/gu)
    ?.join("-");
}
