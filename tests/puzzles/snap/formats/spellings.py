"""One puzzle, written as hobbyists, programmers and spreadsheets write theirs."""

import json
from dataclasses import dataclass

ANIMALS = ("cat", "dog", "owl", "pig", "fox")


@dataclass(frozen=True)
class Board:
    """Squares with their values clockwise from the top. Under `halves`, k meets -k."""

    width: int
    height: int
    pieces: list
    bordered: bool
    halves: bool

    def rows(self, order="TRBL", label=str):
        return [[label(piece["TRBL".index(side)]) for side in order] for piece in self.pieces]

    def lines(self, form="{1}", gap=" ", order="TRBL", label=str):
        rows = enumerate(self.rows(order, label), 1)
        return "".join(form.format(n, gap.join(row)) + "\n" for n, row in rows)

    def across(self, form, gap, between):
        tiles = [form.format(gap.join(row)) for row in self.rows()]
        starts = range(0, len(tiles), self.width)
        return "".join(between.join(tiles[at : at + self.width]) + "\n" for at in starts)

    def table(self, header, order="TRBL", gap=",", label=str):
        return header.replace(",", gap) + "\n" + self.lines(f"P{{0}}{gap}{{1}}", gap, order, label)

    @property
    def plain(self):
        """The same in the one spelling that leaves nothing to guess."""
        rules = f"match: {'negated' if self.halves else 'same'}\n"
        rules += f"border: {0 if self.bordered else 'none'}\n"
        return f"size: {self.width}x{self.height}\n{rules}" + self.lines("T{0} [{1}]")


def board(rng, width, height, *, bordered=False, halves=False, colors=4):
    def value():
        return rng.randint(1, colors) * (rng.choice((1, -1)) if halves else 1)

    sign = -1 if halves else 1
    tops = {(x, y): value() for x in range(width) for y in range(height + 1)}
    lefts = {(x, y): value() for x in range(width + 1) for y in range(height)}
    if bordered:
        tops |= {(x, y): 0 for x, y in tops if y in (0, height)}
        lefts |= {(x, y): 0 for x, y in lefts if x in (0, width)}
    pieces = []
    for x, y in ((x, y) for x in range(width) for y in range(height)):
        edges = [tops[x, y], sign * lefts[x + 1, y], sign * tops[x, y + 1], lefts[x, y]]
        turn = rng.randrange(4)
        pieces.append(edges[turn:] + edges[:turn])
    rng.shuffle(pieces)
    return Board(width, height, pieces, bordered, halves)


def half(first, second):
    return lambda k: (first if k > 0 else second).format(
        ANIMALS[abs(k) - 1], ANIMALS[abs(k) - 1].title()
    )


def color(k):
    return ("gray", "red", "blue", "green", "pink", "gold")[k]


def objects(b, order, keys):
    return [dict(zip(keys.split(), row, strict=True)) for row in b.rows(order, int)]


