/** How long the browser may take to start reading a download. */
const urlLifetimeMilliseconds = 60_000;

export function saveFile(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  link.click();
  setTimeout(() => {
    URL.revokeObjectURL(link.href);
  }, urlLifetimeMilliseconds);
}
