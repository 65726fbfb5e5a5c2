// Picking a model, and taking work away as a file or a link.
import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { linkTo } from "../link.ts";
import { boardText } from "../model/values.ts";
import type { Answer, Fault } from "../protocol.ts";
import { open, type State } from "../state.ts";
import { faultOf } from "../work/hooks.ts";
import { quick } from "../work/runner.ts";
import type { Workspace } from "./App.tsx";
import { Problem, Tick } from "./parts.tsx";

export function Picker({ state, models }: { state: State; models: Answer<"catalogue">["models"] }) {
  function pick(value: string) {
    const [bundled, left] = [
      models.find(({ name }) => name === value),
      state.earlier[Number(value)],
    ];
    if (bundled) return open({ text: bundled.text });
    const { text, own, exercise } = left;
    open({
      text,
      own,
      exercise,
      isTouched: true,
      earlier: state.earlier.filter((other) => other !== left),
    });
  }
  const current = models.find(({ text }) => text === state.text);
  return (
    <select
      class="picker"
      aria-label="Pick a model"
      value={current?.name ?? ""}
      onChange={(event) => pick(event.currentTarget.value)}
    >
      <option value="" disabled>
        Pick a model…
      </option>
      {state.earlier.length > 0 && (
        <optgroup label="Your earlier work">
          {state.earlier.map(({ name }, place) => (
            <option value={place}>{name}</option>
          ))}
        </optgroup>
      )}
      <optgroup label="Bundled models">
        {models.map(({ name }) => (
          <option value={name}>{name.replaceAll("-", " ")}</option>
        ))}
      </optgroup>
    </select>
  );
}

export function Dialog({ name, children }: { name: string; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  const [isOpen, setOpen] = useState(false);
  useEffect(() => void (isOpen && dialog.current!.showModal()), [isOpen]);
  return (
    <>
      <button onClick={() => setOpen(true)}>{name}</button>
      <dialog ref={dialog} aria-label={name} onClose={() => setOpen(false)}>
        <div class="heading">
          <h2>{name}</h2>
          <button onClick={() => dialog.current!.close()}>Close</button>
        </div>
        {isOpen && children}
      </dialog>
    </>
  );
}

function save(name: string, content: string | number[]) {
  const href = URL.createObjectURL(
    new Blob([typeof content === "string" ? content : new Uint8Array(content)]),
  );
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The text can be saved even when it is no valid model. */
export function Downloads({ state, workspace }: { state: State; workspace?: Workspace }) {
  const [fault, setFault] = useState<Fault>();
  const [model, board] = [workspace?.text ?? "", boardText(workspace?.pieces ?? [])];
  const { formulation } = state.explaining;
  const draw = (format: "svg" | "png" | "tikz") => () =>
    quick.run<"draw">({ ask: "draw", model, board, format });
  const files: [
    label: string,
    words: string,
    name: string,
    make: () => Promise<string | number[]>,
  ][] = [
    ["SVG", "the board, at any size", "board.svg", draw("svg")],
    ["PNG", "the board, for a slide", "board.png", draw("png")],
    ["TikZ", "the board, for LaTeX", "board.tikz", draw("tikz")],
    [
      "LP",
      `the ${formulation} ILP, for another solver`,
      "model.lp",
      () => quick.run<"export">({ ask: "export", model, formulation }),
    ],
    ["Model", "its text, for the bezzel program", "model.yaml", async () => state.text],
  ];
  return (
    <>
      <div class="files">
        {files.map(([label, words, name, make]) => (
          <button
            disabled={!workspace && label !== "Model"}
            onClick={() =>
              make().then(
                (content) => save(name, content),
                (error) => setFault(faultOf(error)),
              )
            }
          >
            <strong>{label}</strong> <span>{words}</span>
          </button>
        ))}
      </div>
      <Problem fault={fault} />
    </>
  );
}

export function Share({ state, workspace }: { state: State; workspace?: Workspace }) {
  const [task, setTask] = useState(state.exercise?.task ?? null);
  const [hasBoard, setHasBoard] = useState(true);
  const [link, setLink] = useState("");
  const [copied, setCopied] = useState("");
  const field = useRef<HTMLInputElement>(null);
  const board = hasBoard && workspace ? boardText(workspace.pieces) : undefined;
  useEffect(() => {
    let isLatest = true;
    linkTo({ model: state.text, board, task: task ?? undefined }).then(
      (link) => isLatest && setLink(link),
    );
    return () => void (isLatest = false);
  }, [state.text, board, task]);

  function setExercise(isExercise: boolean) {
    setTask(isExercise ? "Find an optimal board." : null);
    setHasBoard(!isExercise);
  }
  function copy() {
    field.current!.select();
    // Without the clipboard, which needs HTTPS, the link is still selected.
    navigator.clipboard?.writeText(link).then(
      () => setCopied(link),
      () => {},
    );
  }
  return (
    <div class="share">
      <p class="hint">The link itself holds the model. Nothing is sent to a server.</p>
      <Tick checked={hasBoard} onChange={setHasBoard}>
        With the board that is shown
      </Tick>
      <Tick checked={task !== null} onChange={setExercise}>
        As an exercise, which marks itself
      </Tick>
      {task !== null && (
        <textarea
          aria-label="The task"
          rows={2}
          value={task}
          onInput={(event) => setTask(event.currentTarget.value)}
        />
      )}
      <div class="row">
        <input ref={field} aria-label="The link" readOnly value={link} />
        <button class="primary" onClick={copy}>
          {link && copied === link ? "Copied" : "Copy"}
        </button>
      </div>
    </div>
  );
}
