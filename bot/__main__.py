"""`python -m bot` is `battlewheel`."""

from bot.cli import app

app(prog_name="battlewheel")
