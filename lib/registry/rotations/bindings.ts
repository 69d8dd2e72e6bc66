import * as api from "@/lib/api/rotations";
import { bind } from "../binding";
import { addOverride, getRotation, removeOverride, setRotation } from "./rotations";

export const rotationBindings = [
  bind(api.getRotation, getRotation),
  bind(api.setRotation, setRotation),
  bind(api.addOverride, addOverride),
  bind(api.removeOverride, removeOverride),
];
