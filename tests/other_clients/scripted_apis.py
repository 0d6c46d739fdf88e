"""Local stand-ins for three model APIs. A script is a list of replies: texts and tool calls."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

STREAM = "text/event-stream"


def call(name, /, **arguments):
    return {"name": name, "arguments": arguments}


class ScriptedAPI:
    """When the script runs out, the reply is "done"."""

    def __init__(self, script):
        self.script = list(script)
        self.requests = []
        api = self

        class Handler(BaseHTTPRequestHandler):
            def log_message(self, *_):
                pass

            def do_GET(self):
                self.send_error(404)

            def do_POST(self):
                body = self.rfile.read(int(self.headers.get("content-length", 0)))
                kind, text = api.answer(self.path, json.loads(body or "{}"))
                self.send_response(200)
                self.send_header("content-type", kind)
                self.send_header("content-length", str(len(text.encode())))
                self.end_headers()
                self.wfile.write(text.encode())

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self._server.server_port}"

    def next_reply(self, body):
        self.requests.append(body)
        return self.script.pop(0) if self.script else "done"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()
        self._server.server_close()


class Responses(ScriptedAPI):
    def answer(self, path, body):
        reply = self.next_reply(body)
        number = len(self.requests)
        if isinstance(reply, str):
            content = [{"type": "output_text", "text": reply}]
            item = {"type": "message", "role": "assistant", "id": f"m{number}", "content": content}
        elif "input" in reply:
            item = {"type": "custom_tool_call", "call_id": f"c{number}", **reply}
        else:
            item = {"type": "function_call", "call_id": f"c{number}", **reply}
            item["arguments"] = json.dumps(reply["arguments"])
        usage = {"input_tokens": 100, "output_tokens": 10, "total_tokens": 110}
        events = [
            {"type": "response.created", "response": {"id": f"r{number}"}},
            {"type": "response.output_item.done", "item": item},
            {"type": "response.completed", "response": {"id": f"r{number}", "usage": usage}},
        ]
        return STREAM, "".join(f"event: {e['type']}\ndata: {json.dumps(e)}\n\n" for e in events)


class ChatCompletions(ScriptedAPI):
    def answer(self, path, body):
        # A request with no tools is the client's own, such as for a title.
        reply = self.next_reply(body) if body.get("tools") else "title"
        number = len(self.requests)
        if isinstance(reply, str):
            message, end = {"role": "assistant", "content": reply}, "stop"
        else:
            function = {"name": reply["name"], "arguments": json.dumps(reply["arguments"])}
            calls = [{"index": 0, "id": f"c{number}", "type": "function", "function": function}]
            message, end = {"role": "assistant", "tool_calls": calls}, "tool_calls"
        usage = {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110}
        head = {"id": f"r{number}", "created": 1, "model": body.get("model"), "usage": usage}
        if not body.get("stream"):
            choices = [{"index": 0, "message": message, "finish_reason": end}]
            data = {**head, "object": "chat.completion", "choices": choices}
            return "application/json", json.dumps(data)
        rows = []
        for delta, reason in ((message, None), ({}, end)):
            choices = [{"index": 0, "delta": delta, "finish_reason": reason}]
            rows.append(json.dumps({**head, "object": "chat.completion.chunk", "choices": choices}))
        return STREAM, "".join(f"data: {row}\n\n" for row in [*rows, "[DONE]"])


class GenerateContent(ScriptedAPI):
    def answer(self, path, body):
        if ":countTokens" in path:
            return "application/json", '{"totalTokens": 100}'
        is_streamed = ":streamGenerateContent" in path  # the others are the client's own
        reply = self.next_reply(body) if is_streamed else "{}"
        if isinstance(reply, str):
            part = {"text": reply}
        else:
            part = {"functionCall": {"name": reply["name"], "args": reply["arguments"]}}
        candidate = {"content": {"role": "model", "parts": [part]}, "finishReason": "STOP"}
        usage = {"promptTokenCount": 100, "candidatesTokenCount": 10, "totalTokenCount": 110}
        text = json.dumps({"candidates": [candidate], "usageMetadata": usage})
        return (STREAM, f"data: {text}\n\n") if is_streamed else ("application/json", text)
