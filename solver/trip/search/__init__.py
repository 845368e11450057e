"""The tuned search for routes and plans: breadth first, by turns, over bit sets.

A *set* is the cards used so far. It fixes the hand, the attractions played and the tickets spent,
so a moment of a trip is a set and a space. An *entry* is a set with a word of all the spaces first
reached with it on one turn, and moves them all at once. A *pass* expands the entries turn by
turn, drops those that a bound shows cannot beat the best itinerary so far, and keeps at most
`width` of the rest. Passes get wider until one keeps them all: that one is the proof.
"""
