import { withParam } from "../model/edit.ts";
import type { Description, Fault } from "../protocol.ts";
import { edit, open, update, type State } from "../state.ts";
import { Editor } from "./Editor.tsx";
import { FileButton, Problem, Stepper } from "./parts.tsx";

export function Params({ model }: { model: Description }) {
  return (
    <div class="params">
      {model.params.map(([name, value]) => (
        <Stepper
          key={name}
          label={name}
          value={value}
          onChange={(value) => edit((text) => withParam(text, name, value))}
        />
      ))}
    </div>
  );
}

const openFile = (text: string) => open({ text, isTouched: true });

export function ModelPanel({ state, fault }: { state: State; fault?: Fault }) {
  return (
    <>
      <p class="hint">
        Change the text, and the board follows. Ctrl+Space lists what may come next.
      </p>
      <Editor
        label="The model"
        onFile={openFile}
        text={state.text}
        onChange={(text) => update({ text, isTouched: true })}
        fault={fault}
        isModel
      />
      <Problem fault={fault} />
      <div class="row">
        <FileButton onText={openFile}>Open a model file</FileButton>
      </div>
    </>
  );
}