ANY = {
    "bare": lambda b: b.lines(),
    "size": lambda b: f"{b.width} {b.height}\n" + b.lines(),
    "size on two lines": lambda b: f"{b.width}\n{b.height}\n" + b.lines(),
    "count": lambda b: f"{len(b.pieces)}\n" + b.lines(),
    "count, then size": lambda b: f"{len(b.pieces)}\n{b.width} {b.height}\n" + b.lines(),
    "size and colors": lambda b: f"{b.width} {b.height} 4\n" + b.lines(),
    "size, then colors": lambda b: f"{b.width} {b.height}\n4\n" + b.lines(),
    "size and two counts": lambda b: f"{b.width} {b.height} 12 17\n" + b.lines(),
    "no hints": lambda b: "0\n" + b.lines(),
    "title and size": lambda b: f"Grandma's puzzle\n{b.width}x{b.height}\n" + b.lines(),
    "size and title": lambda b: f"{b.width} {b.height}\nPieces of the set\n" + b.lines(),
    "ruled title": lambda b: "My puzzle\n=========\n" + b.lines(),
    "numbered": lambda b: b.lines("{0} {1}"),
    "numbered with a colon": lambda b: b.lines("{0}: {1}", ", "),
    "numbered with a dot": lambda b: b.lines("{0}. {1}"),
    "numbered with a bracket": lambda b: b.lines("{0}) {1}"),
    "numbered last": lambda b: b.lines("{1} {0}"),
    "piece and number": lambda b: b.lines("Piece {0}: {1}"),
    "order in a comment": lambda b: "# north south west east\n" + b.lines(order="TBLR"),
    "order in a C comment": lambda b: "// format: up, down, left, right\n" + b.lines(order="TBLR"),
    "order in initials": lambda b: "U D L R\n" + b.lines(order="TBLR"),
    "order as a title": lambda b: "Order: top left right bottom\n" + b.lines(order="TLRB"),
    "size and sides": lambda b: f"{b.width} {b.height}\nN S W E\n" + b.lines(order="TBLR"),
    "tuples": lambda b: b.lines("({1})", ", "),
    "named tuples": lambda b: b.lines("P{0} ({1})", ","),
    "C array": lambda b: "int p[][4] = {\n" + b.lines("  {{{1}}}, // {0}", ", ") + "};\n",
    "C assignments": lambda b: b.lines("p[{0}] = {{{1}}};", ", "),
    "Python list": lambda b: "# mine\npieces = [\n" + b.lines("    [{1}],", ", ") + "]\n",
    "Python dict": lambda b: "tiles = {\n" + b.lines("    'P{0}': ({1}),", ", ") + "}\n",
    "Python on a line": lambda b: "tiles = " + repr(b.rows()),
    "Java": lambda b: b.lines('list.add(new Tile("T{0}", {1}));', ", "),
    "Prolog": lambda b: b.lines("tile({1}).", ","),
    "keywords": lambda b: "".join(
        "Tile(left={}, right={}, top={}, bottom={}),\n".format(*row) for row in b.rows("LRTB")
    ),
    "pairs": lambda b: "".join(
        "P{}: N={} S={} W={} E={}\n".format(n, *row) for n, row in enumerate(b.rows("TBLR"))
    ),
    "JSON": lambda b: json.dumps(b.rows(label=int)),
    "JSON spread out": lambda b: json.dumps(b.rows(label=float), indent=2),
    "JSON with a size": lambda b: json.dumps(
        {"cols": b.width, "rows": b.height, "pieces": b.rows()}
    ),
    "JSON objects": lambda b: json.dumps(objects(b, "TBLR", "up down left right"), indent=1),
    "JSON lines": lambda b: "\n".join(map(json.dumps, objects(b, "LTBR", "w n s e"))),
    "JSON by name": lambda b: json.dumps({f"P{n}": row for n, row in enumerate(b.rows())}),
    "JSON edges": lambda b: json.dumps([{"id": n, "edges": e} for n, e in enumerate(b.rows())]),
    "board of tuples": lambda b: b.across("({})", ",", " "),
    "board of numbers": lambda b: b.across("{}", " ", "   "),
    "board with bars": lambda b: b.across("{}", " ", " | "),
    "Markdown": lambda b: (
        "| Tile | Top | Bottom | Left | Right |\n|---|:-:|---|---|---|\n"
        + b.lines("| {0} | {1} |", " | ", "TBLR")
    ),
    "data frame": lambda b: ",0,1,2,3\n" + b.lines("{0},{1}", ","),
    "data frame, no index": lambda b: "0,1,2,3\n" + b.lines(gap=","),
    "R table": lambda b: '"","V1","V2","V3","V4"\n' + b.lines('"{0}",{1}', ","),
    "list in a cell": lambda b: "id,edges\n" + b.lines('{0},"[{1}]"', ", "),
    "tiles in columns": lambda b: "\n".join(
        ",".join(cells)
        for cells in zip(["Top", "Bottom", "Left", "Right"], *b.rows("TBLR"), strict=True)
    ),
    "camel case": lambda b: b.table("pieceId,topColor,bottomColor,leftColor,rightColor", "TBLR"),
    "snake case": lambda b: b.table("id,edge_n,edge_s,edge_e,edge_w", "TBRL"),
    "glued": lambda b: b.table("id,leftedge,topedge,bottomedge,rightedge", "LTBR"),
    "German initials": lambda b: b.table("Kachel,O,U,L,R", "TBLR", ";"),
    "Spanish": lambda b: b.table("Pieza,Norte,Sur,Este,Oeste", "TBRL"),
    "lettered sides": lambda b: b.table("Card,Side A,Side B,Side C,Side D"),
    "ordinals": lambda b: b.table("Teil,1st,2nd,3rd,4th", gap="\t"),
    "numbered and named": lambda b: b.table("No,1 (top),2 (bottom),3 (left),4 (right)", "TBLR"),
    "spaced header": lambda b: b.table("Piece,Up,Down,Left,Right", "TBLR", "  "),
    "notes": lambda b: "Name,Notes,T,R,B,L\n" + b.lines('P{0},"box # {0},\n""worn""",{1}', ","),
    "unquoted notes": lambda b: "Name,Notes,T,R,B,L\n" + b.lines("P{0},box # {0},{1}", ","),
}
SAME = {
    "packed": lambda b: b.lines(gap=""),
    "packed board": lambda b: b.across("{}", "", " "),
    "packed board in cells": lambda b: b.across("{}", "", ","),
    "packed JSON": lambda b: json.dumps(["".join(row) for row in b.rows()]),
    "packed under their order": lambda b: "Tile,NSWE\n" + b.lines("P{0},{1}", "", "TBLR"),
    "dashes": lambda b: b.lines("P{0} {1}", "-"),
    "slashes": lambda b: b.lines(gap="/"),
    "letters": lambda b: b.lines(gap="", label="XABCDE".__getitem__),
    "color words": lambda b: b.lines(label=color),
    "minus one for zero": lambda b: b.lines(label=lambda k: str(k or -1)),
}
UNBORDERED = {"named color words": lambda b: b.lines("P{0} {1}", label=color)}
HALVES = {
    "signs behind": lambda b: b.lines("P{0} {1}", label=half("{}+", "{}-")),
    "signs in front": lambda b: b.lines(label=half("+{}", "-{}")),
    "minus only": lambda b: b.lines(label=half("{}", "-{}")),
    "primes": lambda b: b.lines(label=half("{}", "{}'")),
    "first letter": lambda b: b.table("Name,Top,Right,Bottom,Left", label=half("H{1}", "T{1}")),
    "last letter": lambda b: b.lines(label=half("{}H", "{}T")),
    "underscore": lambda b: b.lines("P{0} {1}", label=half("{}_head", "{}_tail")),
    "glued words": lambda b: b.lines(gap=",", label=half("{1}Top", "{1}Bottom")),
    "two words": lambda b: b.lines("{0}: {1}", ", ", label=half("{} head", "{} tail")),
    "two words, no name": lambda b: b.lines(gap=", ", label=half("front {}", "back {}")),
    "two words in cells": lambda b: b.table("ID,N,E,S,W", label=half("{} top", "{} bottom")),
    "two columns a side": lambda b: b.table(
        "ID,Top,Top half,Right,Right half,Bottom,Bottom half,Left,Left half",
        label=half("{},head", "{},tail"),
    ),
    "two words, no commas": lambda b: b.lines(label=half("{} head", "{} tail")),
    "pairs in JSON": lambda b: json.dumps(b.rows(label=half("{} head", "{} tail"))),
}
UNKNOWABLE = {
    "Finnish header": lambda b: b.table("Pala,Ylä,Ala,Vasen,Oikea", "TBLR"),
    "Finnish, spaced": lambda b: "ylä ala vasen oikea\n" + b.lines(order="TBLR"),
    "Polish initials": lambda b: b.table("Name,G,D,L,P", "TBLR"),
    "one side twice": lambda b: b.table("Name,Top,Bottom,Left,Left", "TBLR"),
    "mistyped side": lambda b: b.table("Name,Top,Botom,Left,Right", "TBLR"),
}


def spellings_of(b):
    own = HALVES if b.halves else SAME if b.bordered else SAME | UNBORDERED
    return ANY | own
