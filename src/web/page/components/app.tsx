import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import { senderChecker } from "../sender_checker.ts";
import { openFiles } from "../state/actions.ts";
import { cancelTask, notification, progress } from "../state/task.ts";
import { files, outcome, view, type View } from "../state/workspace.ts";
import { formatInteger } from "../format.ts";
import { CheckView } from "./check_view.tsx";
import { ConvertView } from "./convert_view.tsx";
import { Icon } from "./icon.tsx";
import { ReconcileView } from "./reconcile_view.tsx";
import { SchemaView } from "./schema_view.tsx";
import { SetupBar } from "./setup_bar.tsx";
import { StartView } from "./start_view.tsx";

const views = [
  { name: "check", label: "Check", Component: CheckView },
  { name: "schema", label: "Schema", Component: SchemaView },
  { name: "convert", label: "Convert", Component: ConvertView },
  { name: "reconcile", label: "Reconcile", Component: ReconcileView },
] satisfies { name: View; label: string; Component: unknown }[];

function Header() {
  return (
    <header class="page-header">
      <span class="brand">
        <Icon name="logo" />
        rowcall
      </span>
      {!senderChecker && (
        <nav aria-label="Views">
          {views.map(({ name, label }) => (
            <button
              type="button"
              aria-current={view.value === name ? "page" : undefined}
              onClick={() => (view.value = name)}
            >
              {label}
            </button>
          ))}
        </nav>
      )}
      <span class="privacy">
        <Icon name="lock" />
        Your files stay on this computer
      </span>
    </header>
  );
}

/** Makes the whole window a drop target. */
function DropOverlay() {
  const isDragging = useSignal(false);
  useEffect(() => {
    const controller = new AbortController();
    const options = { signal: controller.signal };
    addEventListener(
      "dragover",
      (event) => {
        if (!event.dataTransfer?.types.includes("Files")) return;
        event.preventDefault();
        isDragging.value = true;
      },
      options,
    );
    addEventListener(
      "dragleave",
      (event) => {
        if (!event.relatedTarget) isDragging.value = false;
      },
      options,
    );
    addEventListener(
      "drop",
      (event) => {
        isDragging.value = false;
        if (!event.dataTransfer?.files.length) return;
        event.preventDefault();
        openFiles([...event.dataTransfer.files]);
      },
      options,
    );
    return () => controller.abort();
  }, [isDragging]);
  return isDragging.value ? <div class="drop-overlay">Drop to check</div> : null;
}

function TaskBar() {
  if (!progress.value) return null;
  const { label, fraction } = progress.value;
  return (
    <div class="toast task">
      <span id="task-label">{label}…</span>
      <progress aria-labelledby="task-label" value={fraction} />
      <button type="button" onClick={cancelTask}>
        Cancel
      </button>
    </div>
  );
}

function NotificationBar() {
  const { text, isError, action } = notification.value ?? {};
  return (
    <div role="status">
      {text && (
        <div class={isError ? "toast error" : "toast"}>
          <span>{text}</span>
          {action && (
            <button type="button" onClick={action.run}>
              {action.label}
            </button>
          )}
          <button type="button" onClick={() => (notification.value = null)}>
            Close
          </button>
        </div>
      )}
    </div>
  );
}

/** The outcome in one sentence, for screen readers. */
function getAnnouncement(): string {
  const current = outcome.value;
  switch (current.kind) {
    case "verdict": {
      const { isAccepted, rowCount, acceptedRowCount } = current.result;
      const counts = `Rows in file: ${formatInteger(rowCount)}. Rows accepted: ${formatInteger(acceptedRowCount)}.`;
      return current.isStale ? "" : `${isAccepted ? "Accepted" : "Rejected"}. ${counts}`;
    }
    case "error":
      return `Not checked. ${current.message}`;
    case "pending":
      return "";
    case "cancelled":
      return "The check was cancelled.";
    default:
      return files.value.length > 0 ? "No verdict yet: rowcall needs more information." : "";
  }
}

export function App() {
  const isStart = view.value === "check" && files.value.length === 0;
  return (
    <>
      <Header />
      <main>
        {isStart ? (
          <StartView />
        ) : (
          <>
            <h1 class={senderChecker ? "sender-title" : "visually-hidden"}>{senderChecker?.title ?? "rowcall"}</h1>
            <SetupBar />
          </>
        )}
        {/* Hidden views stay mounted, so that they keep what was entered. */}
        {views.slice(0, senderChecker ? 1 : undefined).map(({ name, Component }) => (
          <div key={name} class="stack" hidden={view.value !== name}>
            <Component />
          </div>
        ))}
        <p class="visually-hidden" role="status">
          {getAnnouncement()}
        </p>
        <div class="toasts">
          <TaskBar />
          <NotificationBar />
        </div>
      </main>
      <footer class="page-footer">
        rowcall {ROWCALL_VERSION}. This page works offline: its content security policy makes the browser refuse every
        network request.
      </footer>
      <DropOverlay />
    </>
  );
}
