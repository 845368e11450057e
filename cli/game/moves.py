"""`tabletop game moves`."""

import click

from tabletop.cli.command import INPUT_FILE, command, json_option
from tabletop.cli.output import say, say_json


@command("moves", "game moves game.json --json")
@click.argument("file", metavar="RECORD", type=INPUT_FILE)
@json_option
def moves_command(file: str, as_json: bool) -> int:
    """List every legal move at the end of a record, each once."""
    from tabletop.cli.game.verdicts import refuse, standing
    from tabletop.puzzles import check_record, read_record
    from tabletop.puzzles.front_end import counted

    record = read_record(file)
    verdict = check_record(record)
    state = verdict.state
    if state is None or not verdict.legal:
        return refuse(file, verdict, as_json=as_json)
    moves = list(state.legal_moves())
    blocks = [
        [blocked.to_json()["blocked_by"] for _, blocked in state.blocked_forms(move)]
        for move in moves
    ]
    if as_json:
        turn = {"status": "legal", "over": state.to_move is None, "to_move": state.to_move}
        say_json(turn | {"moves": [move.to_json() for move in moves], "blocks": blocks})
    elif state.to_move is None:
        say(f"No moves: the game is over. {standing(record.game, state)}")
    else:
        view = state.view(state.to_move)
        say(f"{state.players[state.to_move]} has {counted(len(moves), 'legal move')}:")
        for move, stops in zip(moves, blocks, strict=True):
            notes = [f"[{state.players[s['player']]} can block with {s['card']}]" for s in stops]
            say(" ".join([" ", view.describe(move), *notes]))
    return 0
