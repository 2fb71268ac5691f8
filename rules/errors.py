class Refusal(Exception):
    """Something that cannot be done. The message tells the player why."""
