"""Every model in the game, one module a family. Metres, Y up, forward is -Z."""
