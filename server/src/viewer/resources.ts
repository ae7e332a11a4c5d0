import { readFile } from "node:fs/promises";
import { type ListResourcesResult, type ReadResourceResult, ResourceNotFoundError } from "@modelcontextprotocol/server";
import { PAGE_FILE, PAGE_TYPE, PAGE_URI } from "./contract.ts";

const PAGE = { uri: PAGE_URI, mimeType: PAGE_TYPE, _meta: { ui: { prefersBorder: true } } };

export const listResources = (): ListResourcesResult => ({ resources: [{ ...PAGE, name: "3D view" }] });

export async function readResource(uri: string): Promise<ReadResourceResult> {
  if (uri === PAGE_URI)
    return { contents: [{ ...PAGE, text: await readFile(new URL(PAGE_FILE, import.meta.url), "utf8") }] };
  const content = (await import("./scenes.ts")).readScene(uri);
  if (!content) throw new ResourceNotFoundError(uri);
  return { contents: [content] };
}
