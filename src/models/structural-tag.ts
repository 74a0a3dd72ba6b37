/** Wraps EBNF for WebLLM, whose plain grammar mode makes letters such as ß and ç impossible to write. */
export function structuralTag(grammar: string): string {
  return JSON.stringify({ type: "structural_tag", format: { type: "grammar", grammar } });
}
