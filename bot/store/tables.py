"""The schema. A change here needs a migration."""

from sqlalchemy import JSON, BigInteger, Boolean, Column, ForeignKey, Index, Integer, MetaData, Table, Text, text

metadata = MetaData()

# SQLite stores a row under its key only if the key's type is spelled INTEGER.
Snowflake = BigInteger().with_variant(Integer(), "sqlite")

games = Table(
    "games",
    metadata,
    Column("id", Snowflake, primary_key=True, autoincrement=False),  # its channel, category, server or user
    Column("server", BigInteger, index=True),
    Column("version", BigInteger, nullable=False),
    Column("left_at", BigInteger),  # when the server removed the bot
)

records = Table(
    "records",
    metadata,
    Column("game", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
    Column("shelf", Text, primary_key=True),
    Column("key", Text, primary_key=True),
    Column("body", Text, nullable=False),
    Column("wake_at", BigInteger),
    Index("ix_records_wake_at", "wake_at", sqlite_where=text("wake_at > 0"), postgresql_where=text("wake_at > 0")),
)

journal = Table(
    "journal",
    metadata,
    Column("id", Snowflake, primary_key=True, autoincrement=False),  # the interaction or post
    Column("game", BigInteger, ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
    Column("number", BigInteger, nullable=False),
    Column("channel", BigInteger, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("user", BigInteger),
    Column("user_name", Text, nullable=False),
    Column("action", Text, nullable=False),
    Column("request", JSON, nullable=False),
    Column("texts", JSON, nullable=False),
    Column("faces", JSON, nullable=False),
    Column("tally", JSON, nullable=False),
    Column("changes", JSON, nullable=False),
    Column("test", BigInteger),
    Column("open", Boolean, nullable=False),
    Column("dice", Boolean, nullable=False),
    Column("undoable", Boolean, nullable=False),
    Column("undone", Boolean, nullable=False),
    Column("message", BigInteger),
    Index("ix_journal_game", "game", "number"),
    Index("ix_journal_channel", "game", "channel", "number"),
    Index("ix_journal_user", "user", "game", "number"),
)
