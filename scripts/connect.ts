import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";

export interface Connection {
  client: Client;
  pid: number;
  /** The tool's reply. A failure is thrown, with the reply as its `cause`. */
  call<Reply = Record<string, unknown>>(
    name: string,
    args?: object,
    options?: Parameters<Client["callTool"]>[1],
  ): Promise<Reply>;
}

/** Starts a Node script as an MCP server, and connects the official client to it. */
export async function connect(
  args: string[],
  env: Record<string, string>,
  era: 2025 | 2026 = 2025,
): Promise<Connection> {
  const options = era === 2026 ? { versionNegotiation: { mode: { pin: "2026-07-28" } } } : {};
  const client = new Client({ name: "cadrelay-scripts", version: "1" }, options);
  const transport = new StdioClientTransport({ command: process.execPath, args, env });
  await client.connect(transport);
  return {
    client,
    pid: transport.pid as number,
    async call(name, args = {}, options = undefined) {
      const result = await client.callTool({ name, arguments: { ...args } }, options);
      const text = result.content.find((part) => part.type === "text")?.text ?? "";
      if (result.isError) throw new Error(text, { cause: result.structuredContent });
      return JSON.parse(text);
    },
  };
}
