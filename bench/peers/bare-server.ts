import { McpServer } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";

serveStdio(() => {
  const server = new McpServer({ name: "bare", version: "1" });
  server.registerTool("nothing", {}, () => ({ content: [{ type: "text", text: "{}" }] }));
  return server;
});
