import { useRef } from "preact/hooks";
import page from "../../../docs/lesson.md?raw";
import { report, update, type State } from "../state.ts";
import { actionFor, doExercise, type Action } from "./actions.ts";
import { stepsOf, type Command, type Part } from "./steps.ts";

const STEPS = stepsOf(page);

type Props = { state: State; onRun: () => void };

export function Lesson({ state, onRun }: Props) {
  const place = Math.min(state.step, STEPS.length - 1);
  const heading = useRef<HTMLHeadingElement>(null);
  function goTo(step: number) {
    update({ step });
    heading.current!.focus();
    heading.current!.parentElement!.scrollIntoView({ block: "start" });
  }

  async function run(action: Action) {
    if (action.question && !confirm(action.question)) return;
    try {
      await action.run();
      onRun();
    } catch (error) {
      report(error);
    }
  }

  function command({ line, output }: Command) {
    const action = actionFor(line, state.work);
    return (
      <div class="command">
        <pre tabIndex={0}>
          <span class="prompt">$ {line}</span>
          {output && `\n${output}`}
        </pre>
        {action && <button onClick={() => run(action)}>▶ {action.label}</button>}
      </div>
    );
  }

  function part(part: Part) {
    if ("html" in part) return <div dangerouslySetInnerHTML={{ __html: part.html }} />;
    if ("commands" in part) return part.commands.map(command);
    const { exercise: key, task } = part;
    const start = () => {
      doExercise(key, task);
      onRun();
    };
    return (
      <p>
        <button class="primary" onClick={start}>
          Do exercise {key}
        </button>{" "}
        {state.done.includes(key) && <strong class="done">Solved ✓</strong>}
      </p>
    );
  }

  return (
    <div class="lesson">
      <select
        aria-label="Step of the lesson"
        value={place}
        onChange={(event) => update({ step: Number(event.currentTarget.value) })}
      >
        {STEPS.map(({ title }, step) => (
          <option value={step}>
            {step + 1} of {STEPS.length}: {title}
          </option>
        ))}
      </select>
      <h2 ref={heading} tabIndex={-1}>
        {STEPS[place].title}
      </h2>
      <div key={place}>{STEPS[place].parts.map(part)}</div>
      <div class="row pager">
        <button disabled={place === 0} onClick={() => goTo(place - 1)}>
          ← Back
        </button>
        <button
          class="primary"
          disabled={place === STEPS.length - 1}
          onClick={() => goTo(place + 1)}
        >
          Next step →
        </button>
      </div>
    </div>
  );
}
