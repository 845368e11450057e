"""The protocol of `tabletop game conform`, around tabletop's own referee. It plays all five games.

    tabletop game conform snow-tails -- python examples/conform_adapter.py

To test your own code, put it in `answer`. With --legal-only, that says no more than it must.
"""

import json
import sys
from dataclasses import replace

import msgspec

from tabletop.puzzles import IllegalMoveError, Record

LEGAL_ONLY = "--legal-only" in sys.argv


def answer(record_json, tries):
    both = Record.from_json(record_json | {"moves": record_json["moves"] + tries})
    made = len(record_json["moves"])
    try:
        state = replace(both, moves=both.moves[:made]).replay()
    except IllegalMoveError as fault:
        return refusal(fault)
    required = {"legal": True, "tries": [ruling(state, move) for move in both.moves[made:]]}
    if LEGAL_ONLY:
        return required
    return required | {
        "moves": msgspec.to_builtins(list(state.legal_moves())),
        "over": state.outcome is not None,
        "to_move": state.to_move,
        "scores": state.scores,
        "winners": state.outcome.winners if state.outcome else [],
        "ending": state.outcome.ending if state.outcome else None,
        "state": state.summary(),
    }


def ruling(state, move):
    try:
        state.play(move)  # This gives a new state, so each try starts from the same one.
    except IllegalMoveError as fault:
        return refusal(fault)
    return True


def refusal(fault):
    return {"legal": False} if LEGAL_ONLY else {"legal": False, "rule": fault.rule}


def main():
    sys.stdin.readline()  # The greeting names the game, but so does every record.
    print(json.dumps({"protocol": "tabletop.conform/1"}), flush=True)
    for line in sys.stdin:
        question = json.loads(line)
        print(json.dumps(answer(question["record"], question["tries"])), flush=True)


if __name__ == "__main__":
    main()
