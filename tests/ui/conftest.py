import pytest
from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from regression_ui.state.workspace import Workspace
from tests.harness import ROOT


@pytest.fixture
def open_app(monkeypatch):
    """Runs one page under AppTest, on the default example or on the given data and model."""
    # AppTest starts each run as a cold server does, which would run a page without app.py around it.
    monkeypatch.setattr(PagesManager, "is_pages_directory_enabled", False)

    def open_page(page="lab", dataset=None, model=None, state=None, workspace=None, **params):
        app = AppTest.from_file(str(ROOT / "app.py"), default_timeout=60)
        if workspace or dataset:
            app.session_state["workspace"] = workspace or Workspace.of(dataset, model)
        app.query_params.update(params)
        app.run()
        if page != "lab":
            app.switch_page(f"pages/{page}.py")
            app.query_params.update(params)
            for key, value in (state or {}).items():
                app.session_state[key] = value
            app.run()
        assert not app.exception
        assert not app.error
        return app

    return open_page
