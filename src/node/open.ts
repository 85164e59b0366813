import { spawn } from "node:child_process";

/** Hands an address to the system's browser, with no shell in between. Says whether that could be started. */
export function openInBrowser(address: string): Promise<boolean> {
  const [command, ...args] =
    process.platform === "win32"
      ? ["rundll32", "url.dll,FileProtocolHandler"]
      : [process.platform === "darwin" ? "open" : "xdg-open"];
  return new Promise((done) => {
    const child = spawn(command, [...args, address], { stdio: "ignore", detached: true });
    child
      .once("spawn", () => done(true))
      .once("error", () => done(false))
      .unref();
  });
}
