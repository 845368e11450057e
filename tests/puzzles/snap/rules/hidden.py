from dataclasses import replace


def with_hidden_tiles_shuffled(state, player, rng):
    """The state with every tile that `player` cannot see dealt afresh to the same places."""
    seen = set(state.view(player).hand)
    fields = {name: getattr(state, name, None) for name in ("hands", "stacks", "stack", "out")}
    piles = [*(fields["hands"] or ()), *(fields["stacks"] or ()), fields["stack"], fields["out"]]
    hidden = [tile for pile in piles for tile in pile or () if tile not in seen]
    assert len(seen) <= (3 if any(fields["hands"] or ()) else int(player == state.turn))
    rng.shuffle(hidden)

    def dealt(pile):
        return tuple(tile if tile in seen else hidden.pop() for tile in pile)

    changes = {
        name: tuple(map(dealt, value)) if name in ("hands", "stacks") else dealt(value)
        for name, value in fields.items()
        if value is not None
    }
    return replace(state, **changes)
