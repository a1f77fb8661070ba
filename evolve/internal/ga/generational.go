package ga

import (
	"context"
	"slices"
)

// Generational keeps an elite and replaces everyone else with children of the fitter members.
func Generational[E any](ctx context.Context, island *Island[E]) error {
	return island.replaceAllButElite(ctx, island.mate)
}

// replaceAllButElite keeps the elite, lets in the immigrants, and has breed fill
// the other places, given the old members, best first.
func (island *Island[E]) replaceAllButElite(ctx context.Context, breed func(ctx context.Context, children, ranking []Member[E]) error) error {
	ranking := Ranked(island.Members)
	if island.Niching {
		ranking = island.cleared(ctx, ranking)
	}
	if island.stale(ranking) {
		return island.fillAtRandom(ctx, island.Members)
	}
	for i := range island.Elite {
		island.Members[i] = ranking[i]
		island.Members[i].Age++
	}
	children := island.Members[island.Elite:]
	immigrants := int(island.Immigrants * float64(len(children)))
	if err := island.fillAtRandom(ctx, children[:immigrants]); err != nil {
		return err
	}
	return breed(ctx, children[immigrants:], ranking)
}

func (island *Island[E]) fillAtRandom(ctx context.Context, members []Member[E]) error {
	return Fill(ctx, members, func() E { return island.Random(&island.Rng) })
}

// stale reports whether an island should start afresh: its best entry has stood
// long enough, and the champion lives elsewhere.
func (island *Island[E]) stale(ranking []Member[E]) bool {
	return island.Restart > 0 && ranking[0].Age >= island.Restart &&
		!slices.ContainsFunc(ranking, func(m Member[E]) bool { return m.Champion })
}

// cleared reorders a ranking so that the best of each leading idea comes first
// and the crowds around them last. It is Pétrowski's clearing ("A clearing
// procedure as a niching method for genetic algorithms", 1996) with only as
// many niches as there is an elite, which keeps its cost linear.
func (island *Island[E]) cleared(ctx context.Context, ranking []Member[E]) []Member[E] {
	niches := max(island.Elite, 1)
	room := len(ranking) / (2 * niches)
	var leaders, followers, crowd []Member[E]
	sizes := make([]int, niches)
	for _, m := range ranking {
		if ctx.Err() != nil {
			return ranking // the generation will not be finished
		}
		niche := 0
		for niche < len(leaders) && island.Distance(m.Entry, leaders[niche].Entry) >= 1 {
			niche++
		}
		switch {
		case niche == niches:
			followers = append(followers, m)
		case niche == len(leaders):
			leaders = append(leaders, m)
		case sizes[niche] < room:
			sizes[niche]++
			followers = append(followers, m)
		default:
			crowd = append(crowd, m)
		}
	}
	return slices.Concat(leaders, followers, crowd)
}
