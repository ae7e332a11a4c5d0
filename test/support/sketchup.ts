import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { startSketchUp } from "../../scripts/sketchup.ts";
import { atEnd, freshComputer, start } from "./client.ts";

/** What a test's Ruby starts with: the model, and points in millimetres. */
const PRELUDE = `model = Sketchup.active_model; top = model&.entities
  mm = ->(*xyz) { Geom::Point3d.new(*xyz.map { |value| value / 25.4 }) }
  named = ->(name) { top.find { |each| each.respond_to?(:name) && each.name == name } }
  block = lambda do |entities, (x, y, z), (a, b, c)|
    face = entities.add_face(mm[x, y, z], mm[x + a, y, z], mm[x + a, y + b, z], mm[x, y + b, z])
    face.reverse! if face.normal.z < 0
    face.pushpull(c / 25.4)
  end
  boxed = ->(entities, name, at, size) { entities.add_group.tap { |group| block[group.entities, at, size]; group.name = name } }
`;

/** The extension on its stand-in, and a relay. `look` runs Ruby there, and `draw` runs it as one of the user's own edits. */
export async function withSketchUp({ ruby, args = [], env = {}, computer = freshComputer() } = {}) {
  const sketchup = await startSketchUp({ ...computer.env, ...env }, ruby);
  atEnd(sketchup.quit);
  const look = (code) => sketchup.user(`${PRELUDE}${code}`);
  const draw = (code) =>
    look(`model.start_operation("By hand", true); value = begin; ${code}; end; model.commit_operation; value`);
  const announcement = () => {
    const folder = join(computer.home, "hosts");
    return JSON.parse(
      readFileSync(
        join(
          folder,
          readdirSync(folder).find((name) => name.endsWith(`-${sketchup.pid}.json`)),
        ),
        "utf8",
      ),
    );
  };
  return { ...(await start({ computer, args })), sketchup, look, draw, announcement };
}
