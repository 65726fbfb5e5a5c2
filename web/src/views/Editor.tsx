import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder, type ViewUpdate } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";
import { edit, redo, replace, undo } from "../keeping/changes.ts";
import { complete } from "../model/completion.ts";
import type { Fault } from "../protocol.ts";
import { textOf } from "./parts.tsx";

type Props = {
  label: string;
  /** The part of the visitor's work that it edits. */
  part: "text" | "program";
  text: string;
  onFile: (text: string) => void;
  fault?: Fault;
  hint?: string;
};

/** Marks a change that comes from the page, and not from typing. */
const fromPage = Annotation.define<boolean>();

/**
 * Passes what is typed on to the work, whose Undo is the editor's too. Keys that follow each other on
 * one line are one step of that. To paste over most of the text, or to delete it, is a replacement.
 */
function recorder(part: Props["part"]) {
  let run = { kind: "" };
  return (update: ViewUpdate) => {
    const { transactions, startState, state } = update;
    if (!update.docChanged || transactions.some((one) => one.annotation(fromPage))) {
      if (update.selectionSet || update.docChanged) run = { kind: "" };
      return;
    }
    let removed = 0;
    update.changes.iterChangedRanges((from, to) => (removed += to - from));
    const isKey = transactions.every(
      (one) => one.isUserEvent("input.type") || one.isUserEvent("delete"),
    );
    const hadSelection = !startState.selection.main.empty;
    const typed = state.doc.toString();
    // What paint has covered may have no place in a text that was edited by hand.
    const change = part === "text" ? { text: typed, covered: {} } : { program: typed };
    if (hadSelection && removed > startState.doc.length / 2) {
      replace({ ...change, isTouched: true });
      return;
    }
    const kind = state.doc.length < startState.doc.length ? "deleting" : "typing";
    const staysOnLine = state.doc.lines === startState.doc.lines;
    if (!isKey || hadSelection || !staysOnLine || kind !== run.kind) run = { kind };
    edit(change, run);
  };
}

/** The one stretch in which two texts differ. To replace only that keeps the reader's place. */
function changeBetween(old: string, text: string) {
  const shorter = Math.min(old.length, text.length);
  let start = 0;
  while (start < shorter && old[start] === text[start]) start++;
  let end = 0;
  while (end < shorter - start && old.at(-1 - end) === text.at(-1 - end)) end++;
  return { from: start, to: old.length - end, insert: text.slice(start, text.length - end) };
}

export function Editor({ label, part, text, onFile, fault, hint }: Props) {
  const parent = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const latest = useRef(onFile);
  latest.current = onFile;

  useLayoutEffect(() => {
    const editor = new EditorView({
      parent: parent.current!,
      doc: text,
      extensions: [
        lineNumbers(),
        keymap.of(defaultKeymap),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        placeholder(hint ?? ""),
        part === "text"
          ? [
              yaml(),
              syntaxHighlighting(classHighlighter),
              autocompletion({ override: [complete], icons: false }),
            ]
          : [],
        EditorView.domEventHandlers({
          // These come from the browser's own menu.
          beforeinput({ inputType }) {
            if (inputType === "historyUndo") undo();
            if (inputType === "historyRedo") redo();
            return inputType.startsWith("history");
          },
          // A file that is dropped takes the place of the whole text.
          drop({ dataTransfer }) {
            const file = dataTransfer?.files[0];
            if (file) textOf(file).then((text) => latest.current(text));
            return !!file;
          },
        }),
        EditorView.updateListener.of(recorder(part)),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const editor = view.current!;
    const wanted = editor.state.toText(text);
    if (editor.state.doc.eq(wanted)) return;
    const changes = changeBetween(editor.state.doc.toString(), wanted.toString());
    editor.dispatch({
      changes,
      selection: { anchor: changes.from + changes.insert.length },
      scrollIntoView: editor.hasFocus,
      annotations: fromPage.of(true),
    });
  }, [text]);

  useLayoutEffect(() => {
    const { state } = view.current!;
    const marks = (fault?.place ? [fault.place] : []).map(([number, column]) => {
      const line = state.doc.line(Math.min(number, state.doc.lines));
      // Columns count characters, and the editor counts UTF-16 units.
      const from = line.from + [...line.text].slice(0, column - 1).join("").length;
      const to = Math.max(state.wordAt(from)?.to ?? 0, Math.min(from + 1, line.to));
      return {
        from,
        to,
        severity: "error" as const,
        message: [fault!.cause, fault!.remedy].filter(Boolean).join("; "),
      };
    });
    view.current!.dispatch(setDiagnostics(state, marks));
  }, [fault]);

  return <div class="editor" ref={parent} />;
}
