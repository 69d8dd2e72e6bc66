import { isObject, type Json } from "@/lib/contract/json";
import { mapSubschemas, type Node } from "./keywords";
import type { JsonSchema } from "./parse";

/** One document in which every `$ref` leads to the root or into its own `$defs`. */
export function bundleJsonSchema({ root, targets }: JsonSchema): Json {
  if (targets.size === 0) return root;
  const names = new Map<Node, string>();

  function pointerTo(target: Node): string {
    if (target === root) return "#";
    if (!names.has(target)) names.set(target, `type${names.size + 1}`);
    return `#/$defs/${names.get(target)}`;
  }

  function copy(node: Json): Json {
    if (!isObject(node)) return node;
    const { $id, $defs, definitions, ...rest } = node;
    const target = targets.get(node);
    return { ...mapSubschemas(rest, copy), ...(target !== undefined && { $ref: pointerTo(target) }) };
  }

  const bundled = copy(root);
  const $defs: Record<string, Json> = {};
  // Copying a target can name more of them, which this loop then reaches.
  for (const [target, name] of names) $defs[name] = copy(target);
  return isObject(bundled) ? { ...bundled, $defs } : bundled;
}
