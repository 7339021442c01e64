"""The server process: its command, its memory, and every use of Streamlit's private parts."""
