"""Playing the table games: advice, bots, sessions and simulations."""
