"""Games, their records and the journal."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    snowflake = sa.BigInteger().with_variant(sa.Integer(), "sqlite")
    op.create_table(
        "games",
        sa.Column("id", snowflake, primary_key=True, autoincrement=False),
        sa.Column("server", sa.BigInteger, index=True),
        sa.Column("version", sa.BigInteger, nullable=False),
        sa.Column("left_at", sa.BigInteger),
    )
    op.create_table(
        "records",
        sa.Column("game", sa.BigInteger, sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("shelf", sa.Text, primary_key=True),
        sa.Column("key", sa.Text, primary_key=True),
        sa.Column("body", sa.Text, nullable=False),
        sa.Column("wake_at", sa.BigInteger),
    )
    timed = sa.text("wake_at > 0")
    op.create_index("ix_records_wake_at", "records", ["wake_at"], sqlite_where=timed, postgresql_where=timed)
    op.create_table(
        "journal",
        sa.Column("id", snowflake, primary_key=True, autoincrement=False),
        sa.Column("game", sa.BigInteger, sa.ForeignKey("games.id", ondelete="CASCADE"), nullable=False),
        *(sa.Column(name, sa.BigInteger, nullable=False) for name in ("number", "channel", "at")),
        sa.Column("user", sa.BigInteger),
        *(sa.Column(name, sa.Text, nullable=False) for name in ("user_name", "action")),
        *(sa.Column(name, sa.JSON, nullable=False) for name in ("request", "texts", "faces", "tally", "changes")),
        sa.Column("test", sa.BigInteger),
        *(sa.Column(name, sa.Boolean, nullable=False) for name in ("open", "dice", "undoable", "undone")),
        sa.Column("message", sa.BigInteger),
    )
    op.create_index("ix_journal_game", "journal", ["game", "number"])
    op.create_index("ix_journal_channel", "journal", ["game", "channel", "number"])
    op.create_index("ix_journal_user", "journal", ["user", "game", "number"])
