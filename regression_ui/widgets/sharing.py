"""A link to copy, and its QR code for a lecture hall."""

import streamlit as st

# A larger code has modules too fine to scan from a seat.
LONGEST_QR = 1_000


def show_link(url: str) -> None:
    import segno

    st.code(url, language=None, wrap_lines=True)
    if len(url) > LONGEST_QR:
        st.caption("This link is too long for a QR code that can be scanned. Copy it instead.")
        return
    image = segno.make_qr(url, error="l").svg_data_uri(light="#fff", omitsize=True)
    st.html(f'<img src="{image}" alt="QR code for this link" style="display:block;margin:auto;width:min(100%,62vh)">')
    if "//localhost" in url or "//127.0.0.1" in url:
        st.caption("This address works on this computer only. For a class, open the app by its network address.")
