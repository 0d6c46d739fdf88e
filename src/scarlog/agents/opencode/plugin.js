// Written by `scarlog hooks install`, which keeps it up to date.
// It hands each event to scarlog. Whatever is wrong with that, the call goes ahead.
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";

const LAUNCHER = "../../hooks/run";
const TIMEOUT = 30_000;

function ask(event) {
  const launcher = fileURLToPath(new URL(LAUNCHER, import.meta.url));
  const [program, ...words] =
    process.platform === "win32" ? ["scarlog-hook"] : ["sh", launcher];
  const options = { timeout: TIMEOUT, maxBuffer: Infinity };
  return new Promise((resolve) => {
    const done = (_, reply) => resolve(reply);
    const child = execFile(program, [...words, "opencode"], options, done);
    child.stdin.on("error", () => {});
    child.stdin.end(JSON.stringify(event));
  })
    .then(JSON.parse)
    .catch(() => ({}));
}

function withContext(text, context) {
  return context ? `${text}\n\n${context}` : text;
}

export const Scarlog = async ({ client, directory }) => {
  const created = new Set();

  async function send(name, session, fields) {
    const reply = await ask({
      hook_event_name: name,
      session_id: session,
      cwd: directory,
      ...fields,
    });
    if (reply.systemMessage) {
      const body = { message: reply.systemMessage, variant: "warning" };
      client.tui.showToast({ body }).catch(() => {});
    }
    if (reply.refusal) throw new Error(reply.refusal);
    return reply;
  }

  return {
    "chat.message": async ({ sessionID }, { parts }) => {
      const typed = parts.filter((one) => one.type === "text" && !one.synthetic);
      const prompt = typed.map((one) => one.text).join("\n");
      const start = created.delete(sessionID)
        ? await send("SessionStart", sessionID, { source: "startup" })
        : {};
      const reply = await send("UserPromptSubmit", sessionID, { prompt });
      const last = typed.at(-1);
      if (!last) return;
      last.text = withContext(last.text, start.context);
      last.text = withContext(last.text, reply.context);
    },
    "tool.execute.before": async ({ tool, sessionID }, { args }) => {
      await send("PreToolUse", sessionID, { tool, args });
    },
    "tool.execute.after": async ({ tool, sessionID, args }, result) => {
      // An MCP tool answers with parts, and the others with one text.
      const parts = result.content?.filter((one) => one.type === "text");
      for (const part of parts ?? [result]) {
        const key = parts ? "text" : "output";
        const exit = result.metadata?.exit;
        const fields = { tool, args, output: part[key], exit };
        const reply = await send("PostToolUse", sessionID, fields);
        part[key] = withContext(reply.output ?? part[key], reply.context);
      }
    },
    event: async ({ event: { type, properties } }) => {
      if (type === "session.created") created.add(properties.info.id);
      if (type === "session.idle") await send("Stop", properties.sessionID);
      if (type === "session.compacted") {
        await send("PostCompact", properties.sessionID);
      }
    },
  };
};
