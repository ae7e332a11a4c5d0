import { statSync } from "node:fs";
import type { Vec3 } from "#protocol/vector";
import { applicationOf } from "../../relay/applications.ts";
import { hostFailure, invalid } from "../../relay/failure.ts";
import type { Fields } from "../../relay/report.ts";
import type { Session } from "../../relay/session.ts";
import type { Call } from "../tool.ts";

export const PICTURES = ["png", "jpg"] as const;

export interface Shot {
  format: (typeof PICTURES)[number];
  width: number;
  height: number;
  direction?: Vec3;
}

export const hasWindow = (session: Session): boolean => session.host.greeting?.methods.includes("capture") === true;

/** The application's own picture of its model. */
export const captured = async (session: Session, shot: Shot): Promise<Buffer> =>
  Buffer.from((await session.ask("capture", shot)).data, "base64");

/** Has the application itself write the whole model. */
export async function exportNative(
  call: Call,
  session: Session,
  format: string,
  {
    path,
    overwrite,
    targets,
    width = 1920,
    height = 1080,
  }: { path: string; overwrite?: boolean; targets?: string[]; width?: number; height?: number },
): Promise<Fields> {
  const { application, title } = session.host;
  const picture = PICTURES.find((each) => each === format);
  if (picture ? !hasWindow(session) : !applicationOf(application).exports.includes(format)) {
    throw hostFailure(
      application,
      "UNSUPPORTED",
      `${title} does not write ${format}.${picture ? " Use capture_view with path." : ""}`,
    );
  }
  if (targets) throw invalid(`${format} is written from the whole model, so leave out ids.`);
  if (picture)
    return {
      ...call.files.write(path, await captured(session, { format: picture, width, height }), overwrite),
      width,
      height,
    };
  if (path === session.document.path) throw invalid("That is the document's own file. Save it with documents.");
  call.files.makeFolderFor(path);
  await session.ask("export", { format, path });
  return { path, bytes: statSync(path).size };
}
