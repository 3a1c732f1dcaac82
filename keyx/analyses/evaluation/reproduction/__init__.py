"""The tables of the Salience Rank and SEAFARER papers, computed again beside the published figures."""
