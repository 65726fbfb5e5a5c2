// A model's text as a document that can be changed, and that keeps its comments.
import { parseDocument, type Document } from "yaml";

/** The library also reads files that are not quite YAML, and keys in any case. */
export function parsed(text: string, key: string): Document {
  const file = parseDocument(text);
  if (!file.errors.length && file.has(key)) return file;
  throw new Error(
    `the page can edit only plain YAML with the key \`${key}\`, so make that change in the text`,
  );
}

export function written(file: Document): string {
  return file.toString({ flowCollectionPadding: false, lineWidth: 0 });
}
