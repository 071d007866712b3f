"""Settings, from `config.toml` and from the environment, which wins."""

from typing import Literal, Self

from pydantic import AliasChoices, Field, NonNegativeInt, PositiveInt, SecretStr, field_validator, model_validator
from pydantic_settings import BaseSettings, PydanticBaseSettingsSource, SettingsConfigDict, TomlConfigSettingsSource
from sqlalchemy import URL
from sqlalchemy.exc import ArgumentError

from bot.store.engines import address


class Config(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="BATTLEWHEEL_", toml_file="config.toml", env_ignore_empty=True, hide_input_in_errors=True
    )

    discord_token: SecretStr = Field(
        default=SecretStr(""), validation_alias=AliasChoices("discord_token", "battlewheel_discord_token")
    )
    database_url: SecretStr = SecretStr("sqlite+aiosqlite:///battlewheel.db")
    actions_per_minute: PositiveInt = 120
    message_content: bool = False
    shard_count: PositiveInt | None = None
    shard_ids: list[NonNegativeInt] | None = None
    log_level: Literal["info", "warning", "error"] = "info"

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        return init_settings, env_settings, TomlConfigSettingsSource(settings_cls)

    @field_validator("database_url")
    @classmethod
    def _usable_database(cls, url: SecretStr) -> SecretStr:
        try:
            parsed = address(url.get_secret_value())
        except (ArgumentError, ValueError):
            parsed = URL.create("unreadable")
        if parsed.drivername not in ("sqlite+aiosqlite", "postgresql+asyncpg") or parsed.database in (
            None,
            "",
            ":memory:",
        ):
            raise ValueError(
                "write it as sqlite+aiosqlite:///battlewheel.db or postgresql+asyncpg://user:password@host/name"
            )
        return url

    @field_validator("log_level", mode="before")
    @classmethod
    def _any_case(cls, level: object) -> str:
        return str(level).lower()

    @model_validator(mode="after")
    def _shards_agree(self) -> Self:
        if self.shard_ids is not None and not (self.shard_ids and max(self.shard_ids) < (self.shard_count or 0)):
            raise ValueError("shard_ids needs a shard_count, and at least one id, each below that count")
        return self

    @property
    def database(self) -> URL:
        return address(self.database_url.get_secret_value())

    @property
    def token(self) -> str:
        return self.discord_token.get_secret_value().strip()
