import { render } from "preact";
import { App } from "./components/app.tsx";
import { callCore } from "./core_client.ts";
import { evaluateWorkspace } from "./state/evaluate.ts";
import { senderChecker } from "./sender_checker.ts";
import { notifyError } from "./state/task.ts";
import { builtinSchemas } from "./state/workspace.ts";

render(<App />, document.getElementById("app") ?? document.body);

// Either call also starts the worker, so that the first check does not wait for it.
if (senderChecker) {
  document.title = senderChecker.title;
  evaluateWorkspace();
} else {
  callCore("listBuiltins", null).then((schemas) => (builtinSchemas.value = schemas), notifyError);
}
