import { Option } from "commander";
import { READ_FORMATS } from "@/lib/formats/format";

export function fromOption(): Option {
  return new Option("--from <format>", "the input's format, if not found from its content").choices(READ_FORMATS);
}

export function formatOption(): Option {
  return new Option("--format <format>", "how to print the result").choices(["text", "json"]).default("text");
}
