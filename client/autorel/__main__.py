from autorel.cli import app

app(prog_name="autorel")
