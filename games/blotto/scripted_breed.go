package blotto

import "github.com/contender/contender/games"

func (g *scripted) Breedable(entry Entry) error               { return checkWhole(entry) }
func (g *scripted) Random(rng *games.Rand) Entry              { return g.plain.Random(rng) }
func (g *scripted) Mutate(entry Entry, rng *games.Rand) Entry { return g.plain.Mutate(entry, rng) }
func (g *scripted) Cross(a, b Entry, rng *games.Rand) (Entry, Entry) {
	return g.plain.Cross(a, b, rng)
}
