import type { CallToolResult } from "@modelcontextprotocol/server";
import type { Answer } from "../relay/answer.ts";
import type { Attached } from "../viewer/contract.ts";

/** Claude Desktop cuts a result at about 150,000 characters, and the SDK drops the connection at 10 MiB. */
const MAX_CHARACTERS = 140_000;

const asText = (text: string): CallToolResult["content"] => [{ type: "text", text }];

export function resultOf({ failed, body }: Answer): CallToolResult {
  if (failed) {
    const message = String(body.message).slice(0, MAX_CHARACTERS);
    return { isError: true, content: asText(message), structuredContent: { ...body, message } };
  }
  if (body.picture) {
    // Beside structuredContent, Claude Code has hidden the image from the model.
    const { picture, ...rest } = body;
    const { base64, jpg } = picture as Attached;
    const image = { type: "image", mimeType: jpg ? "image/jpeg" : "image/png", data: base64 } as const;
    return { content: [image, ...asText(JSON.stringify(rest))] };
  }
  const text = JSON.stringify(body);
  if (text.length <= MAX_CHARACTERS) return { content: asText(text), structuredContent: body };
  const message = `TOO_LARGE: The call succeeded, and any edit was applied, but its reply has ${text.length} characters. Ask for less at once.`;
  return { isError: true, content: asText(message) };
}
