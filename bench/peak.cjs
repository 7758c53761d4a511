// Loaded before a command, this prints the process's peak of resident memory, in kB, as it ends.
if (require("node:worker_threads").isMainThread)
  process.on("exit", () => console.error(process.resourceUsage().maxRSS));
