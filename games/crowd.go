package games

import "cmp"

// A CrowdModeller is a game that knows how people play it, for forecasts.
type CrowdModeller[E any] interface {
	CrowdModel() CrowdModel[E]
}

// A CrowdModel describes entrants who have only the rules to go on. Every field
// may be left zero: the people then start from random entries and try mutations.
type CrowdModel[E any] struct {
	// Person draws someone's first idea, which is a genome, and the number of
	// changes that they try before they send it in.
	Person func(rng *Rand) (idea E, tries int)
	// Tweak changes a genome as a person might. The default is Mutate.
	Tweak func(entry E, rng *Rand) E
	// Worth says how far to trust the model: it foretells a contest about as
	// well as this many of that contest's own entries would.
	Worth float64
	// Basis says in a few words what the model rests on, as "fitted to 15 real fields".
	Basis string
	// Carry is for a game whose entries are [Info.Columns] numbers. Given the rows
	// of a round that was played at another size, it returns an entry for each, and
	// says what it changed. Given a round of this game's size, it returns none.
	Carry func(rows [][]float64) (entries []E, change string)
}

func crowdModelOf[E any](game Game[E], breeder Breeder[E]) (model CrowdModel[E]) {
	if modeller, ok := game.(CrowdModeller[E]); ok {
		model = modeller.CrowdModel()
	}
	if model.Person == nil {
		// Most people send in something sensible, and a few work hard.
		efforts := []int{0, 10, 30, 100, 300}
		model.Person = func(rng *Rand) (E, int) { return breeder.Random(rng), efforts[rng.IntN(len(efforts))] }
	}
	if model.Tweak == nil {
		model.Tweak = breeder.Mutate
	}
	if !(model.Worth > 0) {
		model.Worth = 10 // a guess, well below what a fitted model reaches
	}
	model.Basis = cmp.Or(model.Basis, "untested on people")
	return model
}
