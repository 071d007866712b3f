"""A stand-in for Discord on 127.0.0.1, for driving the real process from outside.

The bot runs unmodified in a child process that can connect to loopback and nowhere else.
Breaches of Discord's limits, and routes that are not modelled, collect in `Wire.faults`.
"""

import asyncio
import itertools
import json
import os
import re
import sys
import time
from collections import deque
from dataclasses import dataclass, field
from pathlib import Path

from aiohttp import WSMsgType, web

from tests.payloads import (
    APP,
    CHANNEL,
    EPHEMERAL,
    GUILD,
    Message,
    breaches,
    interaction,
    ready,
    server,
    text_channel,
    user,
)

ROOT = Path(__file__).parents[1]
TOKEN = "not-a-real-token"
LAUNCHER = """
import runpy, sys, time
port, ahead, module, *arguments = sys.argv[1:]
def fence(event, args):
    host = args[0] if event == "socket.getaddrinfo" else args[1][0] if event == "socket.connect" else "127.0.0.1"
    if host != "127.0.0.1":
        raise RuntimeError(f"refused: {host!r} is not loopback")
sys.addaudithook(fence)
if float(ahead):
    time.time = lambda real=time.time: real() + float(ahead)
import discord, yarl
discord.http.Route.BASE = f"http://127.0.0.1:{port}/api"
discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://127.0.0.1:{port}/gateway")
sys.argv = [module, *arguments]
runpy.run_module(module, run_name="__main__", alter_sys=True)
"""


@dataclass
class Failure:
    route: str
    status: int
    code: int = 0
    times: int = 1


def respond(data, status=200, **headers):
    # discord.py parses a body only if the content type has no charset.
    return web.Response(
        body=json.dumps(data).encode(), status=status, headers={"Content-Type": "application/json"} | headers
    )


