"""Putting a game's question to a person, for `game play` and `game follow` alike."""

from collections.abc import Sequence
from threading import Event
from typing import Any, Generic, TypeVar

from tabletop.cli.game.keyboard import Keyboard, at_terminal
from tabletop.cli.game.suggestions import say_suggestions
from tabletop.cli.output import say, say_table, show, terminal
from tabletop.cli.solving import run_solver
from tabletop.puzzles import Choice, FollowedGame, IllegalMoveError, InputError, Question
from tabletop.puzzles.front_end import counted
from tabletop.solver import Session, Settings, advise

GameT = TypeVar("GameT", Session, FollowedGame)

_SHORT_LIST = 12
_HINTS = 3
_LONGEST_NUMBER = 9
_MOVE_HELP = (
    ("a number", "make that move of the last list"),
    ("moves", "list the legal moves; 'moves WORD' lists those with that word"),
    ("hint", "show the advised moves"),
)
_LIST_HELP = (("list", "list ready answers; 'list WORD' lists those with that word"),)
_HELP = (
    ("show", "draw the picture again"),
    ("undo", "take back the last move or entry by a person"),
    ("quit", "stop; the game is saved"),
)


class Prompt(Generic[GameT]):
    """One question, asked until the game takes the answer."""

    def __init__(self, game: GameT, keyboard: Keyboard, *, advice: int = 0) -> None:
        """With `advice`, a turn begins with so many advised moves."""
        assert game.question is not None
        self._game: GameT = game
        self._question: Question = game.question
        self._keyboard = keyboard
        self._advice = advice
        self._numbered: Sequence[Any] = ()

    def ask(self) -> GameT:
        self._introduce()
        if (default := self._question.default) and self._is_passed_over():
            say(f"Taken as it stands: {default.text}.")
            return self._game.enter(default.entry)
        name = self._question.player if self._question.kind == "move" else ""
        while True:
            try:
                entry = self._understand(self._keyboard.ask(f"{name}> "))
                if entry is not None:
                    return self._game.enter(entry)
            except IllegalMoveError as fault:
                say(f"Not allowed: {fault}")
            except InputError as error:
                if error.source:
                    raise
                say(f"Not understood: {error}", "Type 'help' to see what you can type.")

    def _is_passed_over(self) -> bool:
        """A script that does not expect a question goes on with its next line."""
        if at_terminal():
            return False
        line = self._keyboard.peek()
        return not (
            self._question.choice_for(line) or line.casefold().startswith(self._question.kind)
        )

    def _introduce(self) -> None:
        question, choices = self._question, self._question.choices
        if question.kind == "move":
            self._introduce_move()
        elif question.kind == "which":
            say(question.text)
            say_table(("type", "to"), [(choice.answer, choice.text) for choice in choices])
        elif question.kind in ("slot", "color", "block"):
            lot = f"; Enter takes {question.default.answer}" if question.default else ""
            say(f"{question.text} [{', '.join(choice.answer for choice in choices)}{lot}]")
        else:
            say(f"{question.text} Such as: {question.example}")

    def _introduce_move(self) -> None:
        choices = self._question.choices
        if self._advice:
            self._hint(self._advice)
            say("Type the move that you made, or its number; or moves, undo, help, quit.")
            return
        self._show()
        if len(choices) <= _SHORT_LIST:
            self._list(choices)
            say("Type a move or its number; or hint, undo, help, quit.")
        else:
            say(f"{counted(len(choices), 'legal move')}, such as: {self._question.example}")
            say("Type a move; or moves, hint, undo, help, quit.")

    def _understand(self, answer: str) -> Any:
        """The entry that an answer makes; None when it asked for something else."""
        question = self._question
        is_move: bool = question.kind == "move"
        word, *rest = answer.casefold().split() or [""]
        if word in ("moves", "list"):
            self._list([choice for choice in question.choices if _mentions(choice, rest)])
        elif word == "hint" and is_move and not rest:
            self._hint(self._advice or _HINTS)
        elif word == "show" and not rest:
            if not is_move:
                self._show()
            self._introduce()
        elif word in ("help", "?"):
            like = question.example, "make a move like that" if is_move else "answer like that"
            say_table(("type", "to"), [like, *(_MOVE_HELP if is_move else _LIST_HELP), *_HELP])
        elif word.removesuffix(".").isdecimal() and is_move and not rest:
            return self._from_list(word.removesuffix("."))
        elif word:
            return answer
        elif question.default:
            return question.default.entry
        return None

    def _show(self) -> None:
        if view := self._game.view:
            # An answer about a rival names a space, so the picture must give their names.
            is_labeled = self._question.kind in ("rival", "felled")
            show(view.to_terminal(terminal(), labels=is_labeled))

    def _list(self, choices: Sequence[Choice]) -> None:
        self._numbered = [choice.entry for choice in choices]
        if not choices:
            say("Nothing on the list has that word.")
        elif self._question.kind == "move":
            rows = [(f"{n}.", each.answer, each.text) for n, each in enumerate(choices, 1)]
            say_table(("", "type", "to"), rows)
        else:
            say_table(("type", "for"), [(choice.answer, choice.text) for choice in choices])

    def _hint(self, top: int) -> None:
        assert self._game.view is not None
        view, stop = self._game.view, Event()
        result = run_solver(
            lambda each: advise(view, each, top=top), Settings(stop=stop), as_json=False
        )
        if stop.is_set():
            raise KeyboardInterrupt
        self._numbered = [suggestion.move for suggestion in result.answer or ()]
        if result.answer:
            say_suggestions(result.answer)
        else:
            say(f"No advice: {result.reason}.")

    def _from_list(self, digits: str) -> Any:
        if not self._numbered:
            raise InputError("a number picks from a list, which 'moves' or 'hint' gives")
        if len(digits) > _LONGEST_NUMBER or not 1 <= int(digits) <= len(self._numbered):
            raise InputError(f"the last list runs from 1 to {len(self._numbered)}")
        return self._numbered[int(digits) - 1]


def _mentions(choice: Choice, words: Sequence[str]) -> bool:
    text = f"{choice.answer} {choice.text}".casefold().split()
    return set(words) <= {word.strip(",.:;()") for word in text}
