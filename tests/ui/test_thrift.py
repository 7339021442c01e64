"""What the server saves on Streamlit's own work changes nothing that a visitor is sent."""

from types import SimpleNamespace

from streamlit.proto.NewSession_pb2 import NewSession
from streamlit.runtime import app_session
from streamlit.runtime.app_session import AppSession

from regression_ui.server import thrift


def test_the_remembered_theme_is_streamlits_own(monkeypatch):
    def sent():
        message = NewSession()
        app_session._populate_theme_msg(message.custom_theme)
        for part in ("light", "dark", "sidebar"):
            app_session._populate_theme_msg(getattr(message.custom_theme, part), f"theme.{part}")
        return message

    own = sent()
    monkeypatch.setattr(app_session, "_populate_theme_msg", app_session._populate_theme_msg)
    thrift._read_the_theme_once()
    assert sent() == sent() == own and own.custom_theme.dark.primary_color


def test_only_visits_with_news_are_listed_and_news_waits_for_one_that_is_offline(monkeypatch):
    visits = {name: type("Visit", (), {"id": name})() for name in ("quiet", "busy", "offline")}
    online = {name: SimpleNamespace(session=visits[name]) for name in ("quiet", "busy")}
    register = SimpleNamespace(list_active_sessions=online.values, get_active_session_info=online.get)
    server = SimpleNamespace(_session_mgr=register)
    monkeypatch.setattr(thrift, "get_instance", lambda: server)
    for name in ("_enqueue_forward_msg", "_settle_once_delivered"):
        assert callable(getattr(AppSession, name))
        monkeypatch.setattr(AppSession, name, lambda *_: None)

    def listed():
        return {active.session.id for active in server._session_mgr.list_active_sessions()}

    thrift._pass_over_quiet_visits()
    assert listed() == {"quiet", "busy"}  # they may have had news before
    for name in ("busy", "offline"):
        AppSession._enqueue_forward_msg(visits[name], "news")
    assert (listed(), listed()) == ({"busy"}, set())
    online["offline"] = SimpleNamespace(session=visits["offline"])
    assert listed() == {"offline"}
