"""The computer opponent's aim."""