@dataclass
class Wire:
    folder: Path
    database: str
    module: str = "bot"
    python: str = sys.executable
    cwd: Path = ROOT
    servers: list = field(default_factory=lambda: [GUILD])

    def __post_init__(self):
        self.log = self.folder / "bot.log"
        self.ids = itertools.count((int(time.time() * 1000) - 1420070400000) << 22)
        self.sequence = itertools.count(1)
        self.commands, self.messages, self.clicked, self.uploads = {}, {}, {}, {}
        self.processes, self.sockets, self.identified, self.faults, self.failures = [], [], [], [], []
        self.requests = deque(maxlen=1000)

    # What a person does

    async def slash(self, who, command, /, *, where=None, **options):
        """`with_` stands for `with`. Bytes are uploaded."""
        return await self.answer(await self.send(2, who, self.invocation(command, options), **where or {}))

    async def complete(self, who, command, /, *, where=None, **options):
        """Autocomplete on the last option."""
        return await self.answer(await self.send(4, who, self.invocation(command, options, focus=True), **where or {}))

    async def click(self, who, message, label, where=None):
        custom_id = next(id_ for text, id_ in message.buttons.items() if text.startswith(label))
        data = {"custom_id": custom_id, "component_type": 2}
        return await self.answer(
            await self.send(3, who, data, source=message, **{"channel": message.channel} | (where or {}))
        )

    async def send(self, kind, who, data, *, channel=CHANNEL, guild=GUILD, source=None, socket=-1, copies=1, **changes):
        reply = self.new_message(channel)
        event = interaction(reply.id, kind, who, data, channel, guild) | changes
        if source:
            event["message"], self.clicked[reply.id] = source.payload(), source
        reply.sent_at = time.perf_counter()
        for _ in range(copies):
            await self.dispatch("INTERACTION_CREATE", event, self.sockets[socket])
        return reply

    async def answer(self, reply):
        async with asyncio.timeout(60):
            await reply.answered.wait()
        return reply

    async def until(self, condition, seconds=30):
        async with asyncio.timeout(seconds):
            while not (result := condition()):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        return result

    def shown(self, text):
        """The public messages that hold this text."""
        return [each for each in self.messages.values() if text in each.text and not each.private]

    def forget_replies(self):
        """Keeps a long run small. Boards stay, to be edited."""
        recent = set(list(self.messages)[-200:])
        self.messages = {id_: each for id_, each in self.messages.items() if id_ in recent or not each.sent_at}

    def invocation(self, command, options, focus=False):
        top, *path = command.split()
        spec = self.commands[top]
        leaf = data = {"id": spec["id"], "name": top, "type": 1, "resolved": {}}
        for name in path:
            spec = {option["name"]: option for option in spec["options"]}[name]
            leaf["options"] = [{"name": name, "type": spec["type"]}]
            leaf = leaf["options"][0]
        declared = {option["name"]: option for option in spec.get("options", [])}
        leaf["options"] = [
            self.option(declared[name.rstrip("_")], value, data["resolved"]) for name, value in options.items()
        ]
        if focus:
            leaf["options"][-1]["focused"] = True
        return data

    def option(self, spec, value, resolved):
        if isinstance(value, bytes):
            id_ = str(next(self.ids))
            self.uploads[id_], url = value, f"http://127.0.0.1:{self.port}/cdn/{id_}"
            resolved["attachments"] = {
                id_: {"id": id_, "filename": "upload", "size": len(value), "url": url, "proxy_url": url}
            }
            value = id_
        elif spec["type"] == 6:
            resolved["users"], value = {str(value): user(value)}, str(value)
        return {"name": spec["name"], "type": spec["type"], "value": value}

    def new_message(self, channel):
        message = Message(next(self.ids), channel)
        self.messages[message.id] = message
        return message

    # The bot's process

    async def __aenter__(self):
        app = web.Application(client_max_size=32 << 20)
        app.add_routes([
            web.get("/gateway", self.gateway), web.get("/gateway/", self.gateway),
            web.get("/cdn/{id}", self.download), web.route("*", "/api/{path:.*}", self.rest),
        ])  # fmt: skip
        self.runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.5)
        await self.runner.setup()
        await web.TCPSite(self.runner, "127.0.0.1", 0, backlog=1024).start()
        self.port = self.runner.addresses[0][1]
        return self

    async def __aexit__(self, *_):
        await self.kill()
        await self.runner.cleanup()

    async def launch(self, *arguments, ahead=0, **settings):
        """`ahead` moves the process's clock on. Settings go in as the environment."""
        usual = {
            "DISCORD_TOKEN": TOKEN,
            "BATTLEWHEEL_DATABASE_URL": self.database,
            "BATTLEWHEEL_ACTIONS_PER_MINUTE": "10000000",
        }
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("BATTLEWHEEL_")}
        with self.log.open("ab") as log:
            process = await asyncio.create_subprocess_exec(
                self.python, "-c", LAUNCHER, str(self.port), str(ahead), self.module, *arguments,
                env=inherited | usual | settings, cwd=self.cwd, stdout=log, stderr=log,
            )  # fmt: skip
        self.processes.append(process)
        return process

    async def command(self, *arguments, **settings):
        """Run to its end. Returns the exit code and what it printed."""
        start = len(self.log.read_bytes()) if self.log.exists() else 0
        code = await asyncio.wait_for((await self.launch(*arguments, **settings)).wait(), 60)
        return code, self.log.read_bytes()[start:].decode()

    async def start(self, count=1, **settings):
        wanted = len(self.identified) + count
        started = [await self.launch("run", **settings) for _ in range(count)]
        await self.until(lambda: len(self.identified) >= wanted or any(each.returncode for each in started), 60)
        assert len(self.identified) >= wanted, self.log.read_text()
        return started[-1]

    async def kill(self):
        for process in self.processes:
            if process.returncode is None:
                process.kill()
            await process.wait()
        self.processes, self.sockets = [], []

    # Discord's side

    async def dispatch(self, name, data, socket=None):
        await (socket or self.sockets[-1]).send_json({"op": 0, "t": name, "s": next(self.sequence), "d": data})

    async def gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "t": None, "s": None, "d": {"heartbeat_interval": 41250}})
        async for frame in socket:
            said = json.loads(frame.data) if frame.type is WSMsgType.TEXT else {"op": None}
            if said["op"] == 1:
                await socket.send_json({"op": 11, "t": None, "s": None, "d": None})
            elif said["op"] == 6:
                await self.dispatch("RESUMED", {}, socket)
                self.sockets.append(socket)
            elif said["op"] == 2:
                shard = said["d"].get("shard", [0, 1])
                servers = [id_ for id_ in self.servers if (id_ >> 22) % shard[1] == shard[0]]
                await self.dispatch("READY", ready(self.port, shard, servers), socket)
                for id_ in servers:
                    await self.dispatch("GUILD_CREATE", server(id_), socket)
                self.sockets.append(socket)
                self.identified.append(shard)
        return socket

    async def download(self, request):
        return web.Response(body=self.uploads[request.match_info["id"]])

    def fail(self, route, status, code=0, times=1):
        """The next requests whose `METHOD path` matches this pattern fail."""
        self.failures.append(Failure(route, status, code, times))

    async def rest(self, request):
        body, files, route = None, {}, f"{request.method} {request.match_info['path']}"
        if request.content_type.startswith("multipart/"):
            form = await request.post()
            body = json.loads(form["payload_json"])
            files = {part.filename: part.file.read() for part in form.values() if isinstance(part, web.FileField)}
        elif request.can_read_body:
            body = await request.json()
        self.requests.append(route)
        for failure in self.failures:
            if failure.times and re.search(failure.route, route):
                failure.times -= 1
                return respond(
                    {"message": "Failed", "code": failure.code, "retry_after": 0.05}, failure.status, Via="stand-in"
                )
        return self.route(request.method, request.match_info["path"].split("/"), body, files)

    def route(self, method, path, body, files):
        match method, path:
            case "POST", ["interactions", id_, _, "callback"]:
                return self.callback(self.messages[int(id_)], body, files)
            case "POST", ["webhooks", _, token]:
                first = self.messages[int(token)]
                return self.write(self.new_message(first.channel) if first.answered.is_set() else first, body, files)
            case "PATCH", ["webhooks", _, token, "messages", "@original"]:
                return self.write(self.messages[int(token)], body, files)
            case "POST", ["channels", channel, "messages"]:
                return self.write(self.new_message(int(channel)), body, files)
            case (("PUT" | "DELETE"), ["channels", _, "messages", *_]):
                return web.Response(status=204)
            case "PATCH", ["channels", _, "messages", id_] if int(id_) in self.messages:
                return self.write(self.messages[int(id_)], body, files)
            case "PATCH", ["channels", _, "messages", _]:
                return respond({"message": "Unknown Message", "code": 10008}, 404)
            case "GET", ["channels", channel]:
                return respond(text_channel(int(channel), GUILD))
            case (("GET" | "PUT"), ["applications", *_, "commands"]):
                if body is not None:
                    extra = {"application_id": str(APP), "version": "1"}
                    self.commands = {
                        each["name"]: {"description": ""} | each | extra | {"id": str(next(self.ids))} for each in body
                    }
                return respond(list(self.commands.values()))
            case "GET", ["users", "@me"]:
                return respond(user(APP))
            case "GET", [*_, "applications", "@me"]:
                return respond({
                    "id": str(APP), "name": "bot", "description": "", "icon": None, "flags": 0, "verify_key": "",
                    "bot_public": True, "bot_require_code_grant": False, "owner": user(APP),
                })  # fmt: skip
            case "GET", ["gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return respond(
                    {"url": f"ws://127.0.0.1:{self.port}/gateway", "shards": 1, "session_start_limit": limit}
                )
        self.faults.append(f"not modelled: {method} {path}")
        return respond({"message": "Not Found", "code": 0}, 404)

    def callback(self, reply, body, files):
        if reply.acknowledged_at:
            return respond({"message": "Interaction has already been acknowledged.", "code": 40060}, 400)
        reply.acknowledged_at = time.perf_counter()
        kind, data = body["type"], body.get("data") or {}
        result = {"interaction": {"id": str(reply.id), "type": 2}}
        if kind in (5, 6):  # deferred: the answer comes as an edit or a follow-up
            reply.data.update(data)
            return respond(result)
        shown = self.clicked.pop(reply.id, reply)
        if kind == 7:
            self.write(shown, data, files)
            data |= {"flags": shown.data.get("flags", 0) & EPHEMERAL}
        self.write(reply, data, files)
        if kind in (4, 7):
            shown = shown if kind == 7 else reply
            result["interaction"]["response_message_id"] = str(shown.id)
            result["resource"] = {"type": kind, "message": shown.payload()}
        return respond(result)

    def write(self, message, data, files):
        message.answered_at = message.answered_at or time.perf_counter()
        self.faults += breaches(data)
        message.data |= data | {"flags": (message.data.get("flags") or 0) | (data.get("flags") or 0)}
        message.files |= files
        message.answered.set()
        return respond(message.payload())
