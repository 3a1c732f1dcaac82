"""The Salience page."""
