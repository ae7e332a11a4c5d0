import { atEnd, freshComputer, start } from "./client.ts";
import { MockExtension } from "./mock-extension.ts";
import { MockModel } from "./mock-model.ts";

export const box = (name) => ({ type: "box", name, dimensions: [1, 1, 1] });

export async function openApplication(computer, options = {}, model = new MockModel()) {
  const mock = await new MockExtension(computer.home, model.handlers, options).listen();
  atEnd(() => mock.stop());
  return { mock, model };
}

/** A relay, and a mock application that it has not yet spoken to. */
export async function withApplication({ args = [], era = 2025, ...options } = {}) {
  const computer = freshComputer();
  return { ...(await openApplication(computer, options)), relay: await start({ computer, args, era }), computer };
}

/** Holds the model's next edit once it has started. */
export function holdNextEdit(model) {
  const held = {};
  const released = new Promise((resolve) => Object.assign(held, { release: resolve }));
  held.started = new Promise((resolve) => {
    model.during = () => {
      model.during = undefined;
      resolve();
      return released;
    };
  });
  return held;
}

/** Garbles the answer to the next edit, after the edit has applied. */
export function garbleNextEdit(mock, garble) {
  mock.tamper = async (message, socket) => {
    if (!message.result?.results) return false;
    mock.tamper = undefined;
    await garble(socket, message);
    return true;
  };
}
