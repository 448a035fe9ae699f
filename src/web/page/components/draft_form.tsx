// A drafted schema as a form: open questions, columns and proposed rules.
import { useId } from "preact/hooks";
import type { Draft, DraftQuestion } from "../../protocol.ts";
import { capitalizeText, formatCount } from "../format.ts";
import { editDraft, selectSchema } from "../state/actions.ts";
import { builtinSchemas, draftForm, openQuestionCount, view } from "../state/workspace.ts";
import { Card, Checkbox, Samples, ScrollArea } from "./controls.tsx";

function Question({ question, onSelect }: { question: DraftQuestion; onSelect: (option: number) => void }) {
  const id = useId();
  return (
    <fieldset class="question">
      <legend>{question.text}</legend>
      <p>
        <span class="muted">{question.columns.join(", ")}</span> <Samples values={question.samples} />
      </p>
      <div class="choices">
        {question.options.map(({ label, settings }, option) => (
          <label class="choice boxed">
            <input type="radio" name={id} checked={option === question.answer} onChange={() => onSelect(option)} />
            <span>
              {capitalizeText(label)}
              <small>{settings.join("\n")}</small>
            </span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export function QuestionsCard() {
  const questions = draftForm.value?.draft.questions ?? [];
  if (questions.length === 0) return null;
  const openCount = openQuestionCount.value;
  return (
    <Card
      title="Questions"
      description={
        openCount > 0
          ? `${formatCount(openCount, "open question")}. The file cannot decide, and rowcall does not guess.`
          : "All are answered."
      }
    >
      {questions.map((question, index) => (
        <Question
          question={question}
          onSelect={(option) =>
            editDraft(
              { kind: "answer", index, option },
              { questions: questions.with(index, { ...question, answer: option }) },
            )
          }
        />
      ))}
    </Card>
  );
}

export function MatchingTargets() {
  const matches = builtinSchemas.value.filter(({ name }) => draftForm.value?.draft.matchingBuiltins.includes(name));
  if (matches.length === 0) return null;
  const buttons = matches.map(({ name, text }) => (
    <button type="button" onClick={() => selectSchema({ name, text, isDraft: false })}>
      Check against {name}
    </button>
  ));
  return (
    <Card
      title="The header fits an upload target"
      description="Its built-in schema checks what the receiving system requires."
      actions={buttons}
    />
  );
}

function DraftColumns({ columns, typeNames }: Draft) {
  return (
    <ScrollArea label="Drafted columns">
      <table class="draft-columns">
        <thead>
          <tr>
            <th scope="col">Column</th>
            <th scope="col">Type</th>
            <th scope="col">Sample cells</th>
            <th scope="col">Settings</th>
          </tr>
        </thead>
        <tbody>
          {columns.map((column, index) => (
            <tr>
              <th scope="row">{column.name}</th>
              <td>
                <select
                  aria-label={`Type of ${column.name}`}
                  value={column.type}
                  onChange={({ currentTarget: { value: type } }) =>
                    editDraft({ kind: "type", index, type }, { columns: columns.with(index, { ...column, type }) })
                  }
                >
                  {typeNames.map((name) => (
                    <option value={name}>{name}</option>
                  ))}
                </select>
              </td>
              <td>
                <Samples values={column.samples} />
              </td>
              <td>
                {column.settings.map((setting) => (
                  <small class="setting">{setting}</small>
                ))}
                {column.notes.map((note) => (
                  <small>{note}</small>
                ))}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </ScrollArea>
  );
}

export function DraftCard({ draft }: { draft: Draft }) {
  const { rules } = draft;
  return (
    <Card
      title="Drafted schema"
      description="What rowcall found in the file. Correct a type, and drop the rules that hold only by chance."
      actions={
        <button type="button" onClick={() => (view.value = "schema")}>
          Edit or save
        </button>
      }
    >
      {draft.warnings.map((warning) => (
        <p class="notice">{capitalizeText(warning)}</p>
      ))}
      <DraftColumns {...draft} />
      {rules.length > 0 && (
        <fieldset>
          <legend>Proposed rules</legend>
          {rules.map((rule, index) => (
            <Checkbox
              isChecked={rule.isEnabled}
              onChange={(isEnabled) =>
                editDraft({ kind: "rule", index, isEnabled }, { rules: rules.with(index, { ...rule, isEnabled }) })
              }
            >
              {rule.description}
            </Checkbox>
          ))}
        </fieldset>
      )}
    </Card>
  );
}
