import { AppBridge, PostMessageTransport } from "@modelcontextprotocol/ext-apps/app-bridge";

/** What a client grants a view that declares no domains: no network, eval, blob: or WebAssembly. */
const POLICY = "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:";
const REPORTER = "addEventListener('securitypolicyviolation', (event) => console.error(event.violatedDirective))";

/** Runs in the browser as a chat client's side of MCP Apps. The test provides `readResource`. */
window.mount = async (html, result, theme) => {
  const frame = document.body.appendChild(document.createElement("iframe"));
  frame.sandbox = "allow-scripts";
  frame.style = "width: 640px; height: 600px; border: 0";
  const bridge = new AppBridge(
    null,
    { name: "test", version: "1" },
    { serverResources: {} },
    { hostContext: { theme } },
  );
  window.bridge = bridge;
  bridge.onreadresource = ({ uri }) => window.readResource(uri);
  bridge.oninitialized = async () => {
    await bridge.sendToolInput({ arguments: {} });
    await bridge.sendToolResult(result);
  };
  await bridge.connect(new PostMessageTransport(frame.contentWindow, frame.contentWindow));
  const guard = `<meta http-equiv="Content-Security-Policy" content="${POLICY}"><script>${REPORTER}</script>`;
  frame.srcdoc = html.replace("<head>", `<head>${guard}`);
};
