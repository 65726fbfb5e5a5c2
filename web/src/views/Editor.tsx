import { autocompletion } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { yaml } from "@codemirror/lang-yaml";
import { syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { Annotation } from "@codemirror/state";
import { EditorView, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import { useLayoutEffect, useRef } from "preact/hooks";
import { complete } from "../model/completion.ts";
import type { Fault } from "../protocol.ts";
import { textOf } from "./parts.tsx";

type Props = {
  label: string;
  text: string;
  onChange: (text: string) => void;
  onFile: (text: string) => void;
  fault?: Fault;
  isModel?: boolean;
  hint?: string;
};

/** Marks a change that comes from the page, and not from typing. */
const fromPage = Annotation.define<boolean>();

export function Editor({ label, text, onChange, onFile, fault, isModel, hint }: Props) {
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
        history(),
        keymap.of([...defaultKeymap, ...historyKeymap]),
        EditorView.lineWrapping,
        EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
        placeholder(hint ?? ""),
        isModel
          ? [
              yaml(),
              syntaxHighlighting(classHighlighter),
              autocompletion({ override: [complete], icons: false }),
            ]
          : [],
        // A file that is dropped takes the place of the whole text.
        EditorView.domEventHandlers({
          drop({ dataTransfer }) {
            const file = dataTransfer?.files[0];
            if (file) textOf(file).then((text) => latest.current(text));
            return !!file;
          },
        }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          if (docChanged && !transactions.some((one) => one.annotation(fromPage)))
            onChange(state.doc.toString());
        }),
      ],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const { state } = view.current!;
    if (state.doc.eq(state.toText(text))) return;
    view.current!.dispatch({
      changes: { from: 0, to: state.doc.length, insert: text },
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
