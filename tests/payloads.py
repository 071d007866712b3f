"""What Discord sends, and what it would refuse."""

import asyncio
import re
from dataclasses import dataclass, field

APP, GUILD, CHANNEL = (100000000000000000 + n for n in (1, 2, 3))
STORYTELLER, ONE, TWO = (100000000000000000 + n for n in (11, 12, 13))  # the first owns the server
MEMBER_PERMISSIONS = sum(1 << bit for bit in (10, 11, 14, 15, 16, 31, 38))
ALL_PERMISSIONS = (1 << 53) - 1
EPHEMERAL = 64
STAMP = "2027-01-01T00:00:00+00:00"


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", []))


@dataclass
class Message:
    """Something that the bot sent, as it stands after any edits."""

    id: int
    channel: int
    data: dict = field(default_factory=dict)
    files: dict = field(default_factory=dict)
    answered: asyncio.Event = field(default_factory=asyncio.Event)
    sent_at: float = 0
    acknowledged_at: float = 0
    answered_at: float = 0

    @property
    def private(self):
        return bool((self.data.get("flags") or 0) & EPHEMERAL)

    @property
    def buttons(self):
        return {
            each["label"]: each["custom_id"] for each in walk(self.data.get("components") or []) if each["type"] == 2
        }

    @property
    def text(self):
        parts = [self.data.get("content"), *(choice["name"] for choice in self.data.get("choices", []))]
        return re.sub(r"[*_`~\\]", "", "\n".join(filter(None, parts)))

    def payload(self):
        return {
            "id": str(self.id), "channel_id": str(self.channel), "author": user(APP), "type": 0,
            "content": self.data.get("content") or "", "embeds": [],
            "components": self.data.get("components") or [], "flags": self.data.get("flags") or 0,
            "timestamp": STAMP, "edited_timestamp": None, "tts": False, "pinned": False,
            "mention_everyone": False, "mentions": [], "mention_roles": [], "attachments": [],
        }  # fmt: skip


def user(id_):
    return {"id": str(id_), "username": f"user{id_ % 1000}", "discriminator": "0", "avatar": None, "bot": id_ == APP}


def member(id_):
    permissions = ALL_PERMISSIONS if id_ == STORYTELLER else MEMBER_PERMISSIONS
    return {"user": user(id_), "roles": [], "joined_at": STAMP, "flags": 0, "permissions": str(permissions)}


def text_channel(id_, guild):
    return {
        "id": str(id_),
        "type": 0,
        "name": "table",
        "position": 0,
        "guild_id": str(guild),
        "permission_overwrites": [],
    }


def server(id_):
    return {
        "id": str(id_), "name": "Creation", "unavailable": False, "member_count": 4, "owner_id": str(STORYTELLER),
        "channels": [text_channel(id_ + 1, id_)], "threads": [], "members": [member(APP)],
        "roles": [{"id": str(id_), "name": "@everyone", "permissions": str(MEMBER_PERMISSIONS)}],
    }  # fmt: skip


def ready(port, shard, servers):
    return {
        "v": 10, "user": user(APP), "session_id": "s", "shard": shard, "application": {"id": str(APP), "flags": 0},
        "resume_gateway_url": f"ws://127.0.0.1:{port}/gateway",
        "guilds": [{"id": str(id_), "unavailable": True} for id_ in servers],
    }  # fmt: skip


def interaction(id_, kind, who, data, channel, guild):
    return {
        "id": str(id_), "token": str(id_), "application_id": str(APP), "type": kind, "version": 1, "context": 0,
        "guild_id": str(guild), "channel_id": str(channel), "channel": text_channel(channel, guild), "data": data,
        "member": member(who), "locale": "en-US", "app_permissions": str(ALL_PERMISSIONS), "entitlements": [],
        "attachment_size_limit": 10 << 20, "authorizing_integration_owners": {"0": str(guild)},
    }  # fmt: skip


def breaches(data):
    rows, choices = data.get("components") or [], data.get("choices", [])
    parts = list(walk(rows))
    ids = [each["custom_id"] for each in parts if "custom_id" in each]
    content = data.get("content") or ""
    if len(content.encode("utf-16-le")) > 4000:
        yield "content over 2,000 characters"
    if len(rows) > 5 or any(len(row.get("components", [])) > 5 for row in rows):
        yield "more than 5 rows of 5"
    if any(len(id_) > 100 for id_ in ids) or len(set(ids)) < len(ids):
        yield "custom_id too long or repeated"
    if any(len(each.get("label", "")) > 80 or len(each.get("options", [])) > 25 for each in parts):
        yield "a label or a menu too long"
    if len(choices) > 25 or any(not 0 < len(each["name"]) <= 100 or len(str(each["value"])) > 100 for each in choices):
        yield "autocomplete over its limits"
    if re.search(r"@everyone|@here|<@&", content) or (
        content and (data.get("allowed_mentions") or {"parse": [1]}).get("parse")
    ):
        yield "a mass mention could ping"
