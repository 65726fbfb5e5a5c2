// Reads and changes the params in a model's text.
import { isMap, isScalar, parseDocument } from "yaml";
import { parsed, written } from "./yaml.ts";

/** The value is null where only the library can work it out. */
export type Param = [name: string, value: number | null];

/** The params as they are written, even if the rest of the text is no valid model. */
export function paramsIn(text: string): Param[] {
  const params = parseDocument(text).get("params");
  if (!isMap(params)) return [];
  return params.items.map(({ key, value }) => {
    const isNumber = isScalar(value) && typeof value.value === "number";
    return [String(key), isNumber ? Number(value.value) : null];
  });
}

export function withParam(text: string, name: string, value: number | string): string {
  const file = parsed(text, "params");
  const old = file.getIn(["params", name], true);
  if (isScalar(old) && old.range && old.range[0] < old.range[1]) {
    const opening = text[old.range[0]];
    const quote = typeof value === "string" && "\"'".includes(opening) ? opening : "";
    return text.slice(0, old.range[0]) + quote + value + quote + text.slice(old.range[1]);
  }
  file.setIn(["params", name], value);
  return written(file);
}

/** `n` becomes `n + 1`, and that becomes `n` again, so that a formula outlasts its buttons. */
function shifted(formula: string, step: number): string {
  const ending = /^(.*[\w)])\s*([+-])\s*(\d+)$/.exec(formula);
  const base = ending ? ending[1] : formula;
  const offset = step + (ending ? Number(ending[2] + ending[3]) : 0);
  if (offset === 0) return base;
  return `${base} ${offset > 0 ? "+" : "-"} ${Math.abs(offset)}`;
}

/** `shown` is the param's value, for a text that has neither a number nor a formula in its place. */
export function withParamStepped(text: string, name: string, step: number, shown: number): string {
  const old = parsed(text, "params").getIn(["params", name]);
  if (typeof old === "number") return withParam(text, name, old + step);
  if (typeof old === "string") return withParam(text, name, shifted(old.trim(), step));
  return withParam(text, name, shown + step);
}
