// The one part of fast-png that is bundled.
export { encode } from "fast-png";
