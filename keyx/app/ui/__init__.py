"""The app's widgets: one folder a page, and `shared` for what several pages use."""
