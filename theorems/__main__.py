from theorems.cli import app

app(prog_name="sgd-verify")
