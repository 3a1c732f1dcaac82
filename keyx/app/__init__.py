"""The web app: its server and its widgets. Only this package imports Streamlit."""
