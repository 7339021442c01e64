"""The `regression-lab` command: `streamlit run` for the installed app."""

import os
import sys
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]
# A wheel carries the app inside this package; a checkout has it beside the package.
APP = next(path for folder in (_PACKAGE / "site", _PACKAGE.parent) if (path := folder / "served_app.py").exists())


def main() -> None:
    from streamlit.web import cli

    # An option on the command line outranks the environment, so --server.address still works.
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "localhost")
    cli.main(["run", str(APP), *sys.argv[1:]], prog_name="streamlit")


if __name__ == "__main__":
    main()
